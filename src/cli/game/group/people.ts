// Names the people in a group, counts them when they are a crowd, and finds one by what was typed.
import { allSeats, playingSeats, seatsIn } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { seatName } from '../../../client/names.ts';
import { tidy } from '../../../core/names.ts';
import type { Seat } from '../../../core/seats.ts';

/** More names than this are not read, and could make a prompt too tall to be erased. */
export const MOST_NAMED = 8;

export const isCrowd = (seats: readonly unknown[]): boolean => seats.length > MOST_NAMED;

export function namesOf(match: Match, seats: Seat[]): string {
  const nameOf = (seat: Seat) => `${seatName(match, seat)}${seat === match.you?.seat ? ' (you)' : ''}`;
  return seats.map(nameOf).join(', ');
}

export function namesOrCount(match: Match, seats: Seat[]): string {
  if (!isCrowd(seats)) return namesOf(match, seats);
  const hasViewer = seats.some((seat) => seat === match.you?.seat);
  return `${seats.length} people${hasViewer ? ', including you' : ''}`;
}

const unremoved = (match: Match, seats: Seat[]): Seat[] => seats.filter((seat) => !match.seats[seat - 1].removed);

/** The answer to `people`, which is the one place where a whole crowd is named. */
export function peopleLines(match: Match, outLabel: string): string[] {
  const lineOf = (label: string, seats: Seat[]) => {
    const byName = seats.toSorted((a, b) => seatName(match, a).localeCompare(seatName(match, b)));
    return seats.length > 0 ? [`${label} (${seats.length}): ${namesOf(match, byName)}.`] : [];
  };
  const players = unremoved(match, playingSeats(match));
  if (players.length === 0) return ['Nobody is here.'];
  if (match.status === 'waiting') return lineOf('Here', players);
  const stillIn = seatsIn(match);
  const others = players.filter((seat) => !stillIn.includes(seat));
  return [...lineOf('Still in', stillIn), ...lineOf(outLabel, others)];
}

/** The guests whom `typed` could mean. A closer kind of fit hides the looser ones, so that "Al" is not also "Alice". */
export function guestsCalled(match: Match, typed: string): Seat[] {
  const wanted = tidy(typed);
  const fits = [
    (name: string) => name === wanted,
    (name: string) => wanted.startsWith('#') && name.endsWith(` ${wanted}`),
    (name: string) => name.startsWith(wanted),
    (name: string) => name.includes(wanted),
  ];
  const guests = unremoved(match, allSeats(match).slice(1));
  const found = fits.map((fit) => guests.filter((seat) => fit(tidy(seatName(match, seat)))));
  return found.find((seats) => seats.length > 0) ?? [];
}
