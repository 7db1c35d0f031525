// The state machine of every match. Two seats and a group differ only in what a decided round, a resignation and a
// deadline do to them.
import { type Action, checkAction } from './action.ts';
import { checkedFormat, type Format, MAX_ROUNDS } from './format.ts';
import { judgeSeats } from './group.ts';
import type { Rules } from './rules.ts';
import { type BySeat, otherSeat, type Seat, seatsWhere } from './seats.ts';

export type { Action, BySeat, Seat };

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
  readonly result: Result | null;
}

export type RefusalCode = 'unknown-gesture' | 'already-moved' | 'already-out' | 'wrong-round' | 'match-over';

export type Step = { ok: true; match: MatchState; decided: Round | null } | { ok: false; code: RefusalCode };

export function startMatch(asked: Format): MatchState {
  const format = checkedFormat(asked);
  if (!format.pick) return { format, round: 1, scores: [0, 0], pending: [null, null], result: null };
  const each = <T>(value: T): T[] => Array(format.seats).fill(value);
  return { format, round: 1, scores: each(0), pending: each(null), out: each(null), result: null };
}

export const isOut = ({ out }: MatchState, seat: Seat): boolean => out !== undefined && out[seat - 1] !== null;

/**
 * The match after an action, or the reason why the action is not allowed.
 * A malformed action is the caller's mistake rather than a player's, so it throws an `InputError`.
 */
export function act(rules: Rules, match: MatchState, action: Action): Step {
  checkAction(action, match.pending.length);
  if (match.result) return refuse('match-over');
  if (action.type === 'resign') return resign(rules, match, action.seat);
  if (action.type === 'timeout') return runOutOfTime(rules, match);

  const index = rules.find(action.gesture);
  if (index === undefined) return refuse('unknown-gesture');
  if (isOut(match, action.seat)) return refuse('already-out');
  if (action.round !== match.round) return refuse('wrong-round');
  if (match.pending[action.seat - 1] !== null) return refuse('already-moved');
  return decideIfAllHaveMoved(rules, withPending(match, action.seat, rules.gestures[index]));
}

/** A round's verdict follows from its gestures alone, so they are all that has to be stored. */
export function judgeRound(rules: Rules, { pick }: Format, round: number, gestures: BySeat<string | null>): Round {
  if (!pick) {
    const { outcome, reason } = rules.judge(gestures[0] as string, gestures[1] as string);
    return { round, gestures, winner: WINNER_IF[outcome], reason };
  }
  const { nets, best, reason } = judgeSeats(rules, gestures);
  const movers = moversIn(gestures);
  if (movers.length === 1) return { round, gestures, nets, winner: movers[0], reason: 'Nobody else moved' };
  return { round, gestures, nets, winner: best.length === 1 ? best[0] : null, reason };
}

/** The winner, by the outcome for seat 1. */
const WINNER_IF = { win: 1, lose: 2, draw: null };

function resign(rules: Rules, match: MatchState, seat: Seat): Step {
  const { pick } = match.format;
  if (!pick) return goOn(changed(match, { result: { winner: otherSeat(seat), by: 'resignation' } }));
  if (isOut(match, seat)) return goOn(match);
  if (pick === 'loser') return goOn(withPick(keepIn(match, [seat]), 'resignation'));

  const others = seatsIn(match).filter((other) => other !== seat);
  const without = keepIn(withPending(match, seat, null), others);
  return others.length === 1 ? goOn(withPick(without, 'resignation')) : decideIfAllHaveMoved(rules, without);
}

function runOutOfTime(rules: Rules, match: MatchState): Step {
  const movers = moversIn(match.pending);
  if (movers.length === 0) return goOn(withNoWinner(match, 'abandonment'));
  if (match.format.pick) return decideRound(rules, match);
  return goOn(changed(match, { result: { winner: movers[0], by: 'timeout' } }));
}

function decideIfAllHaveMoved(rules: Rules, match: MatchState): Step {
  const isAwaited = (gesture: string | null, at: number) => gesture === null && !isOut(match, at + 1);
  return match.pending.some(isAwaited) ? goOn(match) : decideRound(rules, match);
}

function decideRound(rules: Rules, match: MatchState): Step {
  const decided = judgeRound(rules, match.format, match.round, match.pending);
  const after = match.format.pick ? narrowDown(match, decided) : addPoint(match, decided);
  const round = after.result ? after.round : after.round + 1;
  return { ok: true, match: changed(after, { round, pending: after.pending.map(() => null) }), decided };
}

function addPoint(match: MatchState, { winner }: Round): MatchState {
  const { format, round } = match;
  const scores = winner ? match.scores.with(winner - 1, match.scores[winner - 1] + 1) : match.scores;
  const [first, second] = scores;
  const isOver = round === (format.rounds ?? MAX_ROUNDS) || Math.max(first, second) === format.firstTo;
  if (!isOver) return changed(match, { scores });
  const leader = first > second ? 1 : 2;
  return changed(match, { scores, result: { winner: first === second ? null : leader, by: 'score' } });
}

/** Keeps in those who rank highest, or to pick a loser, lowest. A seat that has not moved ranks below all that have. */
function narrowDown(match: MatchState, { nets = [] }: Round): MatchState {
  const seats = seatsIn(match);
  const rankOf = (seat: Seat) => nets[seat - 1] ?? -Infinity;
  const ranks = seats.map(rankOf);
  const rankToStay = match.format.pick === 'winner' ? Math.max(...ranks) : Math.min(...ranks);
  const staying = seats.filter((seat) => rankOf(seat) === rankToStay);

  const after = keepIn(match, staying);
  const by = ranks.includes(-Infinity) ? 'timeout' : 'score';
  if (staying.length === 1) return withPick(after, by);
  return match.round === MAX_ROUNDS ? withNoWinner(after, by) : after;
}

const seatsIn = ({ out = [] }: MatchState): Seat[] => seatsWhere(out, (round) => round === null);

const moversIn = (gestures: BySeat<string | null>): Seat[] => seatsWhere(gestures, (gesture) => gesture !== null);

/** Every other seat of the group that is still in goes out, in the open round. */
function keepIn(match: MatchState, seats: Seat[]): MatchState {
  const out = match.out?.map((round, at) => (seats.includes(at + 1) ? null : (round ?? match.round)));
  return changed(match, { out });
}

/** Ends a group that has one seat left in. */
function withPick(match: MatchState, by: Result['by']): MatchState {
  const [picked] = seatsIn(match);
  const result = match.format.pick === 'winner' ? { winner: picked, loser: null } : { winner: null, loser: picked };
  return changed(match, { result: { ...result, by } });
}

export function withNoWinner(match: MatchState, by: Result['by']): MatchState {
  return changed(match, { result: match.format.pick ? { winner: null, loser: null, by } : { winner: null, by } });
}

function withPending(match: MatchState, seat: Seat, gesture: string | null): MatchState {
  return changed(match, { pending: match.pending.with(seat - 1, gesture) });
}

/** The fields are named because every move comes through here, and a spread takes several times as long. */
function changed(match: MatchState, changes: Partial<MatchState>): MatchState {
  const { format } = match;
  const { round = match.round, scores = match.scores, pending = match.pending } = changes;
  const { out = match.out, result = match.result } = changes;
  return out ? { format, round, scores, pending, out, result } : { format, round, scores, pending, result };
}

const refuse = (code: RefusalCode): Step => ({ ok: false, code });

/** A step that has decided no round. */
const goOn = (match: MatchState): Step => ({ ok: true, match, decided: null });
