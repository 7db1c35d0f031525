// What is said of a group until it starts.
import { allSeats, hostOnlyHosts, isHost, playingSeats } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { seatName } from '../../../client/names.ts';
import type { Rules } from '../../../core/rules.ts';
import { spelling } from '../entry.ts';
import { isCrowd, namesOrCount } from './people.ts';

/** A crowd's growth is told each time that it passes a multiple of this. */
const MILESTONE = 25;

/** A host who only hosts takes up a seat, but is not one of the players. */
export const mostPlayers = (match: Match): number => match.capacity - (hostOnlyHosts(match) ? 1 : 0);

export function welcomeLines(match: Match, rules: Rules): string[] {
  const players = playingSeats(match);
  const here = players.length > 0 ? [`Here so far: ${namesOrCount(match, players)}.`] : [];
  if (!isHost(match)) return [...here, `Waiting for ${seatName(match, 1)} to start…`];
  const role = hostOnlyHosts(match) ? 'You only host. ' : '';
  return [...here, `${role}Enter ${spelling(rules, 'start')} when everyone is here.`];
}

/** People are told apart by id, since their seats move up and their names need not differ. */
function namesOnlyIn(one: Match, other: Match): string[] {
  const otherIds = new Set(other.seats.map(({ id }) => id));
  const seats = allSeats(one).filter((seat) => !otherIds.has(one.seats[seat - 1].id));
  return seats.map((seat) => seatName(one, seat));
}

export function comingsAndGoings(before: Match, after: Match): string[] {
  const [were, are] = [playingSeats(before), playingSeats(after)];
  if (isCrowd(were) || isCrowd(are)) {
    const hasPassedMilestone = Math.floor(are.length / MILESTONE) > Math.floor(were.length / MILESTONE);
    const isNews = hasPassedMilestone || !isCrowd(were);
    return isNews && after.status === 'waiting' ? [`${are.length} people are here.`] : [];
  }
  return [
    ...namesOnlyIn(before, after).map((name) => `${name} has left.`),
    ...namesOnlyIn(after, before).map((name) => `${name} has joined.`),
  ];
}

const isWithoutHost = (match: Match): boolean => match.status === 'waiting' && match.seats[0].away && !isHost(match);

/** Tells a guest that the host has gone or come back. `before` is undefined for the first view. */
export function hostNews(before: Match | undefined, after: Match, rules: Rules): string[] {
  const wasAway = before !== undefined && isWithoutHost(before);
  if (after.status !== 'waiting' || wasAway === isWithoutHost(after)) return [];
  const host = `The host, ${seatName(after, 1)},`;
  if (wasAway) return [`${host} is back.`];
  if (hostOnlyHosts(after)) return [`${host} has gone away. The group waits for them to come back.`];
  return [`${host} has gone away. Enter ${spelling(rules, 'start')} to play without them.`];
}
