import type { Complete } from './complete.ts';
import { type BySeat, checkSeat, type Seat } from './seats.ts';
import type { MatchState } from './state.ts';

/** A match as one seat, or a watcher, may see it. */
export interface SeatView extends MatchState {
  /** The viewer's own gesture, if they have one pending. Every other seat's place holds null. */
  readonly pending: BySeat<string | null>;
  /** Whether each seat has a gesture pending. */
  readonly moved: BySeat<boolean>;
}

/**
 * What is safe to send to `seat`, or with no seat, to a watcher. A gesture whose round was never decided stays hidden
 * after the match has ended.
 */
export function viewFor(match: MatchState, seat: Seat | null = null): SeatView {
  if (seat !== null) checkSeat(seat, match.pending.length);
  // The fields are named one by one, so that whoever gives a match another must say here what of it may be seen.
  // Each is a copy, so that changing a view cannot change the match.
  const { out, outBy, ...common }: Complete<SeatView> = {
    format: { ...match.format },
    round: match.round,
    scores: [...match.scores],
    pending: match.pending.map((gesture, at) => (at + 1 === seat ? gesture : null)),
    moved: match.pending.map((gesture) => gesture !== null),
    out: match.out && [...match.out],
    outBy: match.outBy && [...match.outBy],
    result: match.result && { ...match.result },
  };
  return { ...common, ...(out && { out }), ...(outBy && { outBy }) };
}
