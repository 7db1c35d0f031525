// How soon a socket must hear of a change to a group. Every view has every seat, so if each of n people heard of each
// of n moves, a round would cost the cube of the room's size.
import { isOwnerAway } from './absences.ts';
import { isGroup } from './group.ts';
import { HOST, type MatchRecord } from './record.ts';

/** This is too short to be noticed as a delay, and long enough for a crowd's taps to fall into a few frames. */
const MOMENT_MS = 200;
/** Up to this many seats, everyone hears of everything within a moment. */
const TABLE_SEATS = 32;
/** The wait grows with the size of a view, so that a phone is sent about the same number of bytes a second. */
const MS_A_SEAT = 70;
const LONGEST_MS = 9000;

/** Whoever is to be told: the seat that they had and the seat that they have, or null for none. */
export interface Listener {
  seatBefore: number | null;
  seat: number | null;
  /** Whether it is a screen that the room looks at. */
  isShownToRoom: boolean;
}

/** How long news of a change may wait for more of its kind. With 0, it goes at once. */
export function newsDelayMs(earlier: MatchRecord, later: MatchRecord, listener: Listener): number {
  if (!isGroup(later) || concernsEveryone(earlier, later) || concernsListener(earlier, later, listener)) return 0;
  const seats = later.seats.length;
  const followsClosely = seats <= TABLE_SEATS || listener.seat === HOST || listener.isShownToRoom;
  return followsClosely ? MOMENT_MS : Math.min(seats * MS_A_SEAT, LONGEST_MS);
}

function concernsEveryone(earlier: MatchRecord, later: MatchRecord): boolean {
  if (later.status !== earlier.status || later.status === 'finished') return true;
  if (later.state.round !== earlier.state.round || later.deadline !== earlier.deadline) return true;
  // It decides whether the others can start.
  return later.status === 'waiting' && isOwnerAway(later) !== isOwnerAway(earlier);
}

function concernsListener(earlier: MatchRecord, later: MatchRecord, { seatBefore, seat }: Listener): boolean {
  if (seatBefore === null || seat === null) return seatBefore !== seat;
  const hasGoneOut = later.state.out?.[seat - 1] !== earlier.state.out?.[seatBefore - 1];
  return hasGoneOut || later.group.removedSeats.includes(seat) !== earlier.group.removedSeats.includes(seatBefore);
}
