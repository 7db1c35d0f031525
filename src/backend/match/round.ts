// The part of deciding that is about gestures.
import type { Complete } from '../../core/complete.ts';
import { type Action, act, type RefusalCode } from '../../core/match.ts';
import { describeUnknown } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { withPending } from '../../core/state.ts';
import { Refusal } from '../../protocol/codes.ts';
import { commitment } from '../../protocol/commitment.ts';
import { type BriefRound, deadlineIn, type MatchRecord, nextVersion, type SaltedRound, sameVersion } from './record.ts';

export interface HouseMove {
  gesture: string;
  salt: string;
}

const DETAILS = {
  'unknown-gesture': 'These rules have no such gesture.',
  'already-moved': 'You have already played another gesture in that round.',
  'already-out': 'You are out of this group, and have no more moves to make.',
  'wrong-round': 'That round is not open.',
  'match-over': 'The match is over.',
} satisfies Record<RefusalCode, string>;

/** One of the engine's refusals, in words for a client. */
export const engineRefusal = (code: RefusalCode): Refusal => new Refusal(code, DETAILS[code]);

/** A gesture's own name, however it was typed. */
export function gestureOf(rules: Rules, typed: string): string {
  const index = rules.find(typed);
  if (index === undefined) throw new Refusal('unknown-gesture', describeUnknown('gesture', typed, rules.gestures));
  return rules.gestures[index];
}

/** Runs the engine's state machine, and keeps the deadline, the rounds and the house's seal in step with it. */
export function runEngine(match: MatchRecord, action: Action, now: number, rules: Rules): MatchRecord {
  if (match.status === 'waiting') throw new Refusal('not-started', 'The match has not started yet.');
  const step = act(rules, match.state, action);
  if (!step.ok) throw engineRefusal(step.code);
  const { match: state, decided } = step;
  if (!decided) return nextVersion(match, { state });

  const { round, gestures, nets, winner, reason } = decided;
  const salt = match.seal?.salt ?? null;
  const brief: BriefRound = salt === null ? gestures : [...gestures, salt];
  const { deadline, allowedMs, wasExtended } = deadlineIn(match.moveSeconds * 1000, now);
  return nextVersion(match, {
    state,
    seal: null,
    last: { round, gestures, nets, winner, reason, salt } satisfies Complete<SaltedRound>,
    recent: [...match.recent, brief],
    deadline,
    allowedMs,
    wasExtended,
    // The new deadline is the sooner of the two only if the database's clock has been set back.
    checkAt: Math.min(match.checkAt ?? Infinity, deadline),
  });
}

/** Adds the house bot's move to a round that has just opened. It belongs to the change that opened the round. */
export function withHouseMove(match: MatchRecord, { gesture, salt }: HouseMove): MatchRecord {
  const { id, state } = match;
  const seal = { salt, commitment: commitment(id, state.round, gesture, salt) };
  return sameVersion(match, { seal, state: withPending(state, 2, gesture) });
}
