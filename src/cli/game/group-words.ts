// A group's prompt, rounds and ending, in words.
import type { Match, Round } from '../../client/index.ts';
import { secondsLeft, VOIDED } from '../../client/words.ts';
import { capitalize } from '../../core/names.ts';
import { type Seat, seatsWhere } from '../../core/seats.ts';
import { allSeats, isHost, isWatching, namesOf, outWord, seatsIn } from './group-seats.ts';
import { STILL_RUNNING } from './narrator.ts';
import { clock, inviteClock, lateness, OFFLINE, type Standing } from './status.ts';

/** A prompt that was taller than the window could not be erased, so it does not name a whole crowd. */
const MOST_IN_PROMPT = 8;

/** The lines at the head of the prompt. */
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
  const moved = stillIn.filter((seat) => match.seats[seat - 1].moved);
  const seconds = secondsLeft(match, ageMs);
  const time = seconds > 0 ? `${clock(seconds)} left` : lateness(standing);
  return [
    `Round ${match.round}: ${ownPart(match)}${moved.length} of ${stillIn.length} moved; ${time}.`,
    `Still in: ${someNames(match, stillIn)}.`,
  ];
}

function ownPart(match: Match): string {
  if (isWatching(match)) return `you are ${outWord(match)}, and watching; `;
  return match.you?.gesture ? `you played ${match.you.gesture}; ` : '';
}

function someNames(match: Match, seats: Seat[]): string {
  const named = namesOf(match, seats.slice(0, MOST_IN_PROMPT));
  return seats.length > MOST_IN_PROMPT ? `${named}, and ${seats.length - MOST_IN_PROMPT} more` : named;
}

export function openingLines(match: Match): string[] {
  const noShow = match.pick === 'loser' ? 'stays in, while those who moved are safe' : 'is out';
  return [
    `The group has started: ${namesOf(match, allSeats(match))}. The last one in is the ${match.pick}. Ctrl-C stops.`,
    `Each round has a clock of ${clock(match.moveSeconds)}; whoever lets it run out ${noShow}.`,
  ];
}

/** A decided round. Those in `resigned` have been told of already, and are left out. */
export function roundLines(match: Match, { round, gestures, reason }: Round, resigned: ReadonlySet<Seat>): string[] {
  const before = seatsIn(match, round - 1).filter((seat) => !resigned.has(seat));
  const showing = (gesture: string | null) => before.filter((seat) => gestures[seat - 1] === gesture);
  const shown = [...new Set(gestures)].filter((gesture) => gesture !== null);
  const lines = shown.map((gesture) => `  ${gesture}: ${namesOf(match, showing(gesture))}`);
  const noShows = showing(null);
  if (noShows.length > 0) lines.push(`  Did not move: ${namesOf(match, noShows)}`);

  const staying = seatsIn(match, round);
  const going = before.filter((seat) => !staying.includes(seat));
  const gone = going.length > 0 ? `${capitalize(outWord(match))}: ${namesOf(match, going)}. ` : '';
  return [`Round ${round}: ${reason}.`, ...lines, `  ${gone}Still in: ${namesOf(match, staying)}.`];
}

/** The seats that went out in a round without showing a gesture in it. `gestures` is empty while it is open. */
export const silentlyOut = ({ seats }: Match, round: number, gestures: Round['gestures']): Seat[] =>
  seatsWhere(seats, ({ out }) => out === round).filter((seat) => !gestures[seat - 1]);

export function groupEnding(match: Match, hasCancelled: boolean): string {
  const { you, result, status } = match;
  if (!you) return hasCancelled ? 'You have left the group.' : 'The host has removed you from the group.';
  if (status === 'waiting') return 'You keep your seat. Run this again to wait for the start, or to cancel.';
  if (!result) return isWatching(match) ? 'Stopped watching. The others play on.' : STILL_RUNNING;
  if (result.by === 'cancellation') return cancellation(match);
  if (result.by === 'abandonment') return 'Nobody moved in time, so nobody is picked.';

  const picked = result.winner ?? result.loser;
  if (!picked) return 'The rounds have run out, so nobody is picked.';
  const who = picked === you.seat ? 'You are' : `${match.seats[picked - 1].name} is`;
  return `${who} the ${match.pick}${result.by === 'score' ? '' : `, by ${result.by}`}.`;
}

function cancellation(match: Match): string {
  if (match.cancelled === 'voided') return VOIDED;
  if (match.cancelled === 'expired') return 'The group was not started in time, and is cancelled.';
  const isHostsDoing = match.cancelled === 'withdrawn' && !isHost(match);
  return isHostsDoing ? 'The host has withdrawn the group.' : 'The group is cancelled.';
}
