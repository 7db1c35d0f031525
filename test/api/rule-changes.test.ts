// What becomes of queues, requests and stored rule sets when a rule set is replaced or removed.
import { describe, expect, test } from 'vitest';
import {
  ADMIN_KEY,
  backend,
  onReadyStores,
  playRound,
  readyPostgres,
  refused,
  select,
  tools,
} from '../support/backend.ts';
import { numbered, randomGame } from '../support/games.ts';
import { times } from '../support/stores.ts';

/** Each has one gesture of its own, which beats the classic three. */
const withTrump = (trump) => ({ extends: 'classic', beats: { [trump]: ['rock', 'paper', 'scissors'] } });
const MINE = { rules: 'mine' };
const CHANGES = {
  replaced: ({ admin }) => admin.publishRules('mine', withTrump('laser')),
  removed: ({ admin }) => admin.removeRules('mine'),
};

async function start(db, options) {
  const server = await backend(db, { adminKey: ADMIN_KEY, ...options });
  await server.admin.publishRules('mine', withTrump('bomb'));
  return server;
}

/** The last gesture of each stored rule set of this name. */
async function storedAs(name, db) {
  const rows = await select(db, `select data from rule_sets where data like '{"name":"${name}",%'`);
  return rows.map(({ data }) => JSON.parse(data).gestures.at(-1)).sort();
}

onReadyStores((database) => {
  test.each(Object.keys(CHANGES))('once it is %s, its places in queues go, and offers stay', async (change) => {
    const server = await start(await database());
    const [player, friend] = await times(2, () => server.player());
    const waiting = [
      await player.quickMatch(MINE),
      await player.quickMatch({ ...MINE, pool: 'label' }),
      await player.quickMatch({ ...MINE, firstTo: 1 }),
      await player.quickMatch(),
      await player.createMatch(MINE),
      await player.createMatch({ ...MINE, opponent: friend.id }),
    ];
    await CHANGES[change](server);
    await server.pass(1);
    const { items } = await server.admin.listMatches();
    const fates = waiting.map(({ id }) => items.find((match) => match.id === id).cancelled);
    expect(fates).toEqual(['withdrawn', 'withdrawn', 'withdrawn', null, null, null]);
    await friend.accept(waiting[5].id);
    expect((await friend.move(waiting[5].id, 1, 'bomb')).you.gesture).toBe('bomb');
  });

  test('a stored rule set goes once it is neither offered nor named by a match that is kept', async () => {
    const db = await database();
    const server = await start(db, { keepDays: 1 });
    const game = await server.pair({ ...MINE, firstTo: 1 });
    for (const trump of ['laser', 'magnet']) await server.admin.publishRules('mine', withTrump(trump));
    await server.pass(2);
    expect(await storedAs('mine', db)).toEqual(['bomb', 'magnet']);

    await server.admin.removeRules('mine');
    await playRound(game, 1, 'bomb', 'rock');
    await server.pass(2);
    expect(await storedAs('mine', db)).toEqual(['bomb']);
    await server.stop().then(() => server.start());
    expect((await server.watcher.matchRules(game.id)).gestures).toContain('bomb');

    server.jump(86_400);
    await expect.poll(() => server.pass(1).then(() => storedAs('mine', db))).toEqual([]);
    await server.admin.publishRules('mine', withTrump('bomb'));
    expect((await playRound(await server.pair(MINE), 1, 'bomb', 'rock')).last.winner).toBe(1);
    expect(await storedAs('mine', db)).toEqual(['bomb']);
  });

  test('so does a rule file that the server is no longer started with', async () => {
    const db = await database();
    const file = randomGame(numbered(3), 1);
    const server = await backend(db, { rules: [file] });
    await server.pass(2);
    expect(await storedAs(file.name, db)).toHaveLength(1);
    await server.stop().then(() => server.start({ rules: [] }));
    await server.pass(2);
    expect(await storedAs(file.name, db)).toEqual([]);
  });
});

test('a place in a declared pool is withdrawn too, and its next match has the new rules', async () => {
  const server = await start(':memory:');
  await server.admin.putPool('club', MINE);
  const [a, b] = await times(2, async (at) =>
    server.as(await server.admin.signIn({ account: `${at}`, name: 'someone' })),
  );
  const stale = await a.quickMatch({ pool: 'club' });
  await CHANGES.replaced(server);
  await server.pass(1);
  expect((await server.admin.listMatches()).items).toMatchObject([{ id: stale.id, cancelled: 'withdrawn' }]);
  const [{ id }] = await Promise.all([a, b].map((player) => player.quickMatch({ pool: 'club' })));
  expect((await a.move(id, 1, 'laser')).you.gesture).toBe('laser');
});

test('a newcomer is never paired under rules that have just been replaced, nor is a place kept by asking again', async () => {
  const server = await start(':memory:');
  const [first, second, third] = await times(3, () => server.player());
  const [stale, own] = [await first.quickMatch(MINE), await third.quickMatch({ ...MINE, firstTo: 1 })];
  await CHANGES.replaced(server);
  const { id, status } = await second.quickMatch(MINE);
  expect([status, id === stale.id]).toEqual(['waiting', false]);
  expect((await third.quickMatch({ ...MINE, firstTo: 1 })).id).not.toBe(own.id);
  await first.quickMatch(MINE);
  expect((await first.move(id, 1, 'laser')).you.gesture).toBe('laser');
});

test.each(Object.keys(CHANGES))('a repeat of a request gives its match after the rule set is %s', async (change) => {
  const server = await start(':memory:');
  const [player, friend] = await times(2, () => server.player());
  const requests = [
    () => player.createMatch({ ...MINE, requestId: 'invite' }),
    () => player.createMatch({ rules: 'Mine', requestId: 'bot', bot: 'random' }),
    () => player.createMatch({ ...MINE, requestId: 'challenge', opponent: friend.id }),
    () => player.createMatch({ ...MINE, requestId: 'group', pick: 'loser' }),
    () => server.admin.createMatch({ ...MINE, requestId: 'studio', players: [player.id, friend.id] }),
  ];
  const ids = () => Promise.all(requests.map(async (send) => (await send()).id));
  const made = await ids();
  await CHANGES[change](server);
  await server.pass(2);
  expect(await ids()).toEqual(made);
  const another = player.createMatch({ ...MINE, requestId: 'another' });
  expect(await refused(another)).toBe(change === 'removed' ? 'unknown-rules' : 'accepted');
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  test('no match is stored without its rules, while one node replaces them and the other is behind', async () => {
    const db = await readyPostgres();
    const one = await start(db, { limits: false });
    const two = await backend(db, { limits: false });
    const player = await two.player();
    const made = [];
    for (const trump of numbered(8)) {
      await one.admin.publishRules('mine', withTrump(trump));
      await two.sweep();
      await one.admin.removeRules('mine');
      const [match] = await Promise.all([player.createMatch(MINE).catch(() => null), one.sweep()]);
      await one.sweep();
      if (match) made.push([match.id, trump]);
    }
    await one.stop().then(() => one.start());
    for (const [id, trump] of made) expect((await one.watcher.matchRules(id)).gestures).toContain(trump);
    expect(made.length).toBeGreaterThan(0);
  });

  test("one node leaves another's rule file stored, and its places in the queue", async () => {
    const db = await readyPostgres();
    const file = randomGame(numbered(3), 1);
    const [withFile, without] = [await backend(db, { rules: [file] }), await backend(db)];
    await without.pass(2);
    expect(await storedAs(file.name, db)).toHaveLength(1);
    const player = await withFile.player();
    const { id } = await player.quickMatch({ rules: file.name });
    await without.pass(2);
    expect(await refused((await without.player()).quickMatch({ rules: file.name }))).toBe('unknown-rules');
    expect((await without.as(player).match(id)).status).toBe('waiting');
  });

  test('a newcomer on the other node is not paired under rules that were replaced a moment ago', async () => {
    const db = await readyPostgres();
    const [one, two] = [await start(db), await backend(db)];
    const [waiting, newcomer] = await times(2, () => two.player());
    for (const trump of numbered(3)) {
      const stale = await waiting.quickMatch(MINE);
      await one.admin.publishRules('mine', withTrump(trump));
      const { id } = await newcomer.quickMatch(MINE);
      expect([id === stale.id, (await newcomer.matchRules(id)).gestures.at(-1)]).toEqual([false, trump]);
      await newcomer.cancel(id);
    }
  });
});
