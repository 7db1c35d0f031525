import { judgeRound, type Seat } from '../core/match.ts';
import type { Rules } from '../core/rules.ts';
import { Refusal } from '../protocol/codes.ts';
import type { List, Round } from '../protocol/types.ts';
import type { Player, Status, StoredMatch } from '../store/records.ts';
import { gestureOf } from './catalog.ts';
import { type Page, paged } from './paging.ts';
import type { Parts } from './parts.ts';
import { acted, attended, type HouseMove, isQueued, refusal, sealed } from './transitions.ts';
import { Turns } from './turns.ts';
import { seatOf, viewRound } from './view.ts';

export function requireSeat(match: StoredMatch, player: Player): Seat {
  const seat = seatOf(match, player);
  if (!seat) throw new Refusal('not-a-player', 'You have no seat in this match.');
  return seat;
}

export const isDecided = (match: StoredMatch, round: number): boolean =>
  round >= 1 && round <= (match.last?.round ?? 0);

const isHouseMatch = (match: StoredMatch): boolean => match.seats[1]?.kind === 'bot';

/** Reading and playing matches that exist. */
export class Play {
  readonly #houseTurns = new Turns();

  constructor(private readonly parts: Parts) {}

  /** A read by its owner keeps a waiting quick match alive. */
  read(id: string, viewer?: Player): Promise<StoredMatch> {
    const { ledger, now } = this.parts;
    return ledger.update(id, (match) => (seatOf(match, viewer) ? attended(match, now()) : match), true);
  }

  async list(player: Player, statuses: readonly Status[], { cursor, limit }: Page): Promise<List<StoredMatch>> {
    const matches = await this.parts.store.matchesOf(player.id, statuses, cursor, limit + 1);
    const current = matches.slice(0, limit).map((match) => (isQueued(match) ? this.read(match.id, player) : match));
    return { items: await Promise.all(current), next: matches.length > limit ? matches[limit - 1].id : null };
  }

  async rules(id: string): Promise<Rules> {
    return this.parts.catalog.stored((await this.read(id)).rulesId);
  }

  async rounds(id: string, page: Page): Promise<List<Round>> {
    const match = await this.read(id);
    const rules = await this.parts.catalog.stored(match.rulesId);
    return paged(page, async (skip, most) =>
      (await this.parts.store.rounds(match, skip))
        .slice(0, most)
        .map(([first, second, salt = null], at) =>
          viewRound({ ...judgeRound(rules, skip + at + 1, [first, second]), salt }),
        ),
    );
  }

  resign(id: string, player: Player): Promise<StoredMatch> {
    return this.parts.ledger.update(id, (match, rules) => {
      const seat = requireSeat(match, player);
      return match.state.result ? match : acted(match, rules, { type: 'resign', seat }, this.parts.now());
    });
  }

  async move(id: string, player: Player, round: number, gesture: string): Promise<StoredMatch> {
    const { ledger, catalog, house } = this.parts;
    const known = ledger.peek(id) ?? (await ledger.read(id));
    if (!isHouseMatch(known)) return this.#move(id, player, round, gesture);

    requireSeat(known, player);
    // In turn, so that copies of one move sent together do not each rebuild the bot.
    return this.#houseTurns.take(id, async () => {
      const cached = ledger.peek(id);
      const match = cached?.state.round === round ? cached : await ledger.read(id);
      if (match.state.result || match.state.round !== round) return this.#move(id, player, round, gesture);
      const rules = await catalog.stored(match.rulesId);
      return house.reply(match, rules, gestureOf(rules, gesture), (next) =>
        this.#move(id, player, round, gesture, next),
      );
    });
  }

  async #move(id: string, player: Player, round: number, typed: string, next?: HouseMove): Promise<StoredMatch> {
    const { ledger, store, now } = this.parts;
    let gesture = typed;
    let old = false;
    const after = await ledger.update(id, (match, rules) => {
      const seat = requireSeat(match, player);
      gesture = gestureOf(rules, typed);
      old = isDecided(match, round);
      if (old) return match;
      const pending = round === match.state.round ? match.state.pending[seat - 1] : null;
      if (pending === gesture) return match;
      if (pending !== null) throw refusal('already-moved');
      const moved = acted(match, rules, { type: 'move', seat, round, gesture }, now());
      if (next) return sealed(moved, next);
      // The round opened only after this move was sent, so the house has no answer ready.
      if (isHouseMatch(match)) throw refusal('wrong-round');
      return moved;
    });
    if (old) {
      const [played] = await store.rounds(after, round - 1);
      if (played[requireSeat(after, player) - 1] !== gesture) throw refusal('already-moved');
    }
    return after;
  }
}
