// How a group stands, for the head of the prompt.
import { allSeats, isViewerOut, outWord, seatsIn, seatsMoved } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { secondsLeft } from '../../../client/words.ts';
import type { Seat } from '../../../core/seats.ts';
import { clock, inviteClock, lateness, OFFLINE, type Standing } from '../status.ts';
import { namesOf } from './lines.ts';

/** A prompt that was taller than the window could not be erased, so it does not name a whole crowd. */
const MOST_IN_PROMPT = 8;

export function groupStatus(standing: Standing): string[] {
  const { match, online, pending } = standing;
  const head = match.status === 'waiting' ? lobbyStatus(standing) : roundStatus(standing);
  return [...head, ...pending, ...(online ? [] : [OFFLINE])];
}

function lobbyStatus(standing: Standing): string[] {
  const { match } = standing;
  const here = `Here, ${match.seats.length} of at most ${match.capacity}: ${someNames(match, allSeats(match))}.`;
  return [here, inviteClock(standing)];
}

function roundStatus(standing: Standing): string[] {
  const { match, ageMs } = standing;
  const stillIn = seatsIn(match);
  const seconds = secondsLeft(match, ageMs);
  const time = seconds > 0 ? `${clock(seconds)} left` : lateness(standing);
  return [
    `Round ${match.round}: ${ownPart(match)}${seatsMoved(match).length} of ${stillIn.length} moved; ${time}.`,
    `Still in: ${someNames(match, stillIn)}.`,
  ];
}

function ownPart(match: Match): string {
  if (isViewerOut(match)) return `you are ${outWord(match)}, and watching; `;
  return match.you?.gesture ? `you played ${match.you.gesture}; ` : '';
}

function someNames(match: Match, seats: Seat[]): string {
  const named = namesOf(match, seats.slice(0, MOST_IN_PROMPT));
  return seats.length > MOST_IN_PROMPT ? `${named}, and ${seats.length - MOST_IN_PROMPT} more` : named;
}
