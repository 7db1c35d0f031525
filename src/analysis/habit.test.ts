import { expect, test } from 'vitest';
import { builtIn, seeded } from '../core/index.ts';
import { clearestHabit } from './habit.ts';

function habitOf(choose, seed = 1) {
  const random = seeded(seed);
  const turns = [{ mine: 0, theirs: 0 }];
  while (turns.length < 20) turns.push({ mine: choose(turns.at(-1), random), theirs: random.int(3) });
  return clearestHabit(builtIn('classic'), [turns]);
}

test.each([
  ['favour rock', () => 0],
  ['in order', ({ mine }) => (mine + 1) % 3],
  ['copy', ({ theirs }) => theirs],
  ['would have won', ({ theirs }) => (theirs + 1) % 3],
])('sees a player who does this: %s', (text, choose) => {
  expect(habitOf(choose)).toContain(text);
});

test('seldom sees a habit in random play', () => {
  const seen = Array.from({ length: 500 }, (_, seed) => habitOf((_, random) => random.int(3), seed)).filter(Boolean);
  expect(seen.length).toBeLessThan(25);
});

test('sees no pattern that runs from one match into the next', () => {
  const cycle = Array.from({ length: 30 }, (_, at) => ({ mine: at % 3, theirs: 0 }));
  expect(clearestHabit(builtIn('classic'), [cycle])).toContain('in order');
  expect(
    clearestHabit(
      builtIn('classic'),
      cycle.map((turn) => [turn]),
    ),
  ).toBeNull();
});
