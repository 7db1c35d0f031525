import { describe, expect, test } from 'vitest';
import { numbered, randomGame } from '../../test/support/games.ts';
import { builtIn, defineRules, seeded } from '../core/index.ts';
import { Echo } from './echo.ts';
import { ROSTER } from './index.ts';

const GAMES = [
  ...['classic', 'well', 'rps-101'].map(builtIn),
  defineRules({ name: 'one-sided', beats: { a: ['b'] } }),
  defineRules({ name: 'all drawn', draws: [['a', 'b']] }),
  randomGame(numbered(8), 1, true),
  defineRules({ name: 'largest', cycle: numbered(255), eachBeats: 'next' }),
];

describe.each(ROSTER)('$name', (strategy) => {
  test.each(GAMES)('plays $name, and is rebuilt from the rounds that were really played', (rules) => {
    const size = rules.gestures.length;
    const world = seeded(1);
    let stream = seeded(2);
    const setting = { rules, rounds: 100, random: { int: (bound) => stream.int(bound) } };
    const [played, rebuilt] = [strategy.create(setting), strategy.create(setting)];
    for (let round = 0; round < 100; round++) {
      const choice = played.choose();
      expect(rules.gestures[choice]).toBeTypeOf('string');
      const [mine, theirs] = [round % 7 ? choice : world.int(size), world.int(3) ? round % size : 0];
      for (const bot of [played, rebuilt]) bot.observe(mine, theirs);
    }
    const next = (bot) => {
      stream = seeded(3);
      return Array.from({ length: 20 }, () => bot.choose());
    };
    expect(next(rebuilt)).toEqual(next(played));
  });
});

test('an echo finds the longest match, also once its window has wrapped', () => {
  const echo = new Echo();
  const noise = seeded(1);
  for (let round = 0; round < 2500; round++) echo.push(10 + noise.int(3));
  for (const symbol of [1, 2, 3, 7, 2, 3, 8, 1, 2, 3]) echo.push(symbol);
  expect(echo.ago(echo.distance())).toBe(7);
});
