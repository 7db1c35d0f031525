import type { NewAdminMatch, Status } from '../protocol/types.ts';
import { isId } from './ids.ts';
import type { Sources } from './ledger/draft.ts';
import type { Ledger } from './ledger/ledger.ts';
import { pageOfMatches } from './match/history.ts';
import { audienceOf, type MatchRecord } from './match/record.ts';
import { MatchView } from './match/view.ts';
import { studioJson } from './match/view-json.ts';
import type { Page } from './paging.ts';
import { requestOf, termsOf } from './pairing/terms.ts';
import { accountOf, ERASED_NAME } from './players/commands.ts';
import type { Feed } from './results/feed.ts';

/** What the studio can do with matches. Each comes back as JSON: a watcher's view, and what is the studio's own. */
export class Studio {
  readonly #sources: Sources;
  readonly #ledger: Ledger;
  readonly #feed: Feed;

  constructor(sources: Sources, ledger: Ledger, feed: Feed) {
    [this.#sources, this.#ledger, this.#feed] = [sources, ledger, feed];
  }

  async arrange({ players: [player, opponent], requestId, ...settings }: NewAdminMatch): Promise<string> {
    const terms = { ...termsOf(this.#sources.catalog, settings), rated: settings.rated ?? false };
    const origin = { kind: 'admin', pool: settings.pool ?? null, tag: settings.tag ?? null } as const;
    const request = requestOf('admin', requestId, terms, [player, opponent, terms.rated, origin]);
    const { match } = await this.#ledger.submit({ type: 'arrange', player, opponent, terms, origin, request });
    return (await this.#show([match]))[0];
  }

  async list(player: string | undefined, statuses: readonly Status[], page: Page) {
    const { store } = this.#sources;
    const seated = player === undefined || isId(player) ? player : '';
    const { items, next } = await pageOfMatches(page, (after, most) =>
      store.list.matches(seated, statuses, after, most),
    );
    return { items: await this.#show(items), next };
  }

  async results(page: Page): Promise<{ items: string[]; next: string }> {
    const { items, next } = await this.#feed.page(page);
    return { items: await this.#show(items), next };
  }

  /** The players are read afresh, since a studio may pay by the account that it is given. */
  async #show(matches: MatchRecord[]): Promise<string[]> {
    const { directory, now } = this.#sources;
    const ids = [...new Set(matches.flatMap(audienceOf))];
    const rows = new Map(await Promise.all(ids.map(async (id) => [id, await directory.read(id)] as const)));
    return matches.map((match) => {
      const view = new MatchView(match, (id) => rows.get(id)?.name ?? ERASED_NAME).json(undefined, now());
      const accounts = match.seats.map((seat) => seat && rows.get(seat.id)).map((row) => (row ? accountOf(row) : null));
      return `${view.slice(0, -1)},${studioJson(match, accounts)}}`;
    });
  }
}
