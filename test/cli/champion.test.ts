// Every match here is seeded, so a result changes only when a bot does. docs/benchmarks.md has the same at full size.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { simulate } from '../../dist/arena/index.js';
import { ABSTAIN } from '../../dist/bots/champion/game.js';
import { MatchStake, MOST_CONCEDED } from '../../dist/bots/champion/match-stake.js';
import { Prospects } from '../../dist/bots/champion/prospects.js';
import { ROSTER, strategy } from '../../dist/bots/index.js';
import { builtIn, seeded } from '../../dist/core/index.js';
import { ALWAYS_ROCK, championShare } from '../support/champion-matches.js';
import { bestLine, shareOf } from '../support/fixed-lines.js';
import { beater, bestShare, INFORMED, informedShare, MOSTLY_DRAWS } from '../support/informed.js';

const CLASSIC = builtIn('classic');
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
  // A search that found much less would pass for the wrong reason.
  expect(share).toBeGreaterThan(0.55);
  expect(shareOf(rules, firstTo, Array(100).fill(0), 150)).toBeLessThan(0.15);
});

// Release 0.3.0 made these digests.
test.each([
  ['classic', 'c55bb2b5436c0807'],
  ['well', '24c5c37b5d680ba6'],
  ['fire-water', '6ad0f71502d74e6a'],
  ['rps-15', '974162d7f0d186a3'],
])('on %s, a seed replays a released match of a fixed number of rounds', (name, digest) => {
  const log = createHash('sha256');
  for (const [seed, opponent] of ['copy', 'cycle', 'random', 'markov', 'drift', 'second-guess'].entries()) {
    const [champion, other] = ['champion', opponent].map((bot, seat) =>
      strategy(bot).create({ rules: builtIn(name), rounds: 60, random: seeded(2 * seed + seat) }),
    );
    for (let round = 0; round < 60; round++) {
      const [mine, theirs] = [champion.choose(), other.choose()];
      champion.observe(mine, theirs);
      other.observe(theirs, mine);
      log.update(`${mine},${theirs};`);
    }
  }
  expect(log.digest('hex').slice(0, 16)).toBe(digest);
});

test.each([
  [2, 0.75, 100],
  [3, 0.97, 60],
  [5, 0.99, 30],
  [20, 0.99, 5],
])('first to %i, it beats rock, cycle and copy in over %f of matches', (firstTo, least, matches) => {
  for (const opponent of [ALWAYS_ROCK, strategy('cycle'), strategy('copy')]) {
    expect(championShare(CLASSIC, firstTo, opponent, matches), opponent.name).toBeGreaterThan(least);
  }
});

test.each([CLASSIC, builtIn('well'), builtIn('fire-water'), MOSTLY_DRAWS])(
  'on $name, no play at all wins more than the stake concedes of matches that four rounds end',
  (rules) => {
    const shares = [1, 2, 3].map((firstTo) => bestShare(rules, firstTo, 4));
    expect(Math.max(...shares)).toBeLessThan(MOST_CONCEDED);
    // A search that overlooked the plan would find about half, and pass for the wrong reason.
    expect(Math.max(...shares)).toBeGreaterThan(0.6);
  },
);

// The bound at every length rests on the next two tests: the mix gives nothing away, and the plans no more than the budget.
test.each([CLASSIC, builtIn('well'), builtIn('fire-water'), builtIn('rps-15'), MOSTLY_DRAWS])(
  "on $name, no gesture raises the opponent's prospects against the optimal mix",
  (rules) => {
    const prospects = Prospects.of(rules);
    const needs = [1, 2, 3, 10, 49, 50, 330, 331, 999, 1000];
    const positions = needs.flatMap((mine) =>
      needs.flatMap((theirs) => [1, 2, 3, 4, 30, 1000].map((roundsLeft) => [mine, theirs, roundsLeft])),
    );
    const at = (mine, theirs, roundsLeft) => prospects.at({ mine, theirs, roundsLeft });
    const gains = positions.flatMap(([mine, theirs, left]) => {
      const [won, drawn, lost] = [
        at(mine, theirs - 1, left - 1),
        at(mine, theirs, left - 1),
        at(mine - 1, theirs, left - 1),
      ];
      const now = at(mine, theirs, left);
      return prospects.againstMix.map(({ win, loss }) => win * won + loss * lost + (1 - win - loss) * drawn - now);
    });
    expect(Math.max(...gains)).toBeLessThan(1e-9);
    expect([at(5, 4, 0), at(4, 5, 0), at(1, 0, 9), at(0, 1, 9)]).toEqual([1, 0, 1, 0]);
  },
);

test.each([1, 7, 100, 1000])('first to %i, no reply to the plan ever overdraws the budget', (firstTo) => {
  const random = seeded(firstTo);
  let stake = MatchStake.opening(CLASSIC, firstTo, 1000);
  let lowest = stake.budget;
  while (Object.values(stake.position).every((left) => left > 0)) {
    // The opponent mostly beats a plan of rock, and the rounds themselves are mostly drawn, so that the match goes on.
    const gesture = random.int(4) ? CLASSIC.index('paper') : random.int(3);
    stake = stake.after(CLASSIC.index('rock'), random.int(firstTo + 20) < 20 ? gesture : random.int(3), gesture);
    lowest = Math.min(lowest, stake.budget);
  }
  expect(lowest).toBeGreaterThanOrEqual(0);
});

test('with no plan to foresee, the best play wins half of the matches of classic', () => {
  expect(bestShare(CLASSIC, 5, 60, [ABSTAIN])).toBeCloseTo(0.5, 6);
});

test.each([CLASSIC, builtIn('fire-water'), MOSTLY_DRAWS])(
  'on $name, first to 7, neither drawing, stalling nor losing on purpose wins four matches in five',
  (rules) => {
    for (const player of INFORMED) {
      expect(informedShare(rules, 7, player, 2).withoutLuck, player.name).toBeLessThan(0.8);
    }
  },
);

test('first to 7, a player who always beats its plan wins as often as the stake concedes', () => {
  const { counted } = informedShare(CLASSIC, 7, beater, 400);
  // This is three standard errors. A player that had lost track of the plan would win about half.
  expect(Math.abs(counted - MOST_CONCEDED)).toBeLessThan(0.066);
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
