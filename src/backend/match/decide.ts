// What each command does to a match. Nothing here waits, writes, reads a clock or draws a random number.
import { type Action, act, type RefusalCode, type Seat, startMatch } from '../../core/match.ts';
import { describeUnknown } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { commitment } from '../../protocol/commitment.ts';
import { judgeDeadline, type Uptime } from './deadline.ts';
import {
  type BriefRound,
  botOf,
  decidedRounds,
  type MatchRecord,
  type Origin,
  seatOf,
  type Terms,
  waitingQueue,
} from './record.ts';

export interface HouseMove {
  gesture: string;
  salt: string;
}

export type MatchCommand =
  | { type: 'read'; player?: string }
  | { type: 'join'; player: string }
  | { type: 'seat-bot'; bot: string; opening: HouseMove }
  /** `next` is the house bot's move for the round after this one. */
  | { type: 'move'; player: string; round: number; gesture: string; next?: HouseMove }
  | { type: 'resign'; player: string }
  | { type: 'cancel'; player: string }
  | { type: 'note-rematch'; rematch: MatchRecord['rematch'] }
  | { type: 'expire'; uptime: Uptime };

export type MatchEvent =
  { type: 'seated'; player: string } | { type: 'started' } | { type: 'round-decided' } | { type: 'finished' };

/** The next match, which is the very same object if the command changes nothing. */
export interface Decision {
  match: MatchRecord;
  events: readonly MatchEvent[];
}

const QUEUE_MS = 30_000;
const OFFER_MS = 86_400_000;
const LONGEST_RESET_MS = 60_000;

const DETAILS = {
  'unknown-gesture': 'These rules have no such gesture.',
  'already-moved': 'You have already played another gesture in that round.',
  'wrong-round': 'That round is not open.',
  'match-over': 'The match is over.',
} satisfies Record<RefusalCode, string>;

export const refusal = (code: RefusalCode): Refusal => new Refusal(code, DETAILS[code]);

export function requireSeat(match: MatchRecord, player: string): Seat {
  const seat = seatOf(match, player);
  if (!seat) throw new Refusal('not-a-player', 'You have no seat in this match.');
  return seat;
}

export function gestureOf(rules: Rules, typed: string): string {
  const index = rules.find(typed);
  if (index === undefined) throw new Refusal('unknown-gesture', describeUnknown('gesture', typed, rules.gestures));
  return rules.gestures[index];
}

/** A new match, waiting for its second seat. */
export function open(
  { id, createdAt }: Pick<MatchRecord, 'id' | 'createdAt'>,
  owner: string,
  { rules, rulesId, format, moveSeconds, rated }: Terms,
  origin: Origin,
  now: number,
): Decision {
  const span = origin.kind === 'quick' ? QUEUE_MS : OFFER_MS;
  const match: MatchRecord = {
    id,
    version: 1,
    status: 'waiting',
    origin,
    createdAt,
    deadline: now + span,
    span,
    wasPutOff: false,
    checkAt: now + span,
    rules,
    rulesId,
    moveSeconds,
    rated,
    rematch: null,
    seats: [{ kind: 'player', id: owner }, null],
    state: startMatch(format),
    seal: null,
    last: null,
    recent: [],
  };
  return { match, events: [{ type: 'seated', player: owner }] };
}

/** Throws a `Refusal` when the command is not allowed. */
export function decide(match: MatchRecord, command: MatchCommand, now: number, rules: Rules): Decision {
  switch (command.type) {
    case 'read':
      return quietly(seatOf(match, command.player) ? attended(match, now) : match);
    case 'join':
      return join(match, command.player, now);
    case 'seat-bot': {
      const begun = started(match, { kind: 'bot', id: command.bot }, now);
      return { match: sealed(begun, command.opening), events: [{ type: 'started' }] };
    }
    case 'move':
      return move(match, command, now, rules);
    case 'resign': {
      const seat = requireSeat(match, command.player);
      return match.status === 'finished' ? quietly(match) : play(match, { type: 'resign', seat }, now, rules);
    }
    case 'cancel':
      requireSeat(match, command.player);
      if (match.seats[1]) throw new Refusal('already-started', 'Someone has joined, so the match cannot be cancelled.');
      return match.status === 'finished' ? quietly(match) : cancel(match);
    case 'note-rematch':
      return quietly(changed(match, { rematch: command.rematch }));
    case 'expire':
      return expire(match, command.uptime, now, rules);
  }
}

type CommandOf<Type> = Extract<MatchCommand, { type: Type }>;

const quietly = (match: MatchRecord): Decision => ({ match, events: [] });

const changed = (match: MatchRecord, changes: Partial<MatchRecord>): MatchRecord => ({
  ...match,
  ...changes,
  version: match.version + 1,
});

const clock = (now: number, span: number, wasPutOff = false) => ({ deadline: now + span, span, wasPutOff });

/** The owner of a waiting quick match is still there. Signs that come close together are written once. */
function attended(match: MatchRecord, now: number): MatchRecord {
  const isNews = waitingQueue(match) && now + QUEUE_MS - (match.deadline ?? 0) >= 250;
  return isNews ? { ...match, ...clock(now, QUEUE_MS) } : match;
}

function join(match: MatchRecord, player: string, now: number): Decision {
  if (seatOf(match, player)) return quietly(attended(match, now));
  if (match.seats[1]) throw new Refusal('match-full', 'Someone else has taken that seat.');
  if (match.status === 'finished') throw refusal('match-over');
  const events: MatchEvent[] = [{ type: 'seated', player }, { type: 'started' }];
  return { match: started(match, { kind: 'player', id: player }, now), events };
}

function started(match: MatchRecord, guest: MatchRecord['seats'][0], now: number): MatchRecord {
  const first = clock(now, match.moveSeconds * 1000);
  return changed(match, { status: 'playing', seats: [match.seats[0], guest], ...first, checkAt: first.deadline });
}

function move(match: MatchRecord, command: CommandOf<'move'>, now: number, rules: Rules): Decision {
  const { round, next } = command;
  const seat = requireSeat(match, command.player);
  const gesture = gestureOf(rules, command.gesture);
  // The round may have left the record, so whether this repeats the same gesture is for the caller to look up.
  if (round >= 1 && round <= decidedRounds(match)) return quietly(match);
  const pending = round === match.state.round ? match.state.pending[seat - 1] : null;
  if (pending === gesture) return quietly(match);
  if (pending !== null) throw refusal('already-moved');
  const decision = play(match, { type: 'move', seat, round, gesture }, now, rules);
  if (!botOf(match) || decision.match.status === 'finished') return decision;
  // No round opens without the house's move in it. The caller sees that nothing has changed, and comes back with one.
  return next ? { ...decision, match: sealed(decision.match, next) } : quietly(match);
}

function expire(match: MatchRecord, uptime: Uptime, now: number, rules: Rules): Decision {
  switch (judgeDeadline(match, uptime)) {
    case 'not-due':
      return quietly(match.checkAt === match.deadline ? match : { ...match, checkAt: match.deadline });
    case 'held':
      return quietly(match);
    case 'put-off': {
      const reset = clock(Math.max(now, uptime.cutoff), Math.min(match.span, LONGEST_RESET_MS), true);
      return quietly(changed(match, { ...reset, checkAt: reset.deadline }));
    }
    case 'enforce':
      return match.status === 'playing' ? play(match, { type: 'timeout' }, now, rules) : cancel(match);
  }
}

const cancel = (match: MatchRecord): Decision =>
  finish(changed(match, { state: { ...match.state, result: { winner: null, by: 'cancellation' } } }), []);

/** Every ending passes through here. */
const finish = (match: MatchRecord, events: MatchEvent[]): Decision => ({
  match: { ...match, status: 'finished', deadline: null, checkAt: null },
  events: [...events, { type: 'finished' }],
});

/** Runs the state machine, and keeps the clock, the rounds and the house's seal in step with it. */
function play(match: MatchRecord, action: Action, now: number, rules: Rules): Decision {
  if (match.status === 'waiting') throw new Refusal('not-started', 'The match is still waiting for an opponent.');
  const step = act(rules, match.state, action);
  if (!step.ok) throw refusal(step.code);
  const { match: state, decided } = step;
  const events: MatchEvent[] = decided ? [{ type: 'round-decided' }] : [];
  let next: MatchRecord;
  if (decided) {
    const brief: BriefRound = match.seal ? [...decided.gestures, match.seal.salt] : decided.gestures;
    const last = { ...decided, salt: match.seal?.salt ?? null };
    const recent = [...match.recent, brief];
    next = changed(match, { state, ...clock(now, match.moveSeconds * 1000), seal: null, last, recent });
  } else {
    next = changed(match, { state });
  }
  return state.result ? finish(next, events) : { match: next, events };
}

/** The house bot's move in a round that has just opened. It belongs to the change that opened the round. */
function sealed(match: MatchRecord, { gesture, salt }: HouseMove): MatchRecord {
  const { id, state } = match;
  const seal = { salt, commitment: commitment(id, state.round, gesture, salt) };
  return { ...match, seal, state: { ...state, pending: [null, gesture] } };
}
