import { expect, onTestFinished, test, vi } from 'vitest';
import { countedBackend, times } from '../../../test/support/stores.ts';
import { strategy } from '../../bots/roster.ts';
import { builtIn, seeded } from '../../core/index.ts';
import { Backend } from '../backend.ts';
import { BotCache } from './bot-cache.ts';

const sized = (bytes) => ({ bot: { bytes: () => bytes }, roundsSeen: 1, lastRound: '' });

test('a full cache goes on serving as many bots as fit, and idle ones make way', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const cache = new BotCache(10.5e6);
  const hits = (ids) =>
    ids.filter((id) => {
      const kept = cache.take(id);
      cache.keep(id, sized(1e6));
      return kept;
    }).length;
  const twelve = [...'abcdefghijkl'];
  expect([hits(twelve), hits(twelve), hits(twelve)]).toEqual([0, 10, 10]);
  vi.advanceTimersByTime(61_000);
  expect([hits(['x', 'y']), hits(['x', 'y'])]).toEqual([0, 2]);
});

test('two thousand classic champions fit', () => {
  const [cache, random] = [new BotCache(), seeded(1)];
  const bot = strategy('champion').create({ rules: builtIn('classic'), random, rounds: 1000 });
  for (let round = 0; round < 20; round++) bot.observe(bot.choose(), random.int(3));
  for (let id = 0; id < 2000; id++) cache.keep(`${id}`, { bot });
  expect([cache.take('0'), cache.take('1999')]).toMatchObject([{ bot }, { bot }]);
});

test('a bot does not remember a round that was never stored', async () => {
  const { matches, move, hooks, player, see } = await countedBackend(':memory:');
  const [one] = await times(1, player);
  const { id } = await matches.create(one, { bot: 'copy', rounds: 5 });
  hooks.write = () => Promise.reject(new Error('disk'));
  await expect(move(one, id, 1, 'scissors')).rejects.toThrow('database');
  hooks.write = () => {};
  for (const round of [1, 2]) await move(one, id, round, 'rock');
  expect((await see(id)).last.gestures).toEqual(['rock', 'rock']);
});

const ELEMENTS = { name: 'elements', cycle: ['fire', 'grass', 'water'], eachBeats: 'next' };

test.each([
  [{ firstTo: 7 }, 'rock', { firstTo: 7, rounds: 1000 }],
  [{ firstTo: 7, ownRules: ELEMENTS }, 'fire', { firstTo: 7, rounds: 1000 }],
  [{ rounds: 7 }, 'rock', { firstTo: undefined, rounds: 7 }],
])('a bot is told the length of %j when seated, when rebuilt and in a rematch', async (settings, gesture, length) => {
  const create = vi.spyOn(strategy('champion'), 'create');
  onTestFinished(() => create.mockRestore());
  const { backend, matches, player, store } = await countedBackend(':memory:', {}, { isShared: true });
  const other = await Backend.open(store, { rules: [], matchLimit: 50, now: backend.now }, () => {});
  const one = await player();
  const { id } = await matches.create(one, { bot: 'champion', ...settings });
  await other.moves.play({ match: id, round: 1, gesture }, { findPlayer: () => one });
  await matches.act('resign', one, id);
  await matches.rematch(one, id);
  const told = create.mock.calls.map(([{ firstTo, rounds }]) => ({ firstTo, rounds }));
  expect(told).toEqual([length, length, length]);
});

test('a move against a bot that is in memory reads no rounds, however late in the match', async () => {
  const { matches, move, player, count } = await countedBackend(':memory:');
  const one = await player();
  const { id } = await matches.create(one, { bot: 'markov', rounds: 100 });
  const { commits, queries } = await count(async () => {
    for (let round = 1; round <= 80; round++) await move(one, id, round, 'rock');
  });
  expect({ commits, queries }).toEqual({ commits: 80, queries: 0 });
});

test.for([
  [2, 1],
  [2, 3],
  [2, 20],
  [0, 1],
  [0, 10],
])('a bot that has seen %i rounds catches up on %i that were played through another node', async ([before, missed]) => {
  const { backend, matches, move, player, store, see } = await countedBackend(':memory:', {}, { isShared: true });
  const other = await Backend.open(store, { rules: [], matchLimit: 50, now: backend.now }, () => {});
  const one = await player();
  const { id } = await matches.create(one, { bot: 'level', rules: 'rps-25', rounds: 25 });
  for (let round = 1; round <= 25; round++) {
    const isElsewhere = round > before && round <= before + missed;
    await (isElsewhere
      ? other.moves.play({ match: id, round, gesture: 'rock' }, { findPlayer: () => one })
      : move(one, id, round, 'rock'));
  }
  // It plays each gesture once only if it knows every earlier round.
  const { items } = await matches.rounds(undefined, id, { limit: 25 });
  expect([new Set(items.map(({ gestures }) => gestures[1])).size, (await see(id)).status]).toEqual([25, 'finished']);
});

test('a match makes its bot once, and does not ask it for a move after the last round', async () => {
  const bot = { choose: vi.fn(() => 0), observe() {} };
  const create = vi.spyOn(strategy('champion'), 'create').mockReturnValue(bot);
  onTestFinished(() => create.mockRestore());
  const { matches, move, player, see } = await countedBackend(':memory:');
  const one = await player();
  const { id } = await matches.create(one, { bot: 'champion', firstTo: 2 });
  for (const [at, gesture] of ['paper', 'rock', 'paper'].entries()) await move(one, id, at + 1, gesture);
  expect((await see(id)).result.winner).toBe(1);
  expect([create.mock.calls.length, bot.choose.mock.calls.length]).toEqual([1, 3]);
});
