import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { refused, tools } from '../../../test/support/databases.ts';
import { onReadyStores, readyPostgres } from '../../../test/support/ready-databases.ts';
import { countedBackend, times } from '../../../test/support/stores.ts';
import { Directory } from '../players/directory.ts';
import { Catalog } from '../rules/catalog.ts';
import { Ledger } from './ledger.ts';

/** A few commits and round trips, where one for each request would make hundreds. */
function expectShared({ commits, queries }) {
  expect(commits).toBeLessThanOrEqual(2);
  expect(queries).toBeLessThanOrEqual(8);
}

/** Rated matches that all seat one player, each a move from its end. */
async function ratedMatches(node, count) {
  const [player, ...opponents] = await times(count + 1, node.player);
  const ids = await times(count, async (at) => {
    const settings = { players: [player.id, opponents[at].id], pool: 'club', rated: true, firstTo: 1 };
    const { id } = await node.backend.studio.arrange(settings);
    await node.move(opponents[at], id, 1, 'scissors');
    return id;
  });
  return { player, ids, rating: async () => (await node.backend.players.profile(player.id)).poolRatings[0] };
}

onReadyStores((database) => {
  const start = async (options) => countedBackend(await database(), options);

  test('a crowd shares its commits and its round trips, whatever it asks', async () => {
    const db = await database();
    const { backend, matches, move, count } = await countedBackend(db);
    const crowd = async (size, task) => {
      let answers = [];
      expectShared(await count(async () => (answers = await times(size, task))));
      return answers;
    };
    const signedUp = await crowd(400, () => backend.players.signUp('someone'));
    const players = signedUp.map(({ token }) => backend.tokens.cachedToken(token));
    const invites = await crowd(400, (at) => matches.create(players[at % 10], {}));
    await crowd(400, (at) => matches.idWithInvite(invites[at].shownTo(players[at % 10].id, 0).you.invite));
    await crowd(300, (at) => matches.join(players[at + 10], invites[at].id));
    await crowd(300, (at) => move(players[at + 10], invites[at].id, 1, 'rock'));
    await crowd(100, (at) => matches.act('resign', players[at + 10], invites[at].id));
    await crowd(100, (at) => matches.rematch(players[at + 10], invites[at].id));
    const queued = await crowd(101, (at) => matches.quick(players[at], {}));
    expect(new Set(queued.map(({ id }) => id)).size).toBe(51);
    await backend.close();

    const restarted = await countedBackend(db);
    const hello = async (at) =>
      restarted.matches.read(await restarted.backend.tokens.identify(signedUp[at].token), invites[at].id);
    expectShared(await restarted.count(() => times(400, hello)));
  });

  test('deadlines that fall together are enforced together', async () => {
    const node = await start();
    const games = await times(300, () => node.pair({ moveSeconds: 3 }));
    await node.pass(2);
    const { commits, queries } = await node.count(() => node.pass(1));
    // Besides the two heartbeats and the other upkeep.
    expectShared({ commits: commits - 2, queries: queries - 5 });
    expect(new Set(await times(300, async (at) => (await node.see(games[at].id)).result?.by))).toEqual(
      new Set(['abandonment']),
    );
  });

  test('nobody hears of a change before its commit, or of one whose commit failed', async () => {
    const { backend, matches, move, hooks, pair, see } = await start();
    const { a, id } = await pair();
    const heard = [];
    backend.live.watch(id, { show: ({ version }) => heard.push(version) });
    hooks.write = async () => {
      await new Promise(setImmediate);
      throw new Error('disk');
    };
    await expect(Promise.any([move(a, id, 1, 'rock'), matches.act('resign', a, id)])).rejects.toThrow();
    expect(heard.filter((version) => version > 2)).toEqual([]);
    expect((await see(id)).status).toBe('playing');
  });

  test('a conflict that never ends is given up, and holds up no other match', async () => {
    const { store, move, hooks, pair, clock } = await start();
    const [stuck, free] = await times(2, () => pair());
    hooks.write = () => store.driver.query('update matches set stamp = stamp + 7777 where id = $1', stuck.id);
    const sources = {
      store,
      catalog: new Catalog(store, []),
      directory: new Directory(store, {}),
      now: () => clock.time,
    };
    const resign = new Ledger(sources).submit(
      { type: 'resign', match: stuck.id, player: stuck.a.id },
      { mostTries: 5 },
    );
    expect((await move(free.a, free.id, 1, 'rock')).version).toBe(3);
    expect(await refused(resign)).toBe('unavailable');
  });

  test('commands that hang on one another are all carried out, in the order of their arrival', async () => {
    const { matches, pair, see, backend } = await start();
    const [one, two] = await times(2, () => pair());
    const [, offer, , second] = await Promise.all([
      matches.act('resign', one.a, one.id),
      matches.act('resign', two.a, two.id).then(() => matches.rematch(two.a, two.id)),
      matches.quick(one.a, {}),
      matches.quick(one.a, { rules: 'well' }),
      matches.quick(one.b, { rounds: 3 }),
      matches.quick(one.b, { rules: 'well' }),
    ]);
    expect([(await see(two.id)).rematch.id, (await see(second.id)).status]).toEqual([offer.id, 'playing']);
    expect((await backend.players.profile(one.b.id)).wins).toBe(1);
  });

  test("a sign-out deletes all of a player's tokens, however many pages they fill", async () => {
    const { backend, driver } = await start();
    const [{ id }] = await times(501, () => backend.players.signIn({ account: 'busy', name: 'busy' }));
    await backend.players.update(id, { signOut: true });
    expect(await driver.query('select hash from throwdown_tokens')).toEqual([]);
  });

  test('a ban that shares its batch with a first rated finish hides that rating too', async () => {
    const node = await start();
    const { player, ids } = await ratedMatches(node, 1);
    await Promise.all([node.move(player, ids[0], 1, 'rock'), node.backend.players.update(player.id, { banned: true })]);
    const { items } = await node.backend.ruleSets.leaderboard('classic', { pool: 'club', limit: 10 });
    expect(items.map(({ id }) => id === player.id)).toEqual([false]);
  });

  test("one player's rated matches that end in one batch are rated one after another", async () => {
    const node = await start();
    const { player, ids, rating } = await ratedMatches(node, 2);
    const { commits } = await node.count(() => times(2, (at) => node.move(player, ids[at], 1, 'rock')));
    expect([commits, await rating()]).toMatchObject([1, { matches: 2, rating: expect.closeTo(1750.5, 0) }]);
  });
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  test("matches that end together contend for one player's rating, and both count", async () => {
    const db = await readyPostgres();
    const nodes = [await countedBackend(db), await countedBackend(db)];
    const { player, ids, rating } = await ratedMatches(nodes[0], 2);
    // Neither writes until both have decided, so both have read the same rating.
    const arrived = [];
    for (const { hooks } of nodes) {
      hooks.write = () => new Promise((go) => arrived.push(go) >= 2 && arrived.map((go) => go()));
    }
    await times(2, (at) => nodes[at].move(player, ids[at], 1, 'rock'));
    expect(arrived.length).toBeGreaterThan(2);
    expect(await rating()).toMatchObject({ matches: 2, rating: expect.closeTo(1750.5, 0) });
  });

  test('a player who is paired on one node takes no second seat on another', async () => {
    const db = await readyPostgres();
    const [one, two] = [await countedBackend(db), await countedBackend(db)];
    const [player, other] = await times(2, one.player);
    let paired = null;
    two.hooks.write = async () => {
      paired ??= await one.matches.quick(other, {}).then(() => one.matches.quick(player, {}));
    };
    expect((await two.matches.quick(player, {})).id).toBe(paired.id);
  });

  test('a refusal is never given from the cache', async () => {
    const db = await readyPostgres();
    const [one, two] = [await countedBackend(db), await countedBackend(db)];
    const { a, b, id } = await one.pair();
    await times(2, (at) => two.move([a, b][at], id, 1, 'rock'));
    expect((await one.move(a, id, 2, 'paper')).version).toBe(5);
  });

  test("a finish whose player's totals are locked waits alone too", async () => {
    const db = await readyPostgres();
    const node = await countedBackend(db);
    const [{ a, id }, free] = await times(2, () => node.pair());
    const holder = new pg.Client(db);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`begin; insert into throwdown_totals values ('${a.id}', 0, 0, 0)`);
    const held = node.matches.act('resign', a, id);
    expect((await node.move(free.a, free.id, 1, 'rock')).version).toBe(3);
    await holder.query('commit');
    expect([(await held).status, node.store.failures]).toEqual(['finished', 0]);
  });

  test('a node that stops cleanly just after an outage leaves word of it', async () => {
    const db = await readyPostgres();
    const paused = await countedBackend(db);
    const other = await countedBackend(db, { now: () => paused.clock.time });
    const { b, id } = await other.pair({ moveSeconds: 5 });
    await other.move(b, id, 1, 'rock');
    const pass = async (seconds) => {
      for (let left = seconds; left > 0; left--) {
        paused.clock.time += 1000;
        await other.backend.upkeep.runNow();
      }
    };
    paused.hooks.write = () => Promise.reject(new Error('cut off'));
    for (const _ of [1, 2]) await expect(paused.backend.upkeep.runNow()).rejects.toThrow('database');
    await pass(8);
    paused.hooks.write = () => {};
    await paused.backend.close();
    await pass(1);
    expect(await other.see(id)).toMatchObject({ status: 'playing', version: 4 });
    await pass(5);
    expect((await other.see(id)).result.by).toBe('timeout');
  });

  test('watchers of a lone node hear of a commit that was reported as failed', async () => {
    const { backend, matches, hooks, driver, pair } = await countedBackend(await readyPostgres());
    const { a, id } = await pair();
    const heard = [];
    backend.live.watch(id, { show: ({ status }) => heard.push(status) });
    await matches.read(a, id);
    vi.useFakeTimers({
      toFake: ['setInterval', 'clearInterval', 'setTimeout', 'clearTimeout'],
      shouldAdvanceTime: true,
    });
    onTestFinished(() => vi.useRealTimers());
    backend.upkeep.start(() => {});
    await vi.advanceTimersByTimeAsync(600);
    await matches.read(a, id);
    hooks.write = (changes) =>
      changes[0][0].kind === 'swapMatch' && driver.write(changes).then(() => Promise.reject(new Error()));
    await expect(matches.act('resign', a, id)).rejects.toThrow('database');
    vi.advanceTimersByTime(3000);
    await expect.poll(() => heard.at(-1)).toBe('finished');
  });

  test('a match whose row is locked waits alone, and its move still counts', async () => {
    const db = await readyPostgres();
    const node = await countedBackend(db);
    const [locked, free] = await times(2, () => node.pair({ moveSeconds: 2 }));
    const holder = new pg.Client(db);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`begin; select from matches where id = '${locked.id}' for update`);
    const held = node.move(locked.a, locked.id, 1, 'rock');
    await node.move(free.a, free.id, 1, 'rock');
    await node.pass(2);
    expect([(await node.see(locked.id)).version, (await node.see(free.id)).result.by]).toEqual([2, 'timeout']);
    await holder.query('commit');
    expect((await held).version).toBe(3);
    await node.pass(1);
    expect((await node.see(locked.id)).result).toEqual({ winner: 1, loser: null, by: 'timeout' });
  });
});

test.each([
  ['that is alone reads a match in play from memory', false, 0],
  ['that shares its database reads a match from there', true, 1],
])('a node %s', async (_, isShared, expected) => {
  const { pair, see, count } = await countedBackend(':memory:', {}, { isShared });
  const { id } = await pair();
  expect((await count(() => see(id))).queries).toBe(expected);
});

test('a node that is alone shows a move whose commit was reported as failed, but has landed', async () => {
  const { pair, move, see, hooks, driver } = await countedBackend(':memory:');
  const { a, id } = await pair();
  hooks.write = async (changes) => {
    hooks.write = () => Promise.reject(new Error('disk'));
    await driver.write(changes);
    throw new Error('disk');
  };
  await expect(move(a, id, 1, 'rock')).rejects.toThrow('database');
  expect((await see(id, a)).you.gesture).toBe('rock');
  hooks.write = () => {};
});
