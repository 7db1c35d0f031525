import { expect, test } from 'vitest';
import { lengthOf } from './format.ts';

test.each([
  [{ firstTo: 5, rounds: null, pick: null }, 'first to 5'],
  [{ rounds: 1 }, '1 round'],
  [{ rounds: 3 }, '3 rounds'],
  [{ pick: 'loser' }, 'pick a loser'],
])('%j is called "%s"', (format, words) => {
  expect(lengthOf(format)).toBe(words);
});
