import type { Pile } from '../../client/group-words.ts';

/**
 * Chooses the piles for `most` places, of which the last stands for all that are left over. The viewer's own is always
 * shown, and then those that stay in. They keep their order.
 */
export function foldPiles(piles: Pile[], ownSeat: number, most: number): { shown: Pile[]; folded: Pile[] } {
  if (piles.length <= most) return { shown: piles, folded: [] };
  const weightOf = ({ seats, staysIn }: Pile) => 2 * Number(seats.includes(ownSeat)) + Number(staysIn);
  const byWeight = piles.toSorted((a, b) => weightOf(b) - weightOf(a) || b.seats.length - a.seats.length);
  const folded = byWeight.slice(most - 1);
  return { shown: piles.filter((pile) => !folded.includes(pile)), folded };
}
