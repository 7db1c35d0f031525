// A match before its start: making it, taking and leaving seats, starting it, and calling it off.
import { startMatch } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import { withNextCheck } from './absences.ts';
import { type Decision, finishWithNoWinner, withNoEvents } from './decision.ts';
import {
  type Cancellation,
  deadlineIn,
  hasStarted,
  isGroup,
  type MatchRecord,
  nextVersion,
  type Occupant,
  requireSeat,
  reservedFor,
  type Settings,
  sameVersion,
  seatOf,
} from './record.ts';

const HOST = 1;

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
    state,
    seal: null,
    last: null,
    recent: [],
    cancelled: null,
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
  if (hasStarted(match)) {
    throw new Refusal(
      'match-full',
      isGroup(match) ? 'The group has already started.' : 'Someone else has taken that seat.',
    );
  }
  requireNotCancelled(match);
}

function requireNotCancelled({ status, cancelled }: MatchRecord): void {
  if (status === 'finished') throw new Refusal('match-over', 'The match is over.', undefined, { cancelled });
}

/** The match starts by itself when it is full. */
export function takeSeat(match: MatchRecord, occupant: Occupant, now: number): MatchRecord {
  const seats = [...match.seats, occupant];
  return seats.length === match.capacity ? openFirstRound(match, seats, now) : nextVersion(match, { seats });
}

/** A group's host starts it with those who are there. */
export function start(match: MatchRecord, player: string, now: number): Decision {
  if (!isGroup(match)) throw new Refusal('invalid-request', 'Only a group is started by its host.');
  if (requireSeat(match, player) !== HOST) throw new Refusal('forbidden', 'Only the host can start the group.');
  if (hasStarted(match)) return withNoEvents(match);
  requireNotCancelled(match);
  if (match.seats.length < 2) throw new Refusal('too-few-players', 'Nobody else has joined yet.');
  return withNoEvents(openFirstRound(match, match.seats, now));
}

function openFirstRound(match: MatchRecord, seats: MatchRecord['seats'], now: number): MatchRecord {
  const { pick } = match.state.format;
  const state = pick ? startMatch({ pick, seats: seats.length }) : match.state;
  const clock = deadlineIn(match.moveSeconds * 1000, now);
  return withNextCheck(nextVersion(match, { status: 'playing', startedAt: now, seats, state, ...clock }));
}

/** The owner withdraws the match, and the player whom it is reserved for declines it. Anyone else leaves a group. */
export function cancel(match: MatchRecord, player: string, now: number): Decision {
  if (isGroup(match) && seatOf(match, player) !== HOST) return leave(match, player);
  const isDeclining = reservedFor(match) === player;
  if (!isDeclining) requireSeat(match, player);
  requireNotStarted(match);
  return endWait(match, isDeclining ? 'declined' : 'withdrawn', now);
}

/** A group's host takes a player's seat away. */
export function remove(match: MatchRecord, player: string, removed: string): Decision {
  if (!isGroup(match)) throw new Refusal('invalid-request', 'player: only a group has players to remove');
  if (requireSeat(match, player) !== HOST) throw new Refusal('forbidden', 'Only the host can remove a player.');
  if (removed === player)
    throw new Refusal('invalid-request', 'player: the host cannot be removed; leave it out to withdraw');
  return leave(match, removed);
}

/** The later seats move up. For someone who has no seat it does nothing, and so it is safe to repeat. */
function leave(match: MatchRecord, player: string): Decision {
  const seat = seatOf(match, player);
  if (!seat) return withNoEvents(match);
  requireNotStarted(match);
  if (match.status === 'finished') return withNoEvents(match);
  const seats = match.seats.toSpliced(seat - 1, 1);
  const absences = [...match.absences.toSpliced(seat - 1, 1), null];
  return { match: nextVersion(match, { seats, absences }), events: [{ type: 'unseated', player }] };
}

function requireNotStarted(match: MatchRecord): void {
  if (hasStarted(match)) throw new Refusal('already-started', 'The match has started, so it cannot be cancelled.');
}

export function endWait(match: MatchRecord, cancelled: Cancellation, now: number): Decision {
  if (match.status !== 'waiting') return withNoEvents(match);
  return finishWithNoWinner(sameVersion(match, { cancelled }), 'cancellation', now);
}
