import { z } from 'zod';
import { judgeRound } from '../core/match.ts';
import type { List, NewMatch, QuickMatch, Round, RuleSet, Status } from '../protocol/types.ts';
import type { House } from './house/house.ts';
import { readInvite } from './ids.ts';
import type { Sources } from './ledger/draft.ts';
import type { Ledger } from './ledger/ledger.ts';
import { gestureOf, refusal, requireSeat } from './match/decide.ts';
import { roundsOf } from './match/history.ts';
import { botOf, decidedRounds, type MatchRecord, playersOf, type Terms, waitingQueue } from './match/record.ts';
import { MatchView, viewRound, viewRules } from './match/view.ts';
import { counted, numberAndId, type Page, paged } from './paging.ts';
import { quickTerms, rematchTerms, termsOf } from './pairing/terms.ts';
import { hasSpareTime, spareTime } from './spare-time.ts';
import type { PendingMoves } from './upkeep/pending-moves.ts';

const ByAge = numberAndId(z.int());

/** What can be done with matches. Each method turns a request into a command, and answers with views only. */
export class Matches {
  readonly #sources: Sources;
  readonly #ledger: Ledger;
  readonly #house: House;
  readonly #pending: PendingMoves;

  constructor(sources: Sources, ledger: Ledger, house: House, pending: PendingMoves) {
    [this.#sources, this.#ledger, this.#house, this.#pending] = [sources, ledger, house, pending];
  }

  async create(player: string, request: NewMatch): Promise<MatchView> {
    const terms = termsOf(this.#sources.catalog, request);
    const house = request.bot == null ? null : await this.#seating(request.bot, terms);
    return (await this.#ledger.submit({ type: 'create', player, terms, house })).view;
  }

  async quick(player: string, request: QuickMatch): Promise<MatchView> {
    return (await this.#ledger.submit({ type: 'quick', player, ...quickTerms(this.#sources.catalog, request) })).view;
  }

  async rematch(player: string, of: string): Promise<MatchView> {
    const old = await this.#record(of);
    requireSeat(old, player);
    const [terms, bot] = [rematchTerms(old), botOf(old)];
    const house = bot === null ? null : await this.#seating(bot, terms);
    return (await this.#ledger.submit({ type: 'rematch', player, terms, house, of })).view;
  }

  /** The id of the match that a code invites to, if any. */
  async invited(code: string): Promise<string | undefined> {
    return (await this.#sources.store.find.invited(readInvite(code)))[0]?.id;
  }

  async act(type: 'join' | 'cancel' | 'resign', player: string, match: string): Promise<MatchView> {
    return (await this.#ledger.submit({ type, player, match })).view;
  }

  /** A read by its owner keeps a waiting quick match alive. */
  async read(player: string | undefined, match: string): Promise<MatchView> {
    return (await this.#ledger.submit({ type: 'read', player, match })).view;
  }

  /** `receivedAt` is when the move reached the node, if it has had to wait since. */
  move(player: string, id: string, round: number, gesture: string, receivedAt = this.#sources.now()) {
    return this.#pending.commit(id, `${player} ${round}`, receivedAt, () => this.#move(player, id, round, gesture));
  }

  async #move(player: string, id: string, round: number, gesture: string): Promise<MatchView> {
    const { store, catalog } = this.#sources;
    const isHouseDue = (match: MatchRecord) =>
      match.seal !== null && match.status === 'playing' && match.state.round === round && match.seats[0].id === player;
    const submit = async (known: MatchRecord | undefined) => {
      const rules = known && isHouseDue(known) && (await catalog.stored(known.rulesId));
      const next = rules ? await this.#house.reply(known, rules, gestureOf(rules, gesture)) : undefined;
      return this.#ledger.submit({ type: 'move', match: id, player, round, gesture, next });
    };
    const first = await submit(this.#ledger.guess(id));
    const { match, view } = isHouseDue(first.match) ? await submit(first.match) : first;

    if (round >= 1 && round <= decidedRounds(match)) {
      const played =
        round === match.last?.round ? match.last.gestures : (await roundsOf(store, match, round - 1, 1))[0];
      const stored = played[requireSeat(match, player) - 1];
      const isSame = stored === gesture || stored === gestureOf(await catalog.stored(match.rulesId), gesture);
      if (!isSame) throw refusal('already-moved');
    }
    return view;
  }

  async list(player: string, statuses: readonly Status[], page: Page): Promise<List<MatchView>> {
    const { store, players } = this.#sources;
    async function read(after: [number, string] = [Number.MAX_SAFE_INTEGER, ''], most: number) {
      const matches: MatchRecord[] = [];
      for (const { data } of await store.matchesOf(player, statuses, after, most)) {
        if (!hasSpareTime()) await spareTime();
        matches.push(JSON.parse(data));
      }
      return matches;
    }
    const { items, next } = await paged(page, ByAge, read, ({ createdAt, id }): [number, string] => [createdAt, id]);
    const ids = [...new Set(items.flatMap(playersOf))];
    const names = new Map(await Promise.all(ids.map(async (id) => [id, await players.name(id)] as const)));
    const show = (match: MatchRecord) =>
      waitingQueue(match) ? this.read(player, match.id) : new MatchView(match, (id) => names.get(id) ?? '');
    return { items: await Promise.all(items.map(show)), next };
  }

  async rules(id: string): Promise<RuleSet> {
    return viewRules(await this.#sources.catalog.stored((await this.#record(id)).rulesId));
  }

  async rounds(id: string, page: Page): Promise<List<Round>> {
    const { store, catalog } = this.#sources;
    const match = await this.#record(id);
    const rules = await catalog.stored(match.rulesId);
    return counted(page, async (skip, most) =>
      (await roundsOf(store, match, skip, most)).map(([first, second, salt = null], at) =>
        viewRound({ ...judgeRound(rules, skip + at + 1, [first, second]), salt }),
      ),
    );
  }

  async #record(match: string): Promise<MatchRecord> {
    return (await this.#ledger.submit({ type: 'read', match })).match;
  }

  async #seating(bot: string, { rulesId, format }: Terms) {
    return this.#house.seating(bot, await this.#sources.catalog.stored(rulesId), format.rounds);
  }
}
