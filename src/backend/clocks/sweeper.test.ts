import { expect, test } from 'vitest';
import { countedBackend, times } from '../../../test/support/stores.ts';
import { Refusal } from '../../protocol/codes.ts';

test('after a short pause, a move that was sent in time beats the timer', async () => {
  const { backend, move, pair, see, clock, hooks } = await countedBackend(':memory:');
  const { a, id } = await pair({ moveSeconds: 1 });
  backend.upkeep.start(() => {});
  await backend.upkeep.runNow();
  clock.time += 2000;
  // The first timer after the pause looks for deadlines before the move has been read from its socket.
  await new Promise((resolve) => {
    hooks.query = (sql) => sql.includes('check_at') && setTimeout(resolve);
  });
  await move(a, id, 1, 'rock');
  await backend.upkeep.runNow();
  expect((await see(id)).result).toEqual({ winner: 1, loser: null, by: 'timeout' });
});

test('a move holds its deadline for as long as its bot takes to rebuild, and holds no other', async () => {
  const { matches, move, player, see, hooks, pass } = await countedBackend(':memory:');
  const one = await player();
  const [slow, idle] = await times(2, () => matches.create(one, { bot: 'markov', rounds: 30, moveSeconds: 5 }));
  for (let round = 1; round <= 20; round++) await move(one, slow.id, round, 'rock');
  // A round that is refused for good leaves the bot with a memory that is wrong.
  hooks.write = () => Promise.reject(Object.assign(new Error(), { code: '23505' }));
  await move(one, slow.id, 21, 'paper').catch(() => {});
  hooks.write = () => {};
  const rebuild = {};
  const reading = new Promise((resolve) => Object.assign(rebuild, { resolve }));
  hooks.query = (sql) => sql.includes('from rounds') && reading;
  const moved = move(one, slow.id, 21, 'rock');
  await pass(60);
  expect([(await see(slow.id)).status, (await see(idle.id)).status]).toEqual(['playing', 'finished']);
  rebuild.resolve();
  expect((await moved).shownTo(one.id, 0).last.round).toBe(21);
});

/** A promise of a move's player, as for a move that waits behind other frames, and the way to end that wait. */
function waiting(player) {
  const wait = {};
  wait.player = new Promise((resolve, reject) => {
    wait.end = () => resolve(player);
    wait.refuse = () => reject(new Refusal('unauthorized', 'refused'));
  });
  return wait;
}

test('more held matches than a page do not hide the deadlines behind them', async () => {
  const { matches, move, player, see, pass } = await countedBackend(':memory:', { matchLimit: Infinity });
  const one = await player();
  const made = await times(1200, () => matches.create(one, { bot: 'random', moveSeconds: 1 }));
  const wait = waiting(one);
  const moves = made.slice(0, 1100).map(({ id }) => move(wait.player, id, 1, 'rock'));
  await pass(1);
  const statuses = await times(1200, async (at) => (await see(made[at].id)).status);
  expect(statuses).toEqual([...Array(1100).fill('playing'), ...Array(100).fill('finished')]);
  wait.end();
  await Promise.all(moves);
});

test('a move that is read just after a short pause holds the deadline that fell in it', async () => {
  const { move, pair, see, clock, pass } = await countedBackend(':memory:');
  const { a, id } = await pair({ moveSeconds: 1 });
  const [inTime, late] = [waiting(a), waiting(a)];
  clock.time += 1400;
  const first = move(inTime.player, id, 1, 'rock');
  await pass(2);
  expect((await see(id)).status).toBe('playing');

  // One that comes after the node has reported on the deadline buys no time.
  const second = move(late.player, id, 1, 'rock');
  inTime.refuse();
  await expect(first).rejects.toThrow('refused');
  await pass(1);
  late.end();
  await expect(second).rejects.toMatchObject({ code: 'match-over' });
});

test('a move that came in time goes on holding its deadline, even if a late copy has failed first', async () => {
  const { move, pair, see, hooks, pass } = await countedBackend(':memory:');
  const { a, id } = await pair({ moveSeconds: 1 });
  const wait = waiting(a);
  const inTime = move(wait.player, id, 1, 'rock');
  await pass(3);
  hooks.write = ([[{ kind }]]) => kind === 'swapMatchData' && Promise.reject(new Error('disk'));
  await expect(move(a, id, 1, 'rock')).rejects.toThrow('database');
  wait.end();
  await expect(inTime).rejects.toThrow('database');
  await pass(2);
  expect((await see(id)).status).toBe('playing');
});
