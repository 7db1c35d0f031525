// How a group stands, for the head of the prompt.
import {
  isHost,
  isViewerOnlyHosting,
  isViewerOut,
  outWord,
  playingSeats,
  seatsIn,
  seatsMoved,
} from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { secondsLeft } from '../../../client/words.ts';
import { clock, inviteClock, lateness, OFFLINE, type Standing } from '../status.ts';
import { mostPlayers } from './lobby.ts';
import { isCrowd, MOST_NAMED, namesOf, namesOrCount } from './people.ts';

export function groupStatus(standing: Standing): string[] {
  const { online, pending } = standing;
  return [...headOf(standing), ...pending, ...(online ? [] : [OFFLINE])];
}

function headOf(standing: Standing): string[] {
  const { status } = standing.match;
  if (status === 'finished') return ['The game is over. Another go keeps the same code.'];
  return status === 'waiting' ? lobbyStatus(standing) : roundStatus(standing);
}

function lobbyStatus(standing: Standing): string[] {
  const { match } = standing;
  const players = playingSeats(match);
  const newest = namesOf(match, players.slice(-MOST_NAMED)) || 'nobody yet';
  const here = `Here, ${players.length} of at most ${mostPlayers(match)}${isCrowd(players) ? '. Newest' : ''}: ${newest}.`;
  const absence = match.seats[0].away && !isHost(match) ? ['The host is away.'] : [];
  return [here, inviteClock(standing), ...absence];
}

function roundStatus(standing: Standing): string[] {
  const { match, ageMs } = standing;
  const stillIn = seatsIn(match);
  const seconds = secondsLeft(match, ageMs);
  const time = seconds > 0 ? `${clock(seconds)} left` : lateness(standing);
  return [
    `Round ${match.round}: ${ownPart(match)}${seatsMoved(match).length} of ${stillIn.length} moved; ${time}.`,
    `Still in: ${namesOrCount(match, stillIn)}.`,
  ];
}

function ownPart(match: Match): string {
  if (isViewerOnlyHosting(match)) return '';
  if (isViewerOut(match)) return `you are ${outWord(match)}, and watching; `;
  return match.you?.gesture ? `you played ${match.you.gesture}; ` : '';
}
