// The part of deciding that is about gestures.
import { type Action, act, type RefusalCode } from '../../core/match.ts';
import { describeUnknown } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { commitment } from '../../protocol/commitment.ts';
import { type BriefRound, botOf, changed, clock, decidedRounds, type MatchRecord, requireSeat } from './record.ts';

export interface HouseMove {
  gesture: string;
  salt: string;
}

export interface Move {
  player: string;
  round: number;
  gesture: string;
  /** The house bot's move for the round after this one. */
  next?: HouseMove;
}

const DETAILS = {
  'unknown-gesture': 'These rules have no such gesture.',
  'already-moved': 'You have already played another gesture in that round.',
  'wrong-round': 'That round is not open.',
  'match-over': 'The match is over.',
} satisfies Record<RefusalCode, string>;

export const refusal = (code: RefusalCode): Refusal => new Refusal(code, DETAILS[code]);

export function gestureOf(rules: Rules, typed: string): string {
  const index = rules.find(typed);
  if (index === undefined) throw new Refusal('unknown-gesture', describeUnknown('gesture', typed, rules.gestures));
  return rules.gestures[index];
}

export function moved(match: MatchRecord, { player, round, gesture: typed, next }: Move, now: number, rules: Rules) {
  const seat = requireSeat(match, player);
  const gesture = gestureOf(rules, typed);
  // The round may have left the record, so whether this repeats the same gesture is for the caller to look up.
  if (round >= 1 && round <= decidedRounds(match)) return match;
  const pending = round === match.state.round ? match.state.pending[seat - 1] : null;
  if (pending === gesture) return match;
  if (pending !== null) throw refusal('already-moved');
  const after = acted(match, { type: 'move', seat, round, gesture }, now, rules);
  if (!botOf(match) || after.state.result) return after;
  // No round opens without the house's move in it. The caller sees that nothing has changed, and comes back with one.
  return next ? sealed(after, next) : match;
}

/** Runs the state machine, and keeps the clock, the rounds and the house's seal in step with it. */
export function acted(match: MatchRecord, action: Action, now: number, rules: Rules): MatchRecord {
  if (match.status === 'waiting') throw new Refusal('not-started', 'The match is still waiting for an opponent.');
  const step = act(rules, match.state, action);
  if (!step.ok) throw refusal(step.code);
  const { match: state, decided } = step;
  if (!decided) return changed(match, { state });
  const { round, gestures, winner, reason } = decided;
  const brief: BriefRound = match.seal ? [...gestures, match.seal.salt] : gestures;
  const next = clock(now, match.moveSeconds * 1000);
  const last = { round, gestures, winner, reason, salt: match.seal?.salt ?? null };
  return changed(match, {
    state,
    seal: null,
    last,
    recent: [...match.recent, brief],
    ...next,
    // It comes sooner only if the database's clock has been set back.
    checkAt: Math.min(match.checkAt ?? Infinity, next.deadline),
  });
}

/** The house bot's move in a round that has just opened. It belongs to the change that opened the round. */
export function sealed(match: MatchRecord, { gesture, salt }: HouseMove): MatchRecord {
  const { id, state } = match;
  const seal = { salt, commitment: commitment(id, state.round, gesture, salt) };
  return { ...match, seal, state: { ...state, pending: [null, gesture] } };
}
