// A match before its start: making it, taking seats, starting it, and calling it off.
import { type MatchState, startMatch } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import { withNextCheck } from './absences.ts';
import { type Decision, finishWithNoWinner, withNoEvents } from './decision.ts';
import { kindOf } from './kind.ts';
import {
  type Cancellation,
  deadlineIn,
  hasStarted,
  type MatchRecord,
  nextVersion,
  type Occupant,
  requireSeat,
  reservedFor,
  type Settings,
  sameVersion,
  seatOf,
} from './record.ts';

export interface NewMatch extends Pick<MatchRecord, 'id' | 'createdAt' | 'origin' | 'request'> {
  owner: string;
  settings: Settings;
  /** How long it waits to start. */
  waitMs: number;
}

/** Every match begins by waiting for more seats, even if the same command goes on to fill them. */
export function createMatch(
  { id, createdAt, origin, request, owner, settings, waitMs }: NewMatch,
  now: number,
): Decision {
  const state = startMatch(settings.format);
  const match: MatchRecord = {
    id,
    version: 1,
    status: 'waiting',
    origin,
    request,
    createdAt,
    startedAt: null,
    finishedAt: null,
    finishOrder: 0,
    deadline: now + waitMs,
    allowedMs: waitMs,
    wasExtended: false,
    checkAt: now + waitMs,
    rules: settings.rules,
    rulesId: settings.rulesId,
    moveSeconds: settings.moveSeconds,
    rated: settings.rated,
    capacity: state.pending.length,
    seats: [{ kind: 'player', id: owner }],
    absences: state.pending.map(() => null),
    ownerCameLate: false,
    state,
    seal: null,
    last: null,
    recent: [],
    cancelled: null,
    evicted: false,
    ratingChanges: null,
    rematch: null,
  };
  return { match, events: [{ type: 'seated', player: owner }] };
}

export function join(match: MatchRecord, player: string, now: number): Decision {
  if (seatOf(match, player)) return withNoEvents(match);
  requireOpenSeat(match);
  return { match: takeSeat(match, { kind: 'player', id: player }, now), events: [{ type: 'seated', player }] };
}

export function requireOpenSeat(match: MatchRecord): void {
  if (hasStarted(match)) throw new Refusal('match-full', kindOf(match).whenFull);
  requireNotCancelled(match);
}

export function requireNotCancelled({ status, cancelled }: MatchRecord): void {
  if (status === 'finished') throw new Refusal('match-over', 'The match is over.', undefined, { cancelled });
}

/** The match starts by itself when it is full. */
export function takeSeat(match: MatchRecord, occupant: Occupant, now: number): MatchRecord {
  const seats = [...match.seats, occupant];
  const isFull = seats.length === match.capacity;
  return isFull ? openFirstRound(match, seats, match.state, now) : nextVersion(match, { seats });
}

export function openFirstRound(
  match: MatchRecord,
  seats: MatchRecord['seats'],
  state: MatchState,
  now: number,
): MatchRecord {
  const clock = deadlineIn(match.moveSeconds * 1000, now);
  return withNextCheck(nextVersion(match, { status: 'playing', startedAt: now, seats, state, ...clock }));
}

/** The owner withdraws the match, and the player whom it is reserved for declines it. */
export function callOff(match: MatchRecord, player: string, now: number): Decision {
  const isDeclining = reservedFor(match) === player;
  if (!isDeclining) requireSeat(match, player);
  requireNotStarted(match);
  return endWait(match, isDeclining ? 'declined' : 'withdrawn', now);
}

export function requireNotStarted(match: MatchRecord): void {
  if (hasStarted(match)) throw new Refusal('already-started', 'The match has started, so it cannot be cancelled.');
}

export function endWait(match: MatchRecord, cancelled: Cancellation, now: number): Decision {
  if (match.status !== 'waiting') return withNoEvents(match);
  return finishWithNoWinner(sameVersion(match, { cancelled }), 'cancellation', now);
}
