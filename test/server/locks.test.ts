// Whatever another program locks in PostgreSQL, a move that came in time counts, and nobody loses on time.
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { TABLES } from '../../src/store/writes.ts';
import { ADMIN_KEY, backend, playRound, postgres, refused, tools } from '../support/backend.ts';
import { relay } from '../support/proxies.ts';
import { countedBackend, times } from '../support/stores.ts';

const CLOCK = { moveSeconds: 10 };
const NOT_FOR_MOVES = [
  'throwdown_feed',
  'throwdown_catalog',
  'throwdown_published_names',
  'throwdown_format',
  'throwdown_grants',
];

const health = (server) => refused(server.watcher.health());

/** Runs a statement in a transaction that stays open. Gives the function that ends it. */
async function hold(db, statement) {
  const holder = new pg.Client(db);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`begin; ${statement}`);
  return () => holder.query('commit');
}

/**
 * Matches that wait for seat 2, on a node that has just started and so must read everything: each token and player, the
 * match, its rule set, a bot's rounds, and the ratings that a last move changes.
 */
async function coldNode(db) {
  const server = await backend(db, { adminKey: ADMIN_KEY, patienceMs: 500, limits: false });
  const { admin } = server;
  await admin.publishRules('mine', { extends: 'classic' });
  const [a, b, onSocket, lone] = await times(4, () => server.player());
  const arrange = (player) =>
    admin.createMatch({ players: [a.id, player.id], ...CLOCK, rules: 'mine', firstTo: 1, pool: 'club', rated: true });
  const [overHttp, overSocket, idle] = [await arrange(b), await arrange(onSocket), await arrange(lone)];
  for (const { id } of [overHttp, overSocket, idle]) await a.move(id, 1, 'rock');
  const house = await lone.createMatch({ ...CLOCK, bot: 'frequency', rounds: 10 });
  for (let round = 1; round < 10; round++) await lone.move(house.id, round, 'rock');
  await admin.publishRules('mine', { extends: 'lizard-spock' });
  await server.stop().then(() => server.start());

  return {
    server,
    /** Sends each move once, and waits for the answers. */
    async move() {
      const line = await server.connect();
      line.send({ type: 'hello', token: onSocket.token });
      const framed = line.ask({ type: 'move', match: overSocket.id, round: 1, gesture: 'paper' });
      const sent = [b.move(overHttp.id, 1, 'paper'), lone.move(house.id, 10, 'rock')];
      await Promise.allSettled([...sent, Promise.race([framed, line.closed])]);
    },
    async endings() {
      await server.sweep();
      const endingOf = async ({ id }) => (await server.watcher.match(id)).result?.by ?? 'playing';
      return Promise.all([overHttp, overSocket, house, idle].map(endingOf));
    },
  };
}

/** The deadlines fall while the fault lasts. */
async function expectOutage({ server, move, endings }, endFault) {
  await move();
  await expect.poll(() => health(server)).toBe('unavailable');
  server.jump(20);
  // Each sweep begins with a heartbeat, and it takes two that fail to make an outage.
  for (const _ of [1, 2]) await refused(server.sweep());
  await endFault();
  await expect.poll(() => health(server)).toBe('accepted');
  await expect.poll(endings).toEqual(['score', 'score', 'score', 'playing']);
}

describe.skipIf(!tools.postgres)('on PostgreSQL', () => {
  const forMoves = TABLES.filter((table) => !NOT_FOR_MOVES.includes(table));
  test.each(forMoves)('a lock on %s is an outage', async (table) => {
    const db = await postgres();
    await expectOutage(await coldNode(db), await hold(db, `lock table ${table}`));
  });

  test.each([
    ['a lock that lets reads through, as while an index is built', 'lock table players in share mode'],
    ["a lock on every match's row", 'update matches set stamp = stamp'],
    ["a lock on the node's own row", 'select from throwdown_nodes for update'],
  ])('so is %s', async (_, statement) => {
    const db = await postgres();
    await expectOutage(await coldNode(db), await hold(db, statement));
  });

  test('so is a database that cannot be reached', async () => {
    const link = await relay(await postgres());
    const node = await coldNode(link.url);
    link.set('down');
    await expectOutage(node, () => link.set('up'));
  });

  test('and one that takes queries and never answers', async () => {
    const link = await relay(await postgres());
    const node = await coldNode(link.url);
    link.set('frozen');
    await expectOutage(node, () => ['down', 'up'].map(link.set));
  });

  test('locks on the other tables hold up no move, and stop no clock', async () => {
    const db = await postgres();
    const { server, move } = await coldNode(db);
    const release = await hold(db, `lock table ${NOT_FOR_MOVES}`);
    await move();
    server.jump(20);
    const endings = async () => (await server.admin.listMatches()).items.map(({ result }) => result?.by).sort();
    await expect.poll(endings).toEqual(['score', 'score', 'score', 'timeout']);
    expect(await health(server)).toBe('accepted');
    await release();
  });

  test.each(['throwdown_tokens, rule_sets', 'players'])('a move outlasts locks on all rows of %s', async (tables) => {
    const db = await postgres();
    const { server, move, endings } = await coldNode(db);
    const release = await hold(db, `select from ${tables} for update`);
    await move();
    await server.pass(11);
    await release();
    await expect.poll(async () => (await endings()).slice(0, 3)).toEqual(['score', 'score', 'score']);
  });

  test('the matches count as locked only if all are, however many of the first', async () => {
    const db = await postgres();
    const { pair, store, clock } = await countedBackend(db);
    await times(205, () => pair({ moveSeconds: 10 }));
    const last = await pair({ moveSeconds: 20 });
    await hold(db, `select from matches where id <> '${last.id}' for update`);
    expect(await store.areMatchesLocked(clock.time + 1000)).toBe(false);
    await hold(db, `select from matches where id = '${last.id}' for update`);
    expect(await store.areMatchesLocked(clock.time + 1000)).toBe(true);
  });

  test('one locked match stops only its own clock, and the health check passes', async () => {
    const db = await postgres();
    const server = await backend(db, { patienceMs: 3000 });
    const [stuck, other] = await times(2, () => server.pair(CLOCK));
    for (const { a, id } of [stuck, other]) await a.move(id, 1, 'rock');
    const release = await hold(db, `select from matches where id = '${stuck.id}' for update`);
    expect(await refused(stuck.b.move(stuck.id, 1, 'paper'))).toBe('unavailable');
    expect(await health(server)).toBe('accepted');
    await server.pass(11);
    expect([(await other.a.match(other.id)).result?.by, await health(server)]).toEqual(['timeout', 'accepted']);
    await release();
    await expect.poll(() => playRound(stuck, 2, 'rock', 'paper')).toMatchObject({ result: { winner: 2, by: 'score' } });
  });
});
