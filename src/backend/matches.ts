import { LRUCache } from 'lru-cache';
import { judgeRound } from '../core/match.ts';
import type { List, NewMatch, QuickMatch, Round, RuleSet, Status } from '../protocol/types.ts';
import type { House } from './house/house.ts';
import { readInvite } from './ids.ts';
import type { Sources } from './ledger/draft.ts';
import type { Ledger } from './ledger/ledger.ts';
import { pageOfMatches, type Rows, roundsOf } from './match/history.ts';
import { audienceOf, botOf, type MatchRecord, requireSeat, type Terms, waitingQueue } from './match/record.ts';
import { MatchView, viewRound, viewRules } from './match/view.ts';
import type { MoveCommand, Moves } from './moves.ts';
import { counted, type Page } from './paging.ts';
import { OFFER_MS } from './pairing/pairing.ts';
import { quickTerms, rematchTerms, requestOf, termsOf } from './pairing/terms.ts';

/** What can be done with matches. Each method turns a request into a command, and answers with views only. */
export class Matches {
  readonly #sources: Sources;
  readonly #ledger: Ledger;
  readonly #house: House;
  readonly #moves: Moves;
  readonly #invites = new LRUCache<string, string>({ max: 5000 });

  constructor(sources: Sources, ledger: Ledger, house: House, moves: Moves) {
    [this.#sources, this.#ledger, this.#house, this.#moves] = [sources, ledger, house, moves];
  }

  async create(player: string, request: NewMatch): Promise<MatchView> {
    const terms = termsOf(this.#sources.catalog, request);
    const house = request.bot == null ? null : await this.#seating(request.bot, terms);
    const [opponent, waitMs] = [
      request.opponent ?? undefined,
      request.waitSeconds ? request.waitSeconds * 1000 : OFFER_MS,
    ];
    const once = requestOf(player, request.requestId, terms, [house?.bot, opponent, waitMs]);
    const { match, view } = await this.#ledger.submit({
      type: 'create',
      player,
      terms,
      house,
      opponent,
      waitMs,
      request: once,
    });
    if (match.origin.kind === 'invite') this.#invites.set(match.origin.code, match.id);
    return view;
  }

  async quick(player: string, request: QuickMatch): Promise<MatchView> {
    return (await this.#ledger.submit({ type: 'quick', player, ...quickTerms(this.#sources.catalog, request) })).view;
  }

  async rematch(player: string, of: string): Promise<MatchView> {
    const old = await this.#record(player, of);
    requireSeat(old, player);
    const [terms, bot] = [rematchTerms(this.#sources.catalog, old), botOf(old)];
    const house = bot === null ? null : await this.#seating(bot, terms);
    return (await this.#ledger.submit({ type: 'rematch', player, terms, house, of })).view;
  }

  /** The id of the match that a code invites to, if any. */
  async invited(code: string): Promise<string | undefined> {
    const invite = readInvite(code);
    return this.#invites.get(invite) ?? (await this.#sources.store.find.invited(invite))[0]?.id;
  }

  async act(type: 'join' | 'accept' | 'cancel' | 'resign', player: string, match: string): Promise<MatchView> {
    return (await this.#ledger.submit({ type, player, match })).view;
  }

  /** Like any request, a read shows that its player is there. */
  async read(player: string | undefined, match: string, type: 'read' | 'preview' = 'read'): Promise<MatchView> {
    return (await this.#ledger.submit({ type, player, match })).view;
  }

  /** `receivedAt` is when the move reached the node, if it has had to wait since. */
  move(player: string, match: string, round: number, gesture: string, receivedAt = this.#sources.now()) {
    const command: MoveCommand = { type: 'move', match, player, round, gesture };
    return this.#moves.commit(command, receivedAt);
  }

  list(player: string, statuses: readonly Status[], page: Page): Promise<List<MatchView>> {
    return this.#list(player, page, (after, most) => this.#sources.store.list.matches(player, statuses, after, most));
  }

  challenges(player: string, page: Page): Promise<List<MatchView>> {
    return this.#list(player, page, (after, most) => this.#sources.store.list.reservedFor(player, after, most));
  }

  async #list(player: string, page: Page, rows: Rows): Promise<List<MatchView>> {
    const { items, next } = await pageOfMatches(page, rows);
    const names = await this.#sources.directory.names(items.flatMap(audienceOf));
    const show = (match: MatchRecord) =>
      waitingQueue(match) ? this.read(player, match.id) : new MatchView(match, names);
    return { items: await Promise.all(items.map(show)), next };
  }

  async rules(player: string | undefined, id: string): Promise<RuleSet> {
    return viewRules(await this.#sources.catalog.stored((await this.#record(player, id)).rulesId));
  }

  async rounds(player: string | undefined, id: string, page: Page): Promise<List<Round>> {
    const { store, catalog } = this.#sources;
    const match = await this.#record(player, id);
    const rules = await catalog.stored(match.rulesId);
    return counted(page, async (skip, most) =>
      (await roundsOf(store, match, skip, most)).map(([first, second, salt = null], at) =>
        viewRound({ ...judgeRound(rules, skip + at + 1, [first, second]), salt }),
      ),
    );
  }

  async #record(player: string | undefined, match: string): Promise<MatchRecord> {
    return (await this.#ledger.submit({ type: 'read', player, match })).match;
  }

  async #seating(bot: string, { rulesId, format }: Terms) {
    return this.#house.seating(bot, await this.#sources.catalog.stored(rulesId), format.rounds);
  }
}
