// A match before its start: making it, taking seats, starting it, and calling it off.
import { withSeatOut } from '../../core/group.ts';
import { type MatchState, type OutBy, startMatch } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import { withNextCheck } from './absences.ts';
import { type Decision, finishWithNoWinner, withNoEvents } from './decision.ts';
import { kindOf } from './kind.ts';
import {
  type Cancellation,
  deadlineIn,
  type GroupPart,
  HOST,
  hasStarted,
  hostOnlyHosts,
  type MatchRecord,
  NO_GROUP_PART,
  nextVersion,
  type Occupant,
  playersOf,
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
  /** These two are for a group. */
  hostPlays?: boolean;
  group?: GroupPart;
}

/** Every match begins by waiting for more seats, even if the same command goes on to fill them. */
export function createMatch(
  { id, createdAt, origin, request, owner, settings, waitMs, hostPlays = true, group = NO_GROUP_PART }: NewMatch,
  now: number,
): Decision {
  const state = firstState(settings.format, hostPlays ? null : 'hosting');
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
    ownRules: settings.ownRules,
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
    group,
  };
  return { match, events: [{ type: 'seated', player: owner }] };
}

function firstState(format: Settings['format'], whyHostIsOut: OutBy | null): MatchState {
  const state = startMatch(format);
  return whyHostIsOut ? withSeatOut(state, HOST, whyHostIsOut) : state;
}

export function join(match: MatchRecord, player: string, now: number): Decision {
  if (seatOf(match, player)) return withNoEvents(match);
  requireOpenSeat(match);
  return { match: takeSeat(match, { kind: 'player', id: player }, now), events: [{ type: 'seated', player }] };
}

export function requireOpenSeat(match: MatchRecord): void {
  const { whenFull, hasLobby } = kindOf(match);
  // A code is no way to watch a match of two, but a latecomer to a group is one of the room.
  const full = (detail: string) => new Refusal('match-full', detail, undefined, hasLobby ? { matchId: match.id } : {});
  if (hasStarted(match)) throw full(whenFull);
  requireNotCancelled(match);
  if (match.seats.length === match.capacity) throw full('The group is full.');
}

export function requireNotCancelled({ status, cancelled }: MatchRecord): void {
  if (status === 'finished') throw new Refusal('match-over', 'The match is over.', undefined, { cancelled });
}

export function takeSeat(match: MatchRecord, occupant: Occupant, now: number): MatchRecord {
  return startIfReady(nextVersion(match, { seats: [...match.seats, occupant] }), now);
}

/** A match starts by itself once it is full, or has everyone from the last game. It is part of the change that seated them. */
function startIfReady(match: MatchRecord, now: number): MatchRecord {
  if (hostOnlyHosts(match)) return match;
  if (match.seats.length === match.capacity) return openFirstRound(match, match.state, now);
  return hasEveryoneAwaited(match) ? startGroup(match, null, now) : match;
}

function hasEveryoneAwaited(match: MatchRecord): boolean {
  const { awaited } = match.group;
  if (awaited.length < 2 || match.seats.length < awaited.length) return false;
  const seated = new Set(playersOf(match));
  return awaited.every((player) => seated.has(player));
}

/** Starts a group with those who are there. */
export function startGroup(match: MatchRecord, whyHostIsOut: OutBy | null, now: number): MatchRecord {
  const format = { pick: match.state.format.pick ?? 'winner', seats: match.seats.length };
  return openFirstRound(nextVersion(match, {}), firstState(format, whyHostIsOut), now);
}

function openFirstRound(match: MatchRecord, state: MatchState, now: number): MatchRecord {
  const clock = deadlineIn(match.moveSeconds * 1000, now);
  const group = match.group.awaited.length > 0 ? { ...match.group, awaited: [] } : match.group;
  return withNextCheck(sameVersion(match, { status: 'playing', startedAt: now, state, group, ...clock }));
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
