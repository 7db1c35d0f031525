// A group's start, rounds and end, laid out as lines.
import {
  allSeats,
  groupEnding,
  isViewerOut,
  outWord,
  pilesIn,
  seatsIn,
  seatsLeaving,
} from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import { capitalize } from '../../../core/names.ts';
import type { Seat } from '../../../core/seats.ts';
import { STILL_RUNNING } from '../narrator.ts';
import { clock } from '../status.ts';

export function namesOf(match: Match, seats: Seat[]): string {
  const nameOf = (seat: Seat) => `${match.seats[seat - 1].name}${seat === match.you?.seat ? ' (you)' : ''}`;
  return seats.map(nameOf).join(', ');
}

export function openingLines(match: Match): string[] {
  const noShow = match.pick === 'loser' ? 'stays in, while those who moved are safe' : 'is out';
  return [
    `The group has started: ${namesOf(match, allSeats(match))}. The last one in is the ${match.pick}. Ctrl-C stops.`,
    `Each round has a clock of ${clock(match.moveSeconds)}; whoever lets it run out ${noShow}.`,
  ];
}

/** A decided round. Those in `resigned` have been told of already, and are left out. */
export function roundLines(match: Match, round: Round, resigned: ReadonlySet<Seat>): string[] {
  const lineOf = (label: string, seats: Seat[]) => {
    const untold = seats.filter((seat) => !resigned.has(seat));
    return untold.length > 0 ? [`${label}: ${namesOf(match, untold)}`] : [];
  };
  const piles = pilesIn(match, round).sort((a, b) => a.seats[0] - b.seats[0]);
  const shown = piles.flatMap(({ gesture, seats }) => (gesture === null ? [] : lineOf(gesture, seats)));
  const noShows = lineOf('Did not move', piles.find(({ gesture }) => gesture === null)?.seats ?? []);
  const gone = lineOf(capitalize(outWord(match)), seatsLeaving(match, round.round));
  const outcome = [...gone, `Still in: ${namesOf(match, seatsIn(match, round.round))}.`].join('. ');
  return [`Round ${round.round}: ${round.reason}.`, ...[...shown, ...noShows, outcome].map((line) => `  ${line}`)];
}

/** The last words, whether the group has ended or the player has stopped. */
export function closingLine(match: Match, hasCancelled: boolean): string {
  const { you, result, status } = match;
  if (!you) return hasCancelled ? 'You have left the group.' : 'The host has removed you from the group.';
  if (status === 'waiting') return 'You keep your seat. Run this again to wait for the start, or to cancel.';
  if (!result) return isViewerOut(match) ? 'Stopped watching. The others play on.' : STILL_RUNNING;
  return groupEnding(match);
}
