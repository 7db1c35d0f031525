import { expect, test } from 'vitest';
import { onBothStores } from '../support/databases.ts';
import { addLeaders, fillWithCrowd } from '../support/history.js';
import { countedBackend } from '../support/stores.ts';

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

async function workOfEachRequest(db, more, leaders) {
  const { players, matches: ids } = await fillWithCrowd(db, more);
  await addLeaders(db, leaders);
  const { backend, matches, move, driver, hooks, pass } = await countedBackend(db);
  const [a, b] = await Promise.all([players.a, players.b].map(({ token }) => backend.tokens.identify(token)));
  const { idle } = players;
  const page = { limit: 10 };
  const nearEnd = { limit: Math.floor(0.9 * more) };
  const late = {
    leaders: { ...page, cursor: (await backend.ruleSets.leaderboard('classic', nearEnd)).next },
    matches: { ...page, cursor: (await matches.list(a, ['finished'], { limit: nearEnd.limit / 10 })).next },
  };
  const requests = {
    token: () => backend.tokens.identify(idle.token),
    unratedProfile: () => backend.players.profile(idle.id),
    ratedProfile: () => backend.players.profile(a.id),
    statistics: () => backend.players.statistics(a.id),
    headToHead: () => backend.players.statistics(a.id, b.id),
    unfinished: () => matches.list(a, ['waiting', 'playing'], page),
    waiting: () => matches.list(a, ['waiting'], page),
    all: () => matches.list(a, ['waiting', 'playing', 'finished'], page),
    oldMatches: () => matches.list(a, ['finished'], late.matches),
    leaders: () => backend.ruleSets.leaderboard('classic', page),
    lastLeaders: () => backend.ruleSets.leaderboard('classic', late.leaders),
    rounds: () => matches.rounds(undefined, ids.bundled, page),
    hello: () => backend.live.follow(a.id, { show() {} }),
    challenges: () => matches.listChallenges(a, page),
    challenge: () => matches.create(a, { opponent: b.id, requestId: 'once' }),
    code: () => matches.idWithInvite('WRONG'),
    invite: () => matches.create(a, {}),
    quick: () => matches.quick(b, {}),
    move: () => move(a, ids.pending, 21, 'rock'),
    ratedFinish: () => matches.act('resign', a, ids.ratedInPlay),
    pool: () => backend.pools.put('week', {}),
    studioMatches: () => backend.studio.list(undefined, ['waiting', 'playing', 'finished'], page),
    studioWaiting: () => backend.studio.list(undefined, ['waiting'], page),
    results: () => backend.studio.results(page),
    signIn: () => backend.players.signIn({ account: 'new', name: 'new' }),
    erase: () => backend.players.update(a.id, { erase: true }),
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
  test('only a rank costs more in a larger database, and only until 10,000 players are ahead', async () => {
    const small = await workOfEachRequest(await database(), 1000, 1);
    const large = await workOfEachRequest(await database(), 4000, 10_000);
    const larger = await workOfEachRequest(await database(), 1000, 20_000);
    const grown = (from, to) => Object.keys(to).filter((name) => to[name] > 1.2 * from[name] + 20);
    expect(grown(small, large)).toEqual(['ratedProfile']);
    expect(grown(large, larger)).toEqual([]);
  });
});
