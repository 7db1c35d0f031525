import { expect, test } from 'vitest';
import { seeded, weighted, Xoshiro } from './random.ts';

const draws = (random, bound, length) => Array.from({ length }, () => random.int(bound));

test('gives the reference outputs of xoshiro128**', () => {
  const generator = new Xoshiro(Int32Array.of(1, 2, 3, 4));
  expect([1, 2, 3, 4, 5].map(() => generator.next() >>> 0)).toEqual([11520, 0, 5927040, 70819200, 2031721883]);
});

test('a seed repeats, and other seeds and streams differ', () => {
  const runs = [[7], [7], [8], [7, 1], [7, 2], [7 + 2 ** 32]].map((key) => draws(seeded(...key), 100, 10).join());
  expect(runs[0]).toBe(runs[1]);
  expect(new Set(runs).size).toBe(5);
});

test('a seed gives the numbers that it always has, so that a seeded game can be played again', () => {
  expect(draws(seeded(7, 1), 1000, 4)).toEqual([790, 684, 835, 636]);
});

test('a weight of 0 is not drawn even by the lowest number', () => {
  expect(weighted({ int: () => 0 }, [0, 1])).toBe(1);
});

test('a bound that does not divide the range is still unbiased', () => {
  // A bare remainder would put half of these in the lowest third.
  const third = 2 ** 28;
  const low = draws(seeded(1), 3 * third, 30_000).filter((value) => value < third);
  expect(low.length / 30_000).toBeCloseTo(1 / 3, 1);
});

test('weighted draws follow the weights', () => {
  const random = seeded(2);
  const counts = [0, 0, 0];
  for (let n = 0; n < 20_000; n++) counts[weighted(random, [1, 0, 3])]++;
  expect(counts[1]).toBe(0);
  expect(counts[2] / 20_000).toBeCloseTo(0.75, 1);
});
