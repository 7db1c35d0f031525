import { LRUCache } from 'lru-cache';
import { judgeRound } from '../core/match.ts';
import type { List, NewMatch, QuickMatch, Round, RuleSet, Status } from '../protocol/types.ts';
import type { Intake } from './clocks/intake.ts';
import type { House } from './house/house.ts';
import { readInvite } from './ids.ts';
import type { Sources } from './ledger/draft.ts';
import type { Ledger } from './ledger/ledger.ts';
import type { MatchCommand } from './match/decide.ts';
import { pageOfMatches, type Rows, roundsOf } from './match/history.ts';
import { audienceOf, botOf, type MatchRecord, requireSeat, type Terms, waitingQueue } from './match/record.ts';
import { MatchView, viewRound, viewRules } from './match/view.ts';
import type { MoveCommand, Moves } from './moves.ts';
import { counted, type Page } from './paging.ts';
import { OFFER_MS, type PairingCommand } from './pairing/pairing.ts';
import { quickTerms, rematchTerms, requestOf, termsOf } from './pairing/terms.ts';
import type { Player } from './players/directory.ts';

/** What can be done with matches. Each method turns a request into a command, and answers with views only. */
export class Matches {
  readonly #invites = new LRUCache<string, string>({ max: 5000 });

  constructor(
    private readonly sources: Sources,
    private readonly ledger: Ledger,
    private readonly house: House,
    private readonly moves: Moves,
    private readonly intake: Intake,
  ) {}

  async create(player: Player, request: NewMatch): Promise<MatchView> {
    const terms = termsOf(this.sources.catalog, request);
    const house = request.bot == null ? null : await this.#seating(request.bot, terms);
    const opponent = request.opponent ?? undefined;
    const waitMs = request.waitSeconds ? request.waitSeconds * 1000 : OFFER_MS;
    const once = requestOf(player.id, request.requestId, terms, [house?.bot, opponent, waitMs]);
    const command = { type: 'create', player: player.id, terms, house, opponent, waitMs, request: once } as const;
    const { match, view } = await this.#submit(command, player);
    if (match.origin.kind === 'invite') this.#invites.set(match.origin.code, match.id);
    return view;
  }

  async quick(player: Player, request: QuickMatch): Promise<MatchView> {
    const { terms, queue } = quickTerms(this.sources.catalog, request);
    return (await this.#submit({ type: 'quick', player: player.id, terms, queue }, player)).view;
  }

  async rematch(player: Player, of: string): Promise<MatchView> {
    const old = await this.#record(player, of);
    requireSeat(old, player.id);
    const [terms, bot] = [rematchTerms(this.sources.catalog, old), botOf(old)];
    const house = bot === null ? null : await this.#seating(bot, terms);
    return (await this.#submit({ type: 'rematch', player: player.id, terms, house, of }, player)).view;
  }

  /** The id of the match that a code invites to, if any. */
  async invited(code: string): Promise<string | undefined> {
    const invite = readInvite(code);
    return this.#invites.get(invite) ?? (await this.sources.store.find.invited(invite))[0]?.id;
  }

  async act(type: 'join' | 'accept' | 'cancel' | 'resign', player: Player, match: string): Promise<MatchView> {
    return (await this.#submit({ type, player: player.id, match }, player)).view;
  }

  /** Like any request, a read shows that its player is there. */
  async read(player: Player | undefined, match: string, type: 'read' | 'preview' = 'read'): Promise<MatchView> {
    return (await this.#submit({ type, player: player?.id, match }, player)).view;
  }

  /** `receivedAt` is when the move reached the node, if it has had to wait since. */
  move(player: Player, match: string, round: number, gesture: string, receivedAt = this.sources.now()) {
    const command: MoveCommand = { type: 'move', match, player: player.id, round, gesture };
    const store = (mostTries?: number) => this.moves.store(command, { sender: { player, receivedAt }, mostTries });
    return this.intake.take({ match, player: player.id, round, receivedAt, store });
  }

  list(player: Player, statuses: readonly Status[], page: Page): Promise<List<MatchView>> {
    return this.#list(player, page, (after, most) => this.sources.store.list.matches(player.id, statuses, after, most));
  }

  challenges(player: Player, page: Page): Promise<List<MatchView>> {
    return this.#list(player, page, (after, most) => this.sources.store.list.reservedFor(player.id, after, most));
  }

  async #list(player: Player, page: Page, rows: Rows): Promise<List<MatchView>> {
    const { items, next } = await pageOfMatches(page, rows);
    const names = await this.sources.directory.names(items.flatMap(audienceOf));
    const show = (match: MatchRecord) =>
      waitingQueue(match) ? this.read(player, match.id) : new MatchView(match, names);
    return { items: await Promise.all(items.map(show)), next };
  }

  async rules(player: Player | undefined, id: string): Promise<RuleSet> {
    return viewRules(await this.sources.catalog.stored((await this.#record(player, id)).rulesId));
  }

  async rounds(player: Player | undefined, id: string, page: Page): Promise<List<Round>> {
    const { store, catalog } = this.sources;
    const match = await this.#record(player, id);
    const rules = await catalog.stored(match.rulesId);
    return counted(page, async (skip, most) =>
      (await roundsOf(store, match, skip, most)).map(([first, second, salt = null], at) =>
        viewRound({ ...judgeRound(rules, skip + at + 1, [first, second]), salt }),
      ),
    );
  }

  async #record(player: Player | undefined, match: string): Promise<MatchRecord> {
    return (await this.#submit({ type: 'read', player: player?.id, match }, player)).match;
  }

  #submit(command: PairingCommand | (MatchCommand & { match: string }), player: Player | undefined) {
    return this.ledger.submit(command, { sender: player && { player, receivedAt: this.sources.now() } });
  }

  async #seating(bot: string, { rulesId, format }: Terms) {
    return this.house.seating(bot, await this.sources.catalog.stored(rulesId), format.rounds);
  }
}
