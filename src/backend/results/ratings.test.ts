import { expect, test } from 'vitest';
import { countedBackend, times } from '../../../test/support/stores.ts';
import { seeded } from '../../core/index.ts';
import { afterIdleTime, afterMatch, DAY_MS, UNRATED } from './ratings.ts';

// Deviation and volatility feed each other, and unbounded they carry a rating off the scale in a few hundred thousand matches.
test('no run of upsets takes the deviation past 350 or the volatility past 0.1', () => {
  const random = seeded(1);
  let own = { ...UNRATED, volatility: 0.099 };
  const most = { deviation: 0, volatility: 0 };
  for (let match = 0; match < 200; match++) {
    const score = random.int(2);
    const opponent = { ...UNRATED, deviation: 30, rating: own.rating + (score ? 1500 : -1500) };
    own = afterMatch(own, opponent, score);
    for (const key of Object.keys(most)) most[key] = Math.max(most[key], own[key]);
  }
  expect(most).toEqual({ deviation: 350, volatility: 0.1 });
});

test('a deviation grows by one period for each whole idle day, up to 350', () => {
  const deviation = (days) => afterIdleTime({ ...UNRATED, deviation: 50 }, days * DAY_MS).deviation;
  // Glickman's step 6, for a player who does not compete: the square root of 50² + (0.06 × 173.7178)².
  expect([0.9, 1, 100, 10_000].map(deviation)).toEqual([50, expect.closeTo(51.075, 2), expect.closeTo(115.6, 1), 350]);
});

test('among 300 casual visitors, a regular who wins 65% is in the top ten', async () => {
  const { backend, matches, move, player, clock } = await countedBackend(':memory:');
  const random = seeded(1);
  const [regular, ...visitors] = await times(301, player);
  async function play(winner, loser) {
    const [{ id }] = await Promise.all([matches.quick(winner, {}), matches.quick(loser, {})]);
    for (const round of [1, 2])
      await Promise.all([move(winner, id, round, 'rock'), move(loser, id, round, 'scissors')]);
  }
  for (let day = 0; day < 30; day++, clock.time += DAY_MS) {
    const today = visitors.slice(10 * day, 10 * day + 10);
    for (const visitor of today) await play(visitor, today.filter((other) => other !== visitor)[random.int(9)]);
    for (const visitor of today.slice(0, 2))
      await (random.int(100) < 65 ? play(regular, visitor) : play(visitor, regular));
  }
  const { items } = await backend.ruleSets.leaderboard('classic', { limit: 10 });
  expect(items.find(({ id }) => id === regular.id)).toMatchObject({ matches: 60, provisional: false });
});

test('a long absence makes the next match count for more', async () => {
  const change = async (days) => {
    const { matches, move, player, clock } = await countedBackend(':memory:');
    const players = await times(2, player);
    let last = null;
    for (let match = 0; match <= 30; match++) {
      if (match === 30) clock.time += days * DAY_MS;
      const [{ id }] = await Promise.all(players.map((one) => matches.quick(one, {})));
      await Promise.all(players.map((one) => move(one, id, 1, 'rock')));
      last = await matches.act('resign', players[match % 2], id);
    }
    return Math.abs(last.shownTo(undefined, 0).seats[0].ratingChange);
  };
  expect(await change(365)).toBeGreaterThan(2 * (await change(0)));
});
