import { expect, test } from 'vitest';
import { simulate } from '../../dist/arena/index.js';
import { summarise } from '../../dist/arena/standings.js';
import { Stake } from '../../dist/bots/champion/stake.js';
import { ROSTER, strategy } from '../../dist/bots/index.js';
import { builtIn, seeded } from '../../dist/core/index.js';
import { bestLine, shareOf } from '../support/fixed-lines.js';
import { drawer, informedShare, schemer, staller } from '../support/informed.js';

// docs/benchmarks.md has the same at 200 matches a pair.
const MATCHES = 12;
const UNPREDICTABLE = ['random', 'equilibrium', 'quick-guess', 'deep-guess', 'champion'];

test.each(['classic', 'fire-water', 'well', 'rps-15'])(
  'on %s nobody is ahead of the champion, and the predictable are well behind',
  async (name) => {
    for (const opponent of ROSTER) {
      const nets = [];
      for (let seed = 0; seed < MATCHES; seed++) {
        const { wins } = await simulate({
          rules: builtIn(name),
          bots: [strategy('champion'), opponent],
          rounds: 1000,
          seed,
        });
        nets.push(wins[0] - wins[1]);
      }
      const { mean, standardError } = summarise(nets);
      // Among fifteen gestures, ruling out one is too slight an edge to show in so few matches.
      const slight = UNPREDICTABLE.includes(opponent.name) || (name === 'rps-15' && opponent.name === 'never-repeat');
      expect(mean, opponent.name).toBeGreaterThan((slight ? -3 : 3) * standardError);
      if (name === 'classic' && opponent.name.endsWith('-guess')) {
        expect(mean, opponent.name).toBeGreaterThan(opponent.name === 'second-guess' ? 300 : 30);
      }
    }
  },
);

test.each([
  ['classic', 3],
  ['classic', 5],
  ['lizard-spock', 3],
  ['lizard-spock', 5],
])('on %s, first to %i, no line that a search finds beats it too often, and rock seldom does', (name, firstTo) => {
  const rules = builtIn(name);
  expect(shareOf(rules, firstTo, bestLine(rules, firstTo, 9, 80), 1000)).toBeLessThan(0.75);
  expect(shareOf(rules, firstTo, Array(100).fill(0), 300)).toBeLessThan(0.15);
});

test.each([
  ['classic', 2],
  ['classic', 3],
  ['classic', 5],
  ['rps-15', 3],
  ['fire-water', 3],
])('on %s, first to %i, a player who plans with its source wins at most four matches in five', (name, firstTo) => {
  const share = informedShare(builtIn(name), firstTo, schemer, 1500);
  expect(share).toBeLessThanOrEqual(0.8);
  // A player that had lost track of the champion's plan would win about half, and pass for the wrong reason.
  expect(share).toBeGreaterThan(0.65);
});

test.each([2, 3, 5])('first to %i, drawing on purpose or stalling on a lead does no better', (firstTo) => {
  for (const player of [drawer, staller]) {
    expect(informedShare(builtIn('classic'), firstTo, player, 300), player.name).toBeLessThanOrEqual(0.8);
  }
});

test('draws never raise its stake, until a match has outlasted any match to 5', () => {
  let stake = new Stake();
  const opening = stake.chance;
  for (let draws = 0; draws < 100; draws++) stake = stake.after(0, 0);
  for (const payoff of [1, -1, 1, -1, 1, -1, 1, -1]) stake = stake.after(0, payoff);
  expect([stake.chance, stake.after(0, 1).chance]).toEqual([opening, 1]);
});

test('it expects a newcomer to repeat their last step', () => {
  const rules = builtIn('classic');
  const replies = Array.from({ length: 200 }, (_, seed) => {
    const bot = strategy('champion').create({ rules, rounds: 1000, random: seeded(seed) });
    for (const gesture of ['rock', 'paper']) bot.observe(bot.choose(), rules.index(gesture));
    return rules.gestures[bot.choose()];
  });
  expect(replies.filter((reply) => reply === 'rock').length).toBeGreaterThan(150);
});
