import { expect, test } from 'vitest';
import { countedBackend } from '../../../test/support/stores.ts';
import { Directory } from './directory.ts';

/** Another node's cache of a player who has just signed up. */
async function otherNode() {
  const { backend, store, clock, count } = await countedBackend(':memory:');
  const time = { now: () => clock.time, elapsed: () => clock.time };
  const directory = new Directory({ players: store.players, peers: {} }, time);
  const { id, token } = await backend.players.signUp('first');
  const player = await directory.identify(token);
  await directory.confirm(player);
  return { directory, player, clock, count, update: (changes) => backend.players.update(id, changes) };
}

test('a read that ends late does not undo a ban', async () => {
  const { directory, player, update, clock } = await otherNode();
  const rows = [await directory.read(player.id)];
  for (const changes of [{ name: 'second' }, { banned: true }]) {
    await update(changes);
    clock.time++;
    rows.push(await directory.read(player.id));
  }
  for (const row of rows.toReversed()) directory.learn(row);
  expect(directory.objection(player)?.code).toBe('banned');
});

test('the cache is believed for under 2.5 seconds, and one query renews it', async () => {
  const { directory, player, update, clock, count } = await otherNode();
  await update({ signOut: true });
  clock.time += 2499;
  expect(directory.isUpToDate(player)).toBe(true);
  clock.time += 1;
  expect(directory.isUpToDate(player)).toBe(false);
  expect((await count(() => directory.confirm(player))).queries).toBe(1);
  expect([directory.isUpToDate(player), directory.objection(player)?.code]).toEqual([true, 'unauthorized']);
});

test('a change is found though it was committed seconds after the time that it carries', async () => {
  const { directory, player, update, clock } = await otherNode();
  clock.time += 9000;
  await directory.readChanges();
  clock.time -= 9000;
  await update({ name: 'second' });
  await directory.readChanges();
  expect(directory.cachedIdentity(player.id).name).toBe('second');
});

test('after a failover no token is believed until it has been read again', async () => {
  const { directory, player } = await otherNode();
  directory.forgetAll();
  await directory.read(player.id);
  expect(directory.isUpToDate(player)).toBe(false);
  await directory.confirm(player);
  expect([directory.isUpToDate(player), directory.objection(player)]).toEqual([true, undefined]);
});

test('a token that has been checked still hears of a ban once its player has been dropped and read again', async () => {
  const { directory, player, update } = await otherNode();
  expect(directory.objection(player)).toBeUndefined();
  directory.forgetAll();
  await update({ banned: true });
  await directory.read(player.id);
  expect(directory.objection(player)?.code).toBe('banned');
});
