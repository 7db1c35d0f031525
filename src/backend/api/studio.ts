import { z } from 'zod';
import type * as wire from '../../protocol/types.ts';
import { isId } from '../ids.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Sources } from '../ledger/working-set.ts';
import type { MatchRecord } from '../match/record.ts';
import { accountOf, NOBODY } from '../players/player.ts';
import { type FeedPoint, type FeedRow, pointOf, type ResultsFeed } from '../results/feed.ts';
import { markRequest, settingsOf } from '../settings/match.ts';
import { namesIn, showToStudio } from '../views/match.ts';
import { fillPage, type Page, readCursor, readMatchPage, readPlayersIn, writeCursor } from './paging.ts';

const FeedCursor = z.tuple([z.int().min(0), z.string()]);

/** What the studio can do with matches. */
export class Studio {
  constructor(
    private readonly sources: Sources,
    private readonly ledger: Ledger,
    private readonly feed: ResultsFeed,
  ) {}

  async arrange(asked: wire.NewAdminMatch): Promise<wire.AdminMatch> {
    const { players } = asked;
    const [player, ...others] = players;
    const settings = {
      ...settingsOf(this.sources.catalog, { ...asked, capacity: players.length }),
      rated: asked.rated ?? false,
    };
    const origin = { kind: 'admin', pool: asked.pool ?? null, tag: asked.tag ?? null } as const;
    const request = markRequest('admin', asked.requestId, settings, [...players, settings.rated, origin]);
    const { match } = await this.ledger.submit({ type: 'arrange', player, others, settings, origin, request });
    const [shown] = await this.#show([match]);
    return shown;
  }

  async void(id: string): Promise<wire.AdminMatch> {
    const { match } = await this.ledger.submit({ type: 'void', match: id });
    const [shown] = await this.#show([match]);
    return shown;
  }

  async list(
    player: string | undefined,
    statuses: readonly wire.Status[],
    page: Page,
  ): Promise<wire.List<wire.AdminMatch>> {
    // Text that is no id has no matches, and may hold characters that the database would refuse.
    const seated = player === undefined || isId(player) ? player : '';
    const { matches } = this.sources.store;
    const { items, next } = await readMatchPage(page, (after, most) => matches.page(seated, statuses, after, most));
    return { items: await this.#show(items), next };
  }

  async results({ cursor, limit }: Page): Promise<wire.Results> {
    const after = cursor === undefined ? undefined : readCursor(cursor, FeedCursor);
    let end: FeedPoint | undefined;
    const { items, last } = await fillPage<FeedRow>(limit, async (before, most) => {
      const { rows, next } = await this.feed.read(before ? pointOf(before.row) : after, most);
      end = next;
      return rows;
    });
    return { items: await this.#show(items), next: writeCursor(last ? pointOf(last.row) : end) };
  }

  /** The players are read afresh, since a studio may pay by the account that it is given. */
  async #show(matches: MatchRecord[]): Promise<wire.AdminMatch[]> {
    const { directory, now } = this.sources;
    const rows = await readPlayersIn(matches, (id) => directory.read(id));
    const identityOf = (id: string) => rows.get(id) ?? NOBODY;
    const accountFor = (id: string) => {
      const row = rows.get(id);
      return row ? accountOf(row) : null;
    };
    return matches.map((match) => showToStudio(match, namesIn(match, identityOf), accountFor, now()));
  }
}
