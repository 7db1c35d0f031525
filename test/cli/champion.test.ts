// Every match here is seeded, so a result changes only when a bot does. docs/benchmarks.md has the same at full size.
import { expect, test } from 'vitest';
import { simulate } from '../../dist/arena/index.js';
import { Stake } from '../../dist/bots/champion/stake.js';
import { ROSTER, strategy } from '../../dist/bots/index.js';
import { builtIn, seeded } from '../../dist/core/index.js';
import { bestLine, shareOf } from '../support/fixed-lines.js';
import { drawer, informedShare, schemer, staller } from '../support/informed.js';

const UNPREDICTABLE = ['random', 'equilibrium', 'quick-guess', 'deep-guess', 'champion'];

/** The champion's wins less its losses over some matches of 1,000 rounds, and how many rounds were not drawn. */
async function playChampion(rules, opponent, matches) {
  const totals = { lead: 0, decided: 0 };
  for (let seed = 0; seed < matches; seed++) {
    const { wins } = await simulate({ rules, bots: [strategy('champion'), opponent], rounds: 1000, seed });
    totals.lead += wins[0] - wins[1];
    totals.decided += wins[0] + wins[1];
  }
  return totals;
}

test.each(['classic', 'fire-water', 'well', 'rps-15'])(
  'on %s nobody is ahead of the champion, and the predictable are well behind',
  async (name) => {
    for (const opponent of ROSTER) {
      const { lead, decided } = await playChampion(builtIn(name), opponent, 1);
      // Between equals each decided round is the toss of a coin, so one match is enough to tell a lead from luck.
      const deviationsAhead = lead / Math.sqrt(decided);
      // Among fifteen gestures, ruling out one is too slight an edge to show in one match.
      const slight = UNPREDICTABLE.includes(opponent.name) || (name === 'rps-15' && opponent.name === 'never-repeat');
      expect(deviationsAhead, opponent.name).toBeGreaterThan(slight ? -3 : 3);
    }
  },
);

test.each([
  { opponent: 'second-guess', least: 300, matches: 1 },
  { opponent: 'quick-guess', least: 30, matches: 8 },
  { opponent: 'deep-guess', least: 30, matches: 8 },
])('on classic it leads $opponent by more than $least a match', async ({ opponent, least, matches }) => {
  const { lead } = await playChampion(builtIn('classic'), strategy(opponent), matches);
  expect(lead / matches).toBeGreaterThan(least);
});

test.each([
  ['classic', 3],
  ['classic', 5],
  ['lizard-spock', 3],
  ['lizard-spock', 5],
])('on %s, first to %i, no line that a search finds beats it too often, and rock seldom does', (name, firstTo) => {
  const rules = builtIn(name);
  const share = shareOf(rules, firstTo, bestLine(rules, firstTo, 4, 40), 400);
  expect(share).toBeLessThan(0.75);
  // A far wider search finds lines that win 60 to 66%. One that found much less would pass for the wrong reason.
  expect(share).toBeGreaterThan(0.55);
  expect(shareOf(rules, firstTo, Array(100).fill(0), 150)).toBeLessThan(0.15);
});

test.each([
  ['classic', 2],
  ['classic', 3],
  ['classic', 5],
  ['rps-15', 3],
  ['fire-water', 3],
])('on %s, first to %i, a player who plans with its source wins at most four matches in five', (name, firstTo) => {
  const share = informedShare(builtIn(name), firstTo, schemer, 700);
  expect(share).toBeLessThanOrEqual(0.8);
  // A player that had lost track of the champion's plan would win about half, and pass for the wrong reason.
  expect(share).toBeGreaterThan(0.65);
});

// In a match to 5 the staller can sit out all 1,000 rounds. It is also furthest from the bound there, so fewer will do.
test.each([
  [2, 300],
  [3, 200],
  [5, 60],
])('first to %i, drawing on purpose or stalling on a lead does no better', (firstTo, matches) => {
  for (const player of [drawer, staller]) {
    expect(informedShare(builtIn('classic'), firstTo, player, matches), player.name).toBeLessThanOrEqual(0.8);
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
