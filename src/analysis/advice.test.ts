import { expect, test } from 'vitest';
import { builtIn, defineRules } from '../core/index.ts';
import { whatWouldHelp } from './advice.ts';

test('an even game with no draws is told to change its size, as far as it may', () => {
  expect(whatWouldHelp(builtIn('well'))).toMatch(
    /^With 4 gestures and no draws.* add one more gesture or remove one, or/,
  );
  expect(whatWouldHelp(builtIn('well'), 4)).toMatch(/To mend that, remove one, or/);
});

test('a game with draws is told which pair to change', () => {
  const rules = defineRules({ name: 'x', beats: { a: ['b'], b: ['c'] }, draws: [['a', 'c']] });
  expect(whatWouldHelp(rules)).toMatch(/since a and c each have an odd number.* give a against c a winner\. Or add/);
});
