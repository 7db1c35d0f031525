// A match's state, and the few things that a match of two and a group do to it in the same way.
import type { Complete } from './complete.ts';
import type { Format } from './format.ts';
import type { Rules } from './rules.ts';
import { type BySeat, type Seat, seatsWhere } from './seats.ts';

export interface Round {
  round: number;
  /** In a group, a seat that did not play has null. */
  gestures: BySeat<string | null>;
  /** Only in a group: each seat's wins less its losses, or null if it did not play. */
  nets?: BySeat<number | null>;
  /** The one seat that did best, if there is one. */
  winner: Seat | null;
  reason: string;
}

export interface Result {
  winner: Seat | null;
  /** Only in a group: the seat that was picked, if the group was looking for a loser. */
  loser?: Seat | null;
  /**
   * - `score`: it was played to its end.
   * - `resignation`, `timeout`: somebody gave up, or did not move in time.
   * - `abandonment`: it started, and ran out with nobody to blame.
   * - `cancellation`: a server called it off.
   */
  by: 'score' | 'resignation' | 'timeout' | 'abandonment' | 'cancellation';
}

/**
 * Why a seat of a group is out.
 * - `score`: by the gestures. When a loser is wanted, that includes becoming safe because another has not played on.
 * - `timeout`, `resignation`, `removal`: it made no move, gave up, or was put out.
 * - `hosting`, `absence`: it has taken no part, since its player only hosts or was not there.
 */
export type OutBy = 'score' | 'timeout' | 'resignation' | 'removal' | 'hosting' | 'absence';

/** A match between actions. It is immutable, and does not grow with its rounds. */
export interface MatchState {
  readonly format: Format;
  /** The open round, or the one in which the match ended. */
  readonly round: number;
  readonly scores: BySeat<number>;
  /** Secret: show a seat its own gesture only. */
  readonly pending: BySeat<string | null>;
  /** Only in a group: the round in which each seat dropped out or became safe, or null while it is in. */
  readonly out?: BySeat<number | null>;
  /** Only in a group in which a seat has gone out: why each has. */
  readonly outBy?: BySeat<OutBy | null>;
  readonly result: Result | null;
}

/** The fields that a match of two leaves out. */
type GroupField = 'out' | 'outBy';

/** What differs between a match of two, in `pair.ts`, and a group, in `group.ts`. */
export interface Scoring {
  start(format: Format): MatchState;
  /** A round's verdict follows from its gestures alone, so they are all that has to be stored. */
  judge(rules: Rules, round: number, gestures: BySeat<string | null>): Round;
  /** What a decided round does. The caller then opens the next. */
  afterRound(match: MatchState, decided: Round): MatchState;
  afterResignation(match: MatchState, seat: Seat): MatchState;
  afterRemoval(match: MatchState, seat: Seat): MatchState;
  /** The result of a deadline that only these seats have met. With none, the round is decided without the others. */
  resultOfTimeout(movers: Seat[]): Result | null;
  noWinner(by: Result['by']): Result;
}

export const isOut = ({ out }: MatchState, seat: Seat): boolean => out !== undefined && out[seat - 1] !== null;

export const moversIn = (gestures: BySeat<string | null>): Seat[] =>
  seatsWhere(gestures, (gesture) => gesture !== null);

export function withPending(match: MatchState, seat: Seat, gesture: string | null): MatchState {
  return changed(match, { pending: match.pending.with(seat - 1, gesture) });
}

/** The fields are named because every move comes through here, and a spread takes several times as long. */
export function changed(match: MatchState, changes: Partial<MatchState>): MatchState {
  const { format } = match;
  const { round = match.round, scores = match.scores, pending = match.pending } = changes;
  const { out = match.out, outBy = match.outBy, result = match.result } = changes;
  if (outBy) return { format, round, scores, pending, out, outBy, result } satisfies Complete<MatchState>;
  if (out) return { format, round, scores, pending, out, result };
  return { format, round, scores, pending, result } satisfies Complete<Omit<MatchState, GroupField>>;
}
