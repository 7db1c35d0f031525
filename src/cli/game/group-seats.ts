// Who is who in a group.
import type { Match } from '../../client/index.ts';
import { type Seat, seatsWhere } from '../../core/seats.ts';

export const isHost = ({ you }: Match): boolean => you?.seat === 1;

export const isHostAlone = (match: Match): boolean =>
  match.pick !== null && match.status === 'waiting' && match.seats.length === 1;

/** Whether the player has dropped out or become safe, and so only watches. */
export const isWatching = ({ you, seats }: Match): boolean => Boolean(you && seats[you.seat - 1].out);

export const allSeats = ({ seats }: Match): Seat[] => seatsWhere(seats, () => true);

/** Those who were still in at the end of a round. With no round, those who are in now. */
export const seatsIn = ({ seats }: Match, afterRound = Infinity): Seat[] =>
  seatsWhere(seats, ({ out }) => out === null || out > afterRound);

/** What a seat that is no longer in is called. */
export const outWord = ({ pick }: Match): string => (pick === 'loser' ? 'safe' : 'out');

export function namesOf(match: Match, seats: Seat[]): string {
  const nameOf = (seat: Seat) => `${match.seats[seat - 1].name}${seat === match.you?.seat ? ' (you)' : ''}`;
  return seats.map(nameOf).join(', ');
}
