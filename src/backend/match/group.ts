// What people can do in a group and not in a match of two.
import { MAX_SEATS } from '../../core/format.ts';
import { isOut } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { isOwnerAway, withNextCheck } from './absences.ts';
import { type Decision, finishIfOver, withNoEvents } from './decision.ts';
import { kindOf } from './kind.ts';
import {
  type GroupPart,
  HOST,
  hasStarted,
  hostOnlyHosts,
  type MatchRecord,
  NO_GROUP_PART,
  nextVersion,
  openedAt,
  playersOf,
  requireSeat,
  sameVersion,
  seatOf,
} from './record.ts';
import { engineRefusal, runEngine } from './round.ts';
import { requireNotCancelled, requireNotStarted, startGroup } from './seating.ts';

const HURRY_MS = 5000;
const MOST_REMOVALS = MAX_SEATS;

export const isGroup = (match: MatchRecord): boolean => kindOf(match).hasLobby;

/** A client that was written for two seats must not find itself in a group. */
export function refuseIfGroup(match: MatchRecord): void {
  if (!isGroup(match)) return;
  throw new Refusal(
    'invalid-request',
    'That code is for a group. A client that can show one joins with "groups": true.',
  );
}

/** The host starts the group with those who are there. If a host who plays is away, anyone can start it without them. */
export function start(match: MatchRecord, player: string, now: number): Decision {
  if (!isGroup(match)) throw new Refusal('invalid-request', 'Only a group is started by its host.');
  const isHost = requireSeat(match, player) === HOST;
  if (hasStarted(match)) return withNoEvents(match);
  const mayStandIn = isOwnerAway(match) && !hostOnlyHosts(match);
  if (!isHost && !mayStandIn) throw new Refusal('forbidden', 'Only the host can start the group.');
  requireNotCancelled(match);

  const whyHostIsOut = hostOnlyHosts(match) ? 'hosting' : isHost ? null : 'absence';
  if (whyHostIsOut && match.seats.length < 3) {
    throw new Refusal('too-few-players', 'It takes two players besides the host.');
  }
  if (match.seats.length < 2) throw new Refusal('too-few-players', 'Nobody else has joined yet.');
  return withNoEvents(startGroup(match, whyHostIsOut, now));
}

/** The host cuts the open round short. */
export function hurry(match: MatchRecord, player: string, round: number, now: number): Decision {
  if (!hostOnlyHosts(match) || seatOf(match, player) !== HOST) {
    throw new Refusal('forbidden', 'Only a host who does not play can hurry a round.');
  }
  if (!hasStarted(match)) throw new Refusal('not-started', 'The match has not started yet.');
  if (round < 1 || round > match.state.round) throw engineRefusal('wrong-round');
  const deadline = now + HURRY_MS;
  if (round < match.state.round || match.deadline === null || match.deadline <= deadline) return withNoEvents(match);
  // The time at which the round opened stays as it was, since the rule for outages goes by that.
  const hurried = nextVersion(match, { deadline, allowedMs: deadline - openedAt(match), wasExtended: false });
  return withNoEvents(withNextCheck(hurried));
}

/** The host takes a player out of the group, and keeps them out. */
export function remove(match: MatchRecord, player: string, removed: string, now: number, rules: Rules): Decision {
  if (!isGroup(match)) throw new Refusal('invalid-request', 'player: only a group has players to remove');
  if (requireSeat(match, player) !== HOST) throw new Refusal('forbidden', 'Only the host can remove a player.');
  if (removed === player) {
    throw new Refusal('invalid-request', 'player: the host cannot be removed; leave it out to withdraw');
  }
  if (match.status === 'finished') throw engineRefusal('match-over');
  const seat = seatOf(match, removed);
  if (!seat || match.group.removedSeats.includes(seat)) return withNoEvents(match);
  if (!hostOnlyHosts(match)) requireNotStarted(match);

  const removals = [...match.group.removals, [player, removed] as const].slice(-MOST_REMOVALS);
  if (match.status === 'waiting') {
    const awaited = match.group.awaited.filter((other) => other !== removed);
    // This cannot be what starts the game: if all the others who are awaited were in too, it would have started.
    return leave(sameVersion(match, { group: { ...match.group, removals, awaited } }), removed);
  }
  const group = { ...match.group, removals, removedSeats: [...match.group.removedSeats, seat] };
  if (isOut(match.state, seat)) return withNoEvents(nextVersion(match, { group }));
  return finishIfOver(runEngine(sameVersion(match, { group }), { type: 'remove', seat }, now, rules), now);
}

const isKeptOut = ({ removals }: GroupPart, host: string, player: string | undefined): boolean =>
  removals.some(([by, removed]) => removed === player && by === host);

/** Whether this game's host has removed the player, from it or from another of the group's games. */
export const isRemoved = ({ group, seats }: MatchRecord, player: string | undefined): boolean =>
  isKeptOut(group, seats[0].id, player);

export function refuseIfRemoved(match: MatchRecord, player: string | undefined): void {
  if (isRemoved(match, player)) throw new Refusal('removed', 'The host has removed you from this group.');
}

/** What the game after this one inherits, if `host` makes it. */
export function groupForNextGame(last: MatchRecord, host: string): GroupPart {
  const awaited = hostOnlyHosts(last) ? [] : playersOf(last).filter((player) => !isKeptOut(last.group, host, player));
  return { ...NO_GROUP_PART, removals: last.group.removals, awaited };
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
  if (earlier?.status !== 'waiting' || earlier.seats === later.seats || !isGroup(later)) return NOBODY;
  const staying = new Set(playersOf(later));
  return playersOf(earlier).filter((player) => !staying.has(player));
}
