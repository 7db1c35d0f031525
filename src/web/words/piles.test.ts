import { expect, test } from 'vitest';
import { foldPiles } from './piles.ts';

const pilesOf = (count) => Array.from({ length: count }, (_, at) => ({ seats: [at + 1], staysIn: at === 50 }));
const seatsOf = (piles) => piles.flatMap(({ seats }) => seats);

test('piles that fit are all shown', () => {
  expect(foldPiles(pilesOf(5), 5, 5)).toEqual({ shown: pilesOf(5), folded: [] });
});

test('of too many piles, the viewer’s own and the one that stays in are shown', () => {
  const { shown, folded } = foldPiles(pilesOf(101), 101, 5);
  expect(seatsOf(shown)).toEqual([1, 2, 51, 101]);
  expect(folded).toHaveLength(97);
});
