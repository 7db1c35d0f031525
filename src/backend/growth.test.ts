import { expect, test } from 'vitest';
import { onBothStores } from '../../test/support/backend.ts';
import { fillWithFormat1 } from '../../test/support/history.js';
import { countedBackend } from '../../test/support/stores.ts';

const rowsIn = (node) =>
  node['Actual Loops'] * (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) +
  (node.Plans ?? []).reduce((sum, child) => sum + rowsIn(child), 0);

/** Gives a running count of the database's own work: SQLite's steps, or the rows that PostgreSQL's plans visit. */
function meter(driver, hooks) {
  if (driver.dialect.each === 'json_each') {
    // Those with a "?" are the ones that stay prepared.
    const sql = 'select sum(nstep) as steps from sqlite_stmt where instr(sql, char(63))';
    return async () => (await driver.query(sql))[0].steps;
  }
  let rows = 0;
  hooks.query = async (sql, ...values) => {
    const [answer] = await driver.query(`explain (analyze, format json) ${sql}`, ...values);
    rows += rowsIn(answer['QUERY PLAN'][0].Plan);
  };
  return async () => rows;
}

async function workOfEachRequest(db, more) {
  const { players, matches: ids } = await fillWithFormat1(db, more);
  const { backend, matches, driver, hooks, pass } = await countedBackend(db);
  const { a, b, idle } = players;
  await driver.query('delete from ratings where player_id = $1', a.id);
  const page = { limit: 10 };
  const nearEnd = { limit: Math.floor(0.9 * more) };
  const late = {
    leaders: { ...page, cursor: (await backend.leaderboard('classic', nearEnd)).next },
    matches: { ...page, cursor: (await matches.list(a.id, ['finished'], { limit: nearEnd.limit / 10 })).next },
  };
  const requests = {
    token: () => backend.players.identify(idle.token),
    // A rank is counted, up to 10,000, so it is left out of this.
    profile: () => backend.players.profile(a.id),
    unfinished: () => matches.list(a.id, ['waiting', 'playing'], page),
    waiting: () => matches.list(a.id, ['waiting'], page),
    all: () => matches.list(a.id, ['waiting', 'playing', 'finished'], page),
    oldMatches: () => matches.list(a.id, ['finished'], late.matches),
    leaders: () => backend.leaderboard('classic', page),
    lastLeaders: () => backend.leaderboard('classic', late.leaders),
    rounds: () => matches.rounds(undefined, ids.bundled, page),
    hello: () => backend.watchers.follow(a.id, { show() {} }),
    challenges: () => matches.challenges(a.id, page),
    challenge: () => matches.create(a.id, { opponent: b.id, requestId: 'once' }),
    code: () => matches.invited('WRONG'),
    invite: () => matches.create(a.id, {}),
    quick: () => matches.quick(b.id, {}),
    move: () => matches.move(a.id, ids.pending, 21, 'rock'),
    ratedFinish: () => matches.act('resign', a.id, ids.ratedInPlay),
    studioMatches: () => backend.studio.list(undefined, ['waiting', 'playing', 'finished'], page),
    studioWaiting: () => backend.studio.list(undefined, ['waiting'], page),
    results: () => backend.studio.results(page),
    signIn: () => backend.players.signIn({ account: 'new', name: 'new' }),
    erase: () => backend.players.update(a.id, { erase: true }, true),
    metrics: () => backend.countUnfinished(),
    sweep: () => pass(1),
  };
  const work = meter(driver, hooks);
  const counts = {};
  for (const [name, request] of Object.entries(requests)) {
    const before = await work();
    await request();
    counts[name] = (await work()) - before;
  }
  return counts;
}

onBothStores((database) => {
  test('no request reads more of a database, or a history, that is twenty times as large', async () => {
    const [small, large] = [
      await workOfEachRequest(await database(), 1000),
      await workOfEachRequest(await database(), 20_000),
    ];
    expect(small.profile).toBeGreaterThan(0);
    expect(Object.keys(large).filter((name) => large[name] > 1.2 * small[name] + 20)).toEqual([]);
  });
});
