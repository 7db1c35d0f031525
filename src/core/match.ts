// The state machine of every match. What is particular to two seats is in `pair.ts`, and to a group in `group.ts`.
import { type Action, checkAction } from './action.ts';
import { checkedFormat, type Format } from './format.ts';
import { GROUP } from './group.ts';
import { PAIR } from './pair.ts';
import type { Rules } from './rules.ts';
import type { BySeat, Seat } from './seats.ts';
import {
  changed,
  isOut,
  type MatchState,
  moversIn,
  type OutBy,
  type Result,
  type Round,
  type Scoring,
  withPending,
} from './state.ts';

export type { Action, BySeat, MatchState, OutBy, Result, Round, Seat };
export { isOut };

export type RefusalCode = 'unknown-gesture' | 'already-moved' | 'already-out' | 'wrong-round' | 'match-over';

export type Step = { ok: true; match: MatchState; decided: Round | null } | { ok: false; code: RefusalCode };

const scoringOf = ({ pick }: Format): Scoring => (pick ? GROUP : PAIR);

export function startMatch(asked: Format): MatchState {
  const format = checkedFormat(asked);
  return scoringOf(format).start(format);
}

/**
 * The match after an action, or the reason why the action is not allowed.
 * A malformed action is the caller's mistake rather than a player's, so it throws an `InputError`.
 */
export function act(rules: Rules, match: MatchState, action: Action): Step {
  checkAction(action, match.pending.length);
  if (match.result) return refuse('match-over');
  if (action.type === 'resign' || action.type === 'remove') return takeOut(rules, match, action.seat, action.type);
  if (action.type === 'timeout') return runOutOfTime(rules, match);

  const index = rules.find(action.gesture);
  if (index === undefined) return refuse('unknown-gesture');
  if (isOut(match, action.seat)) return refuse('already-out');
  if (action.round !== match.round) return refuse('wrong-round');
  if (match.pending[action.seat - 1] !== null) return refuse('already-moved');
  return decideIfAllHaveMoved(rules, withPending(match, action.seat, rules.gestures[index]));
}

export function judgeRound(rules: Rules, format: Format, round: number, gestures: BySeat<string | null>): Round {
  return scoringOf(format).judge(rules, round, gestures);
}

export function withNoWinner(match: MatchState, by: Result['by']): MatchState {
  return changed(match, { result: scoringOf(match.format).noWinner(by) });
}

function takeOut(rules: Rules, match: MatchState, seat: Seat, how: 'resign' | 'remove'): Step {
  if (isOut(match, seat)) return goOn(match);
  const scoring = scoringOf(match.format);
  const after = how === 'resign' ? scoring.afterResignation(match, seat) : scoring.afterRemoval(match, seat);
  // The seat may have been the last that the round was waiting for.
  return after.result ? goOn(after) : decideIfAllHaveMoved(rules, after);
}

function runOutOfTime(rules: Rules, match: MatchState): Step {
  const movers = moversIn(match.pending);
  if (movers.length === 0) return goOn(withNoWinner(match, 'abandonment'));
  const result = scoringOf(match.format).resultOfTimeout(movers);
  return result ? goOn(changed(match, { result })) : decideRound(rules, match);
}

function decideIfAllHaveMoved(rules: Rules, match: MatchState): Step {
  const isAwaited = (gesture: string | null, at: number) => gesture === null && !isOut(match, at + 1);
  return match.pending.some(isAwaited) ? goOn(match) : decideRound(rules, match);
}

function decideRound(rules: Rules, match: MatchState): Step {
  const decided = judgeRound(rules, match.format, match.round, match.pending);
  const after = scoringOf(match.format).afterRound(match, decided);
  const round = after.result ? after.round : after.round + 1;
  return { ok: true, match: changed(after, { round, pending: after.pending.map(() => null) }), decided };
}

const refuse = (code: RefusalCode): Step => ({ ok: false, code });

/** A step that has decided no round. */
const goOn = (match: MatchState): Step => ({ ok: true, match, decided: null });
