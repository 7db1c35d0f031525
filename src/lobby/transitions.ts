// What each event does to a stored match. Nothing here waits or writes.
import { type Action, act, type Format, type RefusalCode, startMatch } from '../core/match.ts';
import type { Rules } from '../core/rules.ts';
import { Refusal } from '../protocol/codes.ts';
import { commitment } from '../protocol/commitment.ts';
import { type Player, type Sitter, type StoredMatch, statusOf } from '../store/records.ts';
import { newId } from './ids.ts';

const QUEUE_MS = 30_000;
const OFFER_MS = 86_400_000;
const LONGEST_GRACE_MS = 60_000;

export interface Terms extends Pick<StoredMatch, 'rules' | 'rulesId' | 'moveSeconds'> {
  format: Format;
}

export type Origin = Partial<Pick<StoredMatch, 'queue' | 'rated' | 'invite' | 'rematchOf'>>;

export interface HouseMove {
  gesture: string;
  salt: string;
}

const DETAILS = {
  'unknown-gesture': 'These rules have no such gesture.',
  'already-moved': 'You have already played another gesture in that round.',
  'wrong-round': 'That round is not open.',
  'match-over': 'The match is over.',
} satisfies Record<RefusalCode, string>;

export const refusal = (code: RefusalCode): Refusal => new Refusal(code, DETAILS[code]);

export const sitter = ({ id, name }: Player): Sitter => ({ kind: 'player', id, name });

export const changed = (match: StoredMatch, changes: Partial<StoredMatch>): StoredMatch => ({
  ...match,
  ...changes,
  revision: match.revision + 1,
  version: match.version + 1,
});

const clock = (now: number, span: number) => ({
  deadline: now + span,
  checkAt: now + span,
  grace: Math.min(span, LONGEST_GRACE_MS),
});

let newest = 0;

/** A new match, waiting for its second seat. */
export function opened(
  owner: Player,
  { format, rules, rulesId, moveSeconds }: Terms,
  origin: Origin,
  now: number,
): StoredMatch {
  newest = Math.floor(newest / 1000) === now ? newest + 1 : now * 1000;
  return {
    id: newId(),
    revision: 1,
    version: 1,
    createdAt: newest,
    ...clock(now, origin.queue ? QUEUE_MS : OFFER_MS),
    rules,
    rulesId,
    moveSeconds,
    rated: origin.rated ?? false,
    queue: origin.queue ?? null,
    invite: origin.invite ?? null,
    rematchOf: origin.rematchOf ?? null,
    rematch: null,
    seats: [sitter(owner), null],
    state: startMatch(format),
    seal: null,
    last: null,
    recent: [],
  };
}

export const joined = (match: StoredMatch, guest: Sitter, now: number): StoredMatch =>
  changed(match, { seats: [match.seats[0], guest], ...clock(now, match.moveSeconds * 1000) });

export const cancelled = (match: StoredMatch): StoredMatch =>
  changed(match, {
    deadline: null,
    checkAt: null,
    state: { ...match.state, result: { winner: null, by: 'cancellation' } },
  });

/** Whether it is a quick match that is waiting, and so lasts only while its owner is there. */
export const isQueued = (match: StoredMatch): boolean => match.queue !== null && statusOf(match) === 'waiting';

/** The owner of a waiting quick match is still there. Signs that come close together are written once. */
export function attended(match: StoredMatch, now: number): StoredMatch {
  const deadline = now + QUEUE_MS;
  if (!isQueued(match) || deadline - (match.deadline ?? 0) < 250) return match;
  return { ...match, revision: match.revision + 1, deadline };
}

/** The sweeper has looked, and found that the deadline has moved on. */
export const checked = (match: StoredMatch): StoredMatch =>
  match.checkAt === match.deadline ? match : { ...match, revision: match.revision + 1, checkAt: match.deadline };

/** Runs the state machine, and keeps the clock, the last round and the house's seal in step with it. */
export function acted(match: StoredMatch, rules: Rules, action: Action, now: number): StoredMatch {
  if (statusOf(match) === 'waiting') throw new Refusal('not-started', 'The match is still waiting for an opponent.');
  const step = act(rules, match.state, action);
  if (!step.ok) throw refusal(step.code);
  const { match: state, decided } = step;
  return changed(match, {
    state,
    deadline: state.result ? null : decided ? now + match.moveSeconds * 1000 : match.deadline,
    checkAt: state.result ? null : match.checkAt,
    recent: decided
      ? [...match.recent, match.seal ? [...decided.gestures, match.seal.salt] : decided.gestures]
      : match.recent,
    seal: decided ? null : match.seal,
    last: decided ? { ...decided, salt: match.seal?.salt ?? null } : match.last,
  });
}

/** The house bot's move in a round that has just opened. It belongs to the change that opened the round. */
export function sealed(match: StoredMatch, { gesture, salt }: HouseMove): StoredMatch {
  const { id, state } = match;
  if (state.result) return match;
  const seal = { salt, commitment: commitment(id, state.round, gesture, salt) };
  return { ...match, seal, state: { ...state, pending: [null, gesture] } };
}
