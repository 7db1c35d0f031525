// The one way out. A view lists what may be shown; nothing stored is copied into it whole.
import { LRUCache } from 'lru-cache';
import type { Rules } from '../../core/rules.ts';
import type * as wire from '../../protocol/types.ts';
import {
  audienceOf,
  decidedRounds,
  guestOf,
  type MatchRecord,
  type SaltedRound,
  seatOf,
  waitingQueue,
} from './record.ts';

/** Gives a player's name by id. */
export type Names = (player: string) => string;

/** A committed state of a match, which can be shown to anyone and gives nothing else away. */
export class MatchView {
  readonly id: string;
  readonly version: number;
  readonly status: wire.Status;
  readonly #match: MatchRecord;
  readonly #names: (string | null)[];
  readonly #reservedFor: wire.Match['reservedFor'];
  #shared: { now: number; json: string } | undefined;

  constructor(match: MatchRecord, names: Names) {
    this.id = match.id;
    this.version = match.version;
    this.status = match.status;
    this.#match = match;
    const guest = match.status === 'waiting' ? guestOf(match) : null;
    this.#reservedFor = guest === null ? null : { id: guest, name: names(guest) };
    this.#names = match.seats.map((seat) => seat && (seat.kind === 'bot' ? seat.id : names(seat.id)));
  }

  get isQueued(): boolean {
    return waitingQueue(this.#match) !== null;
  }

  seats(player: string): boolean {
    return seatOf(this.#match, player) !== null;
  }

  /** Whether it is unfinished, and the player sits in it or is awaited. */
  isOpenTo(player: string | undefined): boolean {
    return this.status !== 'finished' && audienceOf(this.#match).includes(player ?? '');
  }

  /** How long ago the player made the match; 0 if someone else did. */
  waitOf(player: string | undefined, now: number): number {
    return seatOf(this.#match, player) === 1 ? now - this.#match.createdAt / 1000 : 0;
  }

  /** False if this state cannot have come from that one, which means that a failover has lost commits. */
  follows(earlier: MatchView): boolean {
    const [{ state: before }, { state, last }] = [earlier.#match, this.#match];
    if (this.version < earlier.version || state.round < before.round) return false;
    const isSame = this.version === earlier.version;
    if (isSame && (this.status !== earlier.status || state.round !== before.round)) return false;
    const later = last?.round === before.round ? last.gestures : state.round === before.round ? state.pending : null;
    return before.pending.every((gesture, at) => gesture === null || later === null || gesture === later[at]);
  }

  /** Whether the round has been decided, or never will be. */
  isPast(round: number): boolean {
    return this.#match.status === 'finished' || (round >= 1 && round <= decidedRounds(this.#match));
  }

  as(viewer: string | undefined, now: number): wire.Match {
    return Object.assign(this.#forAll(now), { you: this.#forOne(viewer) });
  }

  /** The same as JSON. A change goes to many sockets in a row, so the part that they share is written once. */
  json(viewer: string | undefined, now: number): string {
    if (this.#shared?.now !== now) this.#shared = { now, json: JSON.stringify(this.#forAll(now)).slice(0, -1) };
    return `${this.#shared.json},"you":${JSON.stringify(this.#forOne(viewer))}}`;
  }

  #forOne(viewer: string | undefined): wire.Match['you'] {
    const { state, status, origin } = this.#match;
    const seat = seatOf(this.#match, viewer);
    const invite = status === 'waiting' && origin.kind === 'invite' ? origin.code : null;
    return seat && { seat, gesture: state.pending[seat - 1], invite };
  }

  #forAll(now: number): Omit<wire.Match, 'you'> {
    const match = this.#match;
    const { state, last, rematch } = match;
    return {
      id: match.id,
      version: match.version,
      status: match.status,
      origin: match.origin.kind,
      createdAt: iso(Math.floor(match.createdAt / 1000)),
      finishedAt: match.finishedAt === null ? null : iso(match.finishedAt),
      serverTime: iso(now),
      rules: match.rules,
      firstTo: state.format.firstTo ?? null,
      rounds: state.format.rounds ?? null,
      moveSeconds: match.moveSeconds,
      rated: match.rated,
      seats: [this.#seat(0), this.#seat(1)],
      reservedFor: this.#reservedFor,
      round: match.seats[1] ? state.round : 0,
      deadline: match.deadline === null ? null : iso(match.deadline),
      last: last && viewRound(last),
      result: state.result && { winner: state.result.winner, by: state.result.by },
      cancelled: match.cancelled,
      rematch: rematch && { id: rematch.id, offeredBy: rematch.offeredBy },
    };
  }

  #seat(at: number): wire.Seat {
    const { seats, state, seal, absences, ratingChanges } = this.#match;
    const occupant = seats[at];
    return {
      kind: occupant?.kind ?? 'open',
      id: occupant?.id ?? null,
      name: this.#names[at],
      score: state.scores[at],
      moved: state.pending[at] !== null,
      commitment: occupant?.kind === 'bot' && seal ? seal.commitment : null,
      away: absences[at]?.isAway ?? false,
      ratingChange: ratingChanges?.[at] ?? null,
    };
  }
}

export function viewRound({ round, gestures, winner, reason, salt }: SaltedRound): wire.Round {
  return { round, gestures: [gestures[0], gestures[1]], winner, reason, salt };
}

const ruleViews = new WeakMap<Rules, wire.RuleSet>();

export function viewRules(rules: Rules): wire.RuleSet {
  const view = ruleViews.get(rules) ?? {
    name: rules.name,
    gestures: [...rules.gestures],
    wins: rules.wins.map(({ winner, loser }) => ({ winner, loser, reason: rules.judge(winner, loser).reason })),
  };
  ruleViews.set(rules, Object.freeze(view));
  return view;
}

// Formatting a date costs more than the rest of a view, and busy matches keep showing the same few seconds.
const seconds = new LRUCache<number, string>({
  max: 4096,
  memoMethod: (second) => new Date(second * 1000).toISOString().slice(0, -4),
});

function iso(time: number): string {
  const second = Math.floor(time / 1000);
  return `${seconds.get(second) ?? seconds.memo(second)}${String(time - second * 1000).padStart(3, '0')}Z`;
}
