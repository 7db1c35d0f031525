import { expect, test, vi } from 'vitest';
import { builtIn } from '../core/index.ts';
import { House, MOST_MINDS } from './house.ts';

const rules = builtIn('classic');
const match = (id, round) => ({
  id,
  seats: [{}, { id: 'copy' }],
  state: { round, pending: [null, 'rock'], format: {} },
});

function open() {
  const rounds = vi.fn(async () => []);
  const house = new House({ rounds }, []);
  /** How many rounds the bot already knew when it was asked. */
  const remembered = async (id, round, commit = async () => match(id, round + 1)) => {
    await house.reply(match(id, round), rules, 'paper', commit);
    return rounds.mock.lastCall[1];
  };
  return remembered;
}

test('the longest-unused bots are forgotten past the limit', async () => {
  const remembered = open();
  for (let id = 0; id <= MOST_MINDS; id++) await remembered(`${id}`, 1);
  expect([await remembered('1', 2), await remembered('0', 2)]).toEqual([1, 0]);
});

test('a bot is forgotten when the round that it has just seen is not stored', async () => {
  const remembered = open();
  await remembered('a', 1);
  await expect(remembered('a', 2, () => Promise.reject(new Error('disk')))).rejects.toThrow('disk');
  expect(await remembered('a', 3)).toBe(0);
});
