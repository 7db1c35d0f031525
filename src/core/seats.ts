import { badArgument } from './values.ts';

/** A seat's number. They count from 1. */
export type Seat = number;
/** An item for each seat, seat 1 first. */
export type BySeat<T> = readonly T[];

/** Throws an `InputError` unless `seat` is the number of a seat in a match that has `count` of them. */
export function checkSeat(seat: Seat, count: number): void {
  const isSeat = Number.isInteger(seat) && seat >= 1 && seat <= count;
  if (!isSeat) throw badArgument('The seat', `a whole number from 1 to ${count}`, seat);
}

/** The seats whose item passes `test`. */
export function seatsWhere<T>(items: BySeat<T>, test: (item: T) => boolean): Seat[] {
  return items.flatMap((item, at) => (test(item) ? [at + 1] : []));
}

/** In a match of two. */
export function otherSeat(seat: Seat): Seat {
  checkSeat(seat, 2);
  return seat === 1 ? 2 : 1;
}
