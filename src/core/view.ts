import type { Format } from './format.ts';
import type { MatchState, Result } from './match.ts';
import { type BySeat, checkSeat, type Seat } from './seats.ts';

/** A match as one seat, or a watcher, may see it. */
export interface SeatView {
  readonly format: Format;
  readonly round: number;
  readonly scores: BySeat<number>;
  /** The viewer's own gesture, if they have one pending. Every other seat's place holds null. */
  readonly pending: BySeat<string | null>;
  /** Whether each seat has a gesture pending. */
  readonly moved: BySeat<boolean>;
  /** Only in a group: the round in which each seat dropped out or became safe, or null while it is in. */
  readonly out?: BySeat<number | null>;
  readonly result: Result | null;
}

/**
 * What is safe to send to `seat`, or with no seat, to a watcher. A gesture whose round was never decided stays hidden
 * after the match has ended.
 */
export function viewFor(match: MatchState, seat: Seat | null = null): SeatView {
  if (seat !== null) checkSeat(seat, match.pending.length);
  // The fields are named one by one, so that a secret which a match gains later is hidden unless it is added here.
  // Each is a copy, so that changing a view cannot change the match.
  return {
    format: { ...match.format },
    round: match.round,
    scores: [...match.scores],
    pending: match.pending.map((gesture, at) => (at + 1 === seat ? gesture : null)),
    moved: match.pending.map((gesture) => gesture !== null),
    ...(match.out && { out: [...match.out] }),
    result: match.result && { ...match.result },
  };
}
