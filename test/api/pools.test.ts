import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  ADMIN_KEY,
  backend,
  onReadyStores,
  playRound,
  readyPostgres,
  refused,
  sqlite,
  tools,
} from '../support/backend.ts';
import { countedBackend, times } from '../support/stores.ts';

const START = Date.UTC(2030, 0, 1);
const after = (seconds) => new Date(START + seconds * 1000).toISOString();
const WEEK = { pool: 'week 1' };

async function start(db, options) {
  const server = await backend(db, { adminKey: ADMIN_KEY, ...options });
  async function member(account) {
    const signedIn = await server.admin.signIn({ account, name: account });
    return Object.assign(server.as(signedIn), { id: signedIn.id });
  }
  async function pooled(first, second) {
    const [a, b] = [await member(first), await member(second)];
    await a.quickMatch(WEEK);
    return { a, b, id: (await b.quickMatch(WEEK)).id };
  }
  const statusOfWeek = async () => (await server.watcher.pool('week 1')).status;
  return { ...server, member, pooled, statusOfWeek };
}

onReadyStores((database) => {
  test("a declared pool's queue is rated in that pool alone, for players with accounts", async () => {
    const server = await start(await database());
    const { admin, watcher } = server;
    expect(await refused(watcher.pool('week 1'))).toBe('not-found');
    const pool = await admin.putPool('week 1', { rules: 'Well', firstTo: 1 });
    expect(pool).toEqual({
      name: 'week 1',
      rules: 'well',
      firstTo: 1,
      rounds: null,
      moveSeconds: 30,
      endsAt: null,
      status: 'open',
    });
    expect(await watcher.pool('week 1')).toEqual(pool);

    const match = await server.pooled('amber', 'blue');
    for (const wrong of [{ rules: 'classic' }, { firstTo: 2 }, { rounds: 1 }, { moveSeconds: 31 }])
      expect(await refused(match.a.quickMatch({ ...WEEK, ...wrong }))).toBe('invalid-request');
    expect(await refused((await server.player()).quickMatch(WEEK))).toBe('forbidden');
    expect(await playRound(match, 1, 'well', 'rock')).toMatchObject({
      rated: true,
      rules: 'well',
      result: { winner: 1 },
    });

    expect((await admin.leaderboard(WEEK)).items).toMatchObject([{ account: 'amber', rank: 1 }, { account: 'blue' }]);
    expect(JSON.stringify(await watcher.leaderboard('well', WEEK))).not.toContain('account');
    expect((await watcher.leaderboard('well')).items).toEqual([]);
    expect((await match.a.quickMatch({ pool: 'undeclared' })).rated).toBe(false);
  });

  test('whoever waits under the label, or under old settings, is withdrawn and never paired', async () => {
    const server = await start(await database());
    const [guest, member] = [await server.player(), await server.member('amber')];
    const early = await guest.quickMatch(WEEK);
    await server.admin.putPool('week 1', { endsAt: after(1000) });
    expect((await guest.match(early.id)).cancelled).toBe('withdrawn');

    const waiting = await member.quickMatch(WEEK);
    await server.admin.putPool('week 1', { endsAt: after(2000) });
    expect(await member.quickMatch(WEEK)).toMatchObject({ id: waiting.id, status: 'waiting' });
    const changed = await server.admin.putPool('week 1', { rounds: 3 });
    expect(changed).toMatchObject({ firstTo: null, rounds: 3, endsAt: after(2000) });
    expect((await server.admin.listMatches({ status: ['waiting'] })).items).toEqual([]);

    const playing = await server.pooled('blue', 'coral');
    expect((await server.admin.putPool('week 1', { firstTo: 5, endsAt: null })).endsAt).toBeNull();
    for (const asked of [{}, { rounds: 3 }, { firstTo: 5 }]) {
      expect(await playing.a.quickMatch({ ...WEEK, ...asked })).toMatchObject({ id: playing.id, rounds: 3 });
    }
  });

  test('a season ends: the queue closes, matches go on unrated, and the pool is final after a restart too', async () => {
    const server = await start(await database());
    const { admin } = server;
    await admin.putPool('week 1', { firstTo: 1, endsAt: after(10) });
    await playRound(await server.pooled('amber', 'blue'), 1, 'rock', 'scissors');
    const late = await server.pooled('blue', 'amber');
    const waiter = await server.member('coral');
    const place = await waiter.quickMatch(WEEK);
    const leaders = await admin.leaderboard(WEEK);

    server.jump(10);
    expect(await server.statusOfWeek()).not.toBe('open');
    const arrange = (rated) => admin.createMatch({ players: [late.a.id, late.b.id], ...WEEK, rated });
    for (const request of [waiter.quickMatch(WEEK), arrange(true), admin.putPool('week 1', { endsAt: after(99) })].map(
      refused,
    ))
      expect(await request).toBe('pool-closed');
    expect(await refused(arrange(false))).toBe('accepted');
    expect((await late.a.quickMatch(WEEK)).id).toBe(late.id);

    await server.stop().then(() => server.start());
    await server.sweep();
    expect([await server.statusOfWeek(), (await waiter.match(place.id)).cancelled]).toEqual(['final', 'withdrawn']);
    expect((await playRound(late, 1, 'rock', 'scissors')).seats[0].ratingChange).toBeNull();
    expect(await admin.leaderboard(WEEK)).toEqual(leaders);
    expect((await late.a.me()).wins).toBe(1);
  });

  test('a voided match changes no record or rating, and is in the results if it had started', async () => {
    const server = await start(await database());
    const { admin } = server;
    await admin.putPool('week 1');
    const match = await server.pooled('amber', 'blue');
    await playRound(match, 1, 'rock', 'rock');
    await match.a.move(match.id, 2, 'scissors');
    const invite = await match.a.createMatch();
    for (const id of [match.id, match.id, invite.id]) {
      expect(await admin.cancelMatch(id)).toMatchObject({
        cancelled: 'voided',
        result: { winner: null, by: 'cancellation' },
      });
    }
    const { items } = await admin.results();
    expect([items.map(({ id }) => id), JSON.stringify(items).includes('scissors')]).toEqual([[match.id], false]);
    expect(await match.a.me()).toMatchObject({ wins: 0, losses: 0, draws: 0, poolRatings: [] });
    expect((await match.b.listMatches()).items).toMatchObject([{ id: match.id }]);

    const other = await server.pair();
    await other.a.resign(other.id);
    expect([await refused(admin.cancelMatch(other.id)), await refused(admin.cancelMatch('nothing'))]).toEqual([
      'match-over',
      'not-found',
    ]);
  });

  test('a rule set cannot be removed while an open pool uses it', async () => {
    const server = await start(await database());
    await server.admin.publishRules('mine', { extends: 'classic' });
    await server.admin.putPool('week 1', { rules: 'mine', endsAt: after(5) });
    expect(await refused(server.admin.removeRules('mine'))).toBe('invalid-request');
    await server.pass(5);
    await server.admin.removeRules('mine');
    expect((await server.admin.leaderboard(WEEK)).items).toEqual([]);
  });
});

test('a season is final after a sweep, even one that overlaps another', async () => {
  const { backend, clock, hooks } = await countedBackend(':memory:');
  // As on PostgreSQL, other work goes on during a commit.
  hooks.write = () => new Promise(setImmediate);
  await backend.pools.put('week 1', { endsAt: after(10) });
  clock.time += 10_000;
  const statuses = await times(2, async () => {
    await backend.upkeep.runNow();
    return (await backend.pools.read('week 1')).status;
  });
  expect(statuses).toEqual(['final', 'final']);
});

test('wrong settings and names are refused', async () => {
  const { admin, raw } = await start(await sqlite());
  await admin.putPool('x');
  for (const wrong of [{ rules: 'well' }, { endsAt: after(0) }, { endsAt: 'soon' }, { firstTo: 1, rounds: 1 }])
    expect(await refused(admin.putPool('x', wrong))).toBe('invalid-request');
  expect(await refused(admin.putPool('y', { rules: 'nothing' }))).toBe('unknown-rules');
  for (const name of ['a%2Fb', '...', 'x'.repeat(65), '%00'])
    expect((await raw('PUT', `/v1/admin/pools/${name}`, { token: ADMIN_KEY })).status).toBe(400);
  expect((await raw('GET', '/v1/pools/%00')).status).toBe(404);
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  test("a pool is not final while a match's row is locked, and a node whose clock is behind then rates nothing", async () => {
    const db = await readyPostgres();
    const [ahead, behind] = [await start(db), await start(db)];
    await ahead.admin.putPool('week 1', { firstTo: 1, endsAt: after(10) });
    const match = await behind.pooled('amber', 'blue');
    const holder = new pg.Client(db);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`begin; select from matches where id = '${match.id}' for update`);

    ahead.jump(11);
    await ahead.sweep();
    expect(await behind.statusOfWeek()).toBe('closing');
    await holder.query('rollback');
    await expect.poll(behind.statusOfWeek, { timeout: 20_000 }).toBe('final');
    expect((await playRound(match, 1, 'rock', 'paper')).result.winner).toBe(2);
    expect((await ahead.admin.leaderboard(WEEK)).items).toEqual([]);
  });
});
