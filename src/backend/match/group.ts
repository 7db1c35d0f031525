// What people can do in a group and not in a match of two, and how its news differs.
import { startMatch } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import { type Decision, withNoEvents } from './decision.ts';
import { kindOf } from './kind.ts';
import { hasStarted, type MatchRecord, nextVersion, playersOf, requireSeat, seatOf } from './record.ts';
import { openFirstRound, requireNotCancelled, requireNotStarted } from './seating.ts';

const HOST = 1;

const isGroup = (match: MatchRecord): boolean => kindOf(match).hasLobby;

/** A client that was written for two seats must not find itself in a group. */
export function refuseIfGroup(match: MatchRecord): void {
  if (!isGroup(match)) return;
  throw new Refusal(
    'invalid-request',
    'That code is for a group. A client that can show one joins with "groups": true.',
  );
}

/** The host starts the group with those who are there. */
export function start(match: MatchRecord, player: string, now: number): Decision {
  const { pick } = match.state.format;
  if (!pick) throw new Refusal('invalid-request', 'Only a group is started by its host.');
  if (requireSeat(match, player) !== HOST) throw new Refusal('forbidden', 'Only the host can start the group.');
  if (hasStarted(match)) return withNoEvents(match);
  requireNotCancelled(match);
  const { seats } = match;
  if (seats.length < 2) throw new Refusal('too-few-players', 'Nobody else has joined yet.');
  return withNoEvents(openFirstRound(match, seats, startMatch({ pick, seats: seats.length }), now));
}

/** The host takes a player's seat away. */
export function remove(match: MatchRecord, player: string, removed: string): Decision {
  if (!isGroup(match)) throw new Refusal('invalid-request', 'player: only a group has players to remove');
  if (requireSeat(match, player) !== HOST) throw new Refusal('forbidden', 'Only the host can remove a player.');
  if (removed === player) {
    throw new Refusal('invalid-request', 'player: the host cannot be removed; leave it out to withdraw');
  }
  return leave(match, removed);
}

/** Whether the match would go on without this player, so that their cancelling is only leaving. */
export const isGuest = (match: MatchRecord, player: string): boolean =>
  isGroup(match) && seatOf(match, player) !== HOST;

/** The later seats move up. For someone who has no seat it does nothing, and so it is safe to repeat. */
export function leave(match: MatchRecord, player: string): Decision {
  const seat = seatOf(match, player);
  if (!seat) return withNoEvents(match);
  requireNotStarted(match);
  if (match.status === 'finished') return withNoEvents(match);
  const seats = match.seats.toSpliced(seat - 1, 1);
  const absences = [...match.absences.toSpliced(seat - 1, 1), null];
  return { match: nextVersion(match, { seats, absences }), events: [{ type: 'unseated', player }] };
}

const NOBODY: readonly string[] = [];

/** Those who had a seat in the earlier state of a match, and have none in the later. */
export function whoLeft(earlier: MatchRecord | undefined, later: MatchRecord): readonly string[] {
  if (earlier?.status !== 'waiting' || !isGroup(later)) return NOBODY;
  return playersOf(earlier).filter((player) => !seatOf(later, player));
}

/** Whether it is a group in which only some seats have changed. There may be one such change for each. */
export function isSmallStep(earlier: MatchRecord, later: MatchRecord): boolean {
  if (!isGroup(later) || later.status === 'finished') return false;
  return later.status === earlier.status && later.state.round === earlier.state.round;
}
