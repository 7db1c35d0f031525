import { badArgument } from './values.ts';

export type Seat = 1 | 2;
export type BySeat<T> = readonly [T, T];

/** Throws an `InputError` unless `seat` is the number of a seat in a match that has `count` of them. */
export function checkSeat(seat: Seat, count: number): void {
  const isSeat = Number.isInteger(seat) && seat >= 1 && seat <= count;
  if (!isSeat) throw badArgument('The seat', `a whole number from 1 to ${count}`, seat);
}

export function otherSeat(seat: Seat): Seat {
  checkSeat(seat, 2);
  return seat === 1 ? 2 : 1;
}
