import { type Action, checkAction } from './action.ts';
import { InputError } from './names.ts';
import type { Rules } from './rules.ts';
import { type BySeat, otherSeat, type Seat } from './seats.ts';

export type { Action, BySeat, Seat };

/** Under `firstTo` drawn rounds are replayed; under `rounds` they count. */
export type Format = { firstTo: number; rounds?: undefined } | { rounds: number; firstTo?: undefined };

export interface Round {
  round: number;
  gestures: BySeat<string>;
  winner: Seat | null;
  reason: string;
}

export interface Result {
  winner: Seat | null;
  /**
   * - `score`: it was played to its end.
   * - `resignation`, `timeout`: the loser gave up, or did not move in time.
   * - `abandonment`: it started, and ran out with nobody to blame.
   * - `cancellation`: a server's match ended while it was waiting for an opponent.
   */
  by: 'score' | 'resignation' | 'timeout' | 'abandonment' | 'cancellation';
}

/** A match between actions. It is immutable, and does not grow with its rounds. */
export interface MatchState {
  readonly format: Format;
  /** The open round, or the one in which the match ended. */
  readonly round: number;
  readonly scores: BySeat<number>;
  /** Secret: show a seat its own gesture only. */
  readonly pending: BySeat<string | null>;
  readonly result: Result | null;
}

export type RefusalCode = 'unknown-gesture' | 'already-moved' | 'wrong-round' | 'match-over';

export type Step = { ok: true; match: MatchState; decided: Round | null } | { ok: false; code: RefusalCode };

export const MAX_ROUNDS = 1000;

/** A format in words, such as "first to 5". */
export const lengthOf = ({ firstTo, rounds }: { firstTo?: number | null; rounds?: number | null }): string =>
  firstTo ? `first to ${firstTo}` : `${rounds} round${rounds === 1 ? '' : 's'}`;

export function startMatch(format: Format): MatchState {
  return { format: checkedFormat(format), round: 1, scores: [0, 0], pending: [null, null], result: null };
}

/** Gives a new object, so that the caller's cannot change a match later or carry other keys into its views. */
function checkedFormat(format: Format | undefined): Format {
  // A server's match has null for the one that it does not use, so null counts as absent.
  const firstTo = format?.firstTo ?? null;
  const rounds = format?.rounds ?? null;
  if (isLength(firstTo) && rounds === null) return { firstTo };
  if (isLength(rounds) && firstTo === null) return { rounds };
  throw new InputError(`Give either firstTo or rounds, as a whole number from 1 to ${MAX_ROUNDS}.`);
}

const isLength = (count: number | null): count is number =>
  count !== null && Number.isInteger(count) && count >= 1 && count <= MAX_ROUNDS;

/**
 * The state machine: the match after an action, or the reason why the action is not allowed.
 * A malformed action is the caller's mistake rather than a player's, so it throws an `InputError`.
 */
export function act(rules: Rules, match: MatchState, action: Action): Step {
  checkAction(action, match.pending.length);
  if (match.result) return refuse('match-over');
  if (action.type === 'resign') return end(match, { winner: otherSeat(action.seat), by: 'resignation' });
  if (action.type === 'timeout') {
    const winner = leader([Number(match.pending[0] !== null), Number(match.pending[1] !== null)]);
    return end(match, { winner, by: winner ? 'timeout' : 'abandonment' });
  }

  const index = rules.find(action.gesture);
  if (index === undefined) return refuse('unknown-gesture');
  if (action.round !== match.round) return refuse('wrong-round');
  if (match.pending[action.seat - 1] !== null) return refuse('already-moved');
  const [first, second] = withSeat(match.pending, action.seat, rules.gestures[index]);
  if (first !== null && second !== null) return scoreRound(match, judgeRound(rules, match.round, [first, second]));
  return { ok: true, match: { ...match, pending: [first, second] }, decided: null };
}

export function judgeRound(rules: Rules, round: number, gestures: BySeat<string>): Round {
  const { outcome, reason } = rules.judge(gestures[0], gestures[1]);
  return { round, gestures, winner: outcome === 'draw' ? null : outcome === 'win' ? 1 : 2, reason };
}

function scoreRound({ format, round, scores: before }: MatchState, decided: Round): Step {
  const { winner } = decided;
  const scores = winner ? withSeat(before, winner, before[winner - 1] + 1) : before;
  const over = round === (format.rounds ?? MAX_ROUNDS) || Math.max(...scores) === format.firstTo;
  const result: Result | null = over ? { winner: leader(scores), by: 'score' } : null;
  return {
    ok: true,
    match: { format, round: over ? round : round + 1, scores, pending: [null, null], result },
    decided,
  };
}

const refuse = (code: RefusalCode): Step => ({ ok: false, code });

const end = (match: MatchState, result: Result): Step => ({ ok: true, match: { ...match, result }, decided: null });

const leader = ([first, second]: BySeat<number>): Seat | null => (first === second ? null : first > second ? 1 : 2);

const withSeat = <T>(pair: BySeat<T>, seat: Seat, value: T): BySeat<T> =>
  seat === 1 ? [value, pair[1]] : [pair[0], value];
