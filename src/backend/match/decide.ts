// What each action does to a match. Nothing here waits, writes, reads a clock or draws a random number.
import assert from 'node:assert/strict';
import { type Result, startMatch } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { beganWithoutOwner, offerLapsesAt, showAbsences, startAbsence, withNextCheck } from './absences.ts';
import {
  botOf,
  type Cancellation,
  deadlineIn,
  hasStarted,
  isDecided,
  type MatchRecord,
  nextVersion,
  type Occupant,
  requireSeat,
  reservedFor,
  type Settings,
  sameVersion,
  seatOf,
} from './record.ts';
import { engineRefusal, gestureOf, type HouseMove, runEngine, withHouseMove } from './round.ts';

export interface MoveAction {
  type: 'move';
  player: string;
  round: number;
  gesture: string;
  /** Against a house bot: its move for the round after this one. */
  houseMove?: HouseMove;
}

/** Fills seat 2 with a house bot, which has its first move ready. */
export interface SeatBot {
  type: 'seat-bot';
  bot: string;
  houseMove: HouseMove;
}

/** What is to be done about a deadline. `clocks/fairness.ts` works it out. */
export type DeadlineRuling = 'wait' | 'extend' | 'enforce';

/** Acts on whatever in the match has run out by `cutoff`. */
interface CheckClocks {
  type: 'check-clocks';
  cutoff: number;
  rule(match: MatchRecord): DeadlineRuling;
}

/** The actions that need no more than a player and a match. */
export type SimpleAction =
  | 'join'
  | 'accept' // A join to a seat that is reserved.
  | 'cancel' // Before the start.
  | 'resign';

/** What a player or a watcher can ask for. A preview is refused as a join would be, and changes nothing. */
export type PlayerAction =
  { type: 'read' | 'preview'; player?: string } | { type: SimpleAction; player: string } | MoveAction;

/** What the server does to a match by itself. */
export type ServerAction =
  | SeatBot
  | CheckClocks
  | { type: 'start-absence'; absent: string; lastSeenAt: number }
  /** For a player who is banned or erased: resigns, withdraws or declines, whichever fits. */
  | { type: 'evict'; evicted: string }
  | { type: 'withdraw' }
  | { type: 'note-rematch'; rematch: MatchRecord['rematch'] }
  /** Rewrites a match after a write of it has failed, and extends its deadline if the failure has cost time. */
  | { type: 'recover'; isOwedTime(match: MatchRecord): boolean };

export type MatchAction = PlayerAction | ServerAction;

/** What has happened that matters outside the match's own row. */
export type MatchEvent =
  { type: 'seated'; player: string } | { type: 'moved' } | { type: 'finished'; by: Result['by'] };

export interface Decision {
  /** The next match. If the action changes nothing, it is the very same object, and nothing is written. */
  match: MatchRecord;
  events: readonly MatchEvent[];
  /** The move has not been made, because it would open a round and came without the house bot's move for that. */
  needsHouseMove?: true;
}

const LONGEST_EXTENSION_MS = 60_000;

/** Throws a `Refusal` when the action is not allowed. */
export function decide(match: MatchRecord, action: MatchAction, now: number, rules: Rules): Decision {
  switch (action.type) {
    case 'read':
      return withNoEvents(match);
    case 'preview':
      if (!seatOf(match, action.player)) requireOpenSeat(match);
      return withNoEvents(match);
    case 'join':
      return join(match, action.player, now);
    case 'accept':
      if (reservedFor(match) !== action.player) throw new Refusal('not-a-player', 'No seat here is reserved for you.');
      return join(match, action.player, now);
    case 'move':
      return move(match, action, now, rules);
    case 'resign':
      return resign(match, action.player, now, rules);
    case 'cancel':
      return cancel(match, action.player, now);

    case 'seat-bot':
      return withNoEvents(withHouseMove(start(match, { kind: 'bot', id: action.bot }, now), action.houseMove));
    case 'check-clocks':
      return checkClocks(showAbsences(match, action.cutoff), action, now, rules);
    case 'start-absence':
      return withNoEvents(startAbsence(match, action.absent, action.lastSeenAt, now));
    case 'evict':
      if (match.status === 'finished') return withNoEvents(match);
      return match.status === 'waiting'
        ? cancel(match, action.evicted, now)
        : resign(match, action.evicted, now, rules);
    case 'withdraw':
      return endWait(match, 'withdrawn', now);
    case 'note-rematch':
      return withNoEvents(nextVersion(match, { rematch: action.rematch }));
    case 'recover':
      if (match.status === 'finished') return withNoEvents(match);
      // A copy counts as a change, and so is written.
      return withNoEvents(action.isOwedTime(match) ? extendDeadline(match, now) : sameVersion(match, {}));
  }
}

export const withNoEvents = (match: MatchRecord): Decision => ({ match, events: [] });

export interface NewMatch extends Pick<MatchRecord, 'id' | 'createdAt' | 'origin' | 'request'> {
  owner: string;
  settings: Settings;
  /** How long it waits for an opponent. */
  waitMs: number;
}

/** Every match begins by waiting for its second seat, even if the same command goes on to fill that. */
export function createMatch(
  { id, createdAt, origin, request, owner, settings, waitMs }: NewMatch,
  now: number,
): Decision {
  const match: MatchRecord = {
    id,
    version: 1,
    status: 'waiting',
    origin,
    request,
    createdAt,
    startedAt: null,
    finishedAt: null,
    deadline: now + waitMs,
    allowedMs: waitMs,
    wasExtended: false,
    checkAt: now + waitMs,
    rules: settings.rules,
    rulesId: settings.rulesId,
    moveSeconds: settings.moveSeconds,
    rated: settings.rated,
    seats: [{ kind: 'player', id: owner }, null],
    absences: [null, null],
    state: startMatch(settings.format),
    seal: null,
    last: null,
    recent: [],
    cancelled: null,
    ratingChanges: null,
    rematch: null,
  };
  return { match, events: [{ type: 'seated', player: owner }] };
}

function join(match: MatchRecord, player: string, now: number): Decision {
  if (seatOf(match, player)) return withNoEvents(match);
  requireOpenSeat(match);
  return { match: start(match, { kind: 'player', id: player }, now), events: [{ type: 'seated', player }] };
}

function requireOpenSeat(match: MatchRecord): void {
  const { status, cancelled } = match;
  if (hasStarted(match)) throw new Refusal('match-full', 'Someone else has taken that seat.');
  if (status === 'finished') throw new Refusal('match-over', 'The match is over.', undefined, { cancelled });
}

function start(match: MatchRecord, opponent: Occupant, now: number): MatchRecord {
  const seats = [match.seats[0], opponent] as const;
  return withNextCheck(
    nextVersion(match, { status: 'playing', startedAt: now, seats, ...deadlineIn(match.moveSeconds * 1000, now) }),
  );
}

/** The deadline is not looked at: a move counts until the sweeper has ended its match. */
function move(match: MatchRecord, action: MoveAction, now: number, rules: Rules): Decision {
  const { round, houseMove } = action;
  const seat = requireSeat(match, action.player);
  const gesture = gestureOf(rules, action.gesture);
  // An old round may have left the record, so `commands/match.ts` checks that such a move is a repeat.
  if (isDecided(match, round)) return withNoEvents(match);
  const pending = round === match.state.round ? match.state.pending[seat - 1] : null;
  if (pending === gesture) return withNoEvents(match);
  if (pending !== null) throw engineRefusal('already-moved');

  const after = runEngine(match, { type: 'move', seat, round, gesture }, now, rules);
  const events: MatchEvent[] = [{ type: 'moved' }];
  if (after.state.result) return finish(after, now, events);
  if (!botOf(match)) return { match: after, events };
  return houseMove ? { match: withHouseMove(after, houseMove), events } : { match, events: [], needsHouseMove: true };
}

function resign(match: MatchRecord, player: string, now: number, rules: Rules): Decision {
  const seat = requireSeat(match, player);
  if (match.status === 'finished') return withNoEvents(match);
  return finish(runEngine(match, { type: 'resign', seat }, now, rules), now);
}

function cancel(match: MatchRecord, player: string, now: number): Decision {
  const isDeclining = reservedFor(match) === player;
  if (!isDeclining) requireSeat(match, player);
  if (hasStarted(match)) throw new Refusal('already-started', 'Someone has joined, so the match cannot be cancelled.');
  return endWait(match, isDeclining ? 'declined' : 'withdrawn', now);
}

function checkClocks(match: MatchRecord, { cutoff, rule }: CheckClocks, now: number, rules: Rules): Decision {
  if (offerLapsesAt(match) <= cutoff) return endWait(match, 'withdrawn', now);
  const ruling = rule(match);
  if (ruling === 'wait') return withNoEvents(withNextCheck(match));
  if (ruling === 'extend') return withNoEvents(extendDeadline(match, Math.max(now, cutoff)));

  if (match.status === 'waiting') return endWait(match, 'expired', now);
  if (beganWithoutOwner(match)) return finishWithNoWinner(match, 'abandonment', now);
  return finish(runEngine(match, { type: 'timeout' }, now, rules), now);
}

function extendDeadline(match: MatchRecord, now: number): MatchRecord {
  const allowedMs = Math.min(match.allowedMs, LONGEST_EXTENSION_MS);
  return withNextCheck(nextVersion(match, { ...deadlineIn(allowedMs, now), wasExtended: true }));
}

function endWait(match: MatchRecord, cancelled: Cancellation, now: number): Decision {
  if (match.status !== 'waiting') return withNoEvents(match);
  return finishWithNoWinner(sameVersion(match, { cancelled }), 'cancellation', now);
}

function finishWithNoWinner(match: MatchRecord, by: Result['by'], now: number): Decision {
  return finish(nextVersion(match, { state: { ...match.state, result: { winner: null, by } } }), now);
}

/** Every ending passes through here, with the result already in the match's state. */
function finish(match: MatchRecord, now: number, events: MatchEvent[] = []): Decision {
  const { result } = match.state;
  assert(result, 'a match is finished only once it has a result');
  return {
    match: sameVersion(match, { status: 'finished', finishedAt: now, deadline: null, checkAt: null }),
    events: [...events, { type: 'finished', by: result.by }],
  };
}
