import { expect, test } from 'vitest';
import { backup } from '../../src/store/sqlite/backup.ts';
import { ADMIN_KEY, backend, onBothStores, playRound, refused, sql, sqlite } from '../support/backend.ts';
import { fillWithFormat1 } from '../support/history.js';

const DAY = 86_400;
const finish = async (player) => (await player.resign((await player.createMatch({ bot: 'random' })).id)).id;
const idsOf = ({ items }) => items.map(({ id }) => id);

onBothStores((database) => {
  test('the feed has each new result once, and a waiting reader gets the next', async () => {
    const db = await database();
    await fillWithFormat1(db);
    const { admin, player } = await backend(db, { adminKey: ADMIN_KEY });
    const one = await player();
    await one.cancel((await one.createMatch()).id);
    const empty = await admin.results();
    expect(empty.items).toEqual([]);
    const waiting = admin.results({ cursor: empty.next, wait: 25 });
    const first = await finish(one);
    const { items, next } = await waiting;
    expect(items).toMatchObject([{ id: first, accounts: [null, null], result: { by: 'resignation' } }]);
    const more = [await finish(one), await finish(one)];
    const page = await admin.results({ cursor: next, limit: 1 });
    expect([...idsOf(page), ...idsOf(await admin.results({ cursor: page.next }))].sort()).toEqual(more.sort());
    expect(idsOf(await admin.results()).slice(0, 2)).toEqual([first, ...idsOf(page)]);
    expect(await refused(admin.results({ cursor: 'nonsense' }))).toBe('invalid-request');
  });

  test('retention drops old matches whole, keeps records, and fails only a cursor that would skip some', async () => {
    const db = await database();
    const { players, matches } = await fillWithFormat1(db, 300);
    const server = await backend(db, { adminKey: ADMIN_KEY, keepDays: 2 });
    const { admin } = server;
    const [a, record] = [server.as(players.a), await server.as(players.idle).me()];
    const before = (await admin.results()).next;
    const game = await server.pair({ rounds: 20 });
    for (let round = 1; round <= 20; round++) await playRound(game, round, 'rock', 'paper');
    const after = (await admin.results()).next;
    server.jump(2 * DAY - 100);
    await server.pass(90);
    const offer = await game.a.rematch(game.id);
    const [me, known] = [await a.me(), () => Promise.all([game.id, matches.bundled].map((id) => refused(a.match(id))))];
    expect(await known()).toEqual(['accepted', 'accepted']);
    await server.pass(10);
    expect(await known()).toEqual(['not-found', 'not-found']);
    expect([await a.me(), await server.as(players.idle).me()]).toEqual([me, record]);
    expect((await game.b.cancel(offer.id)).cancelled).toBe('declined');
    expect(await refused(admin.results({ cursor: before }))).toBe('stale-cursor');
    expect(await admin.results({ cursor: after })).toEqual(await admin.results());

    // Unread results go too, and in the end nothing of any match is left.
    await finish(a);
    server.jump(3 * DAY);
    await server.pass(1);
    expect((await admin.listMatches()).items).toEqual([]);
    await server.stop();
    const tables = ['matches', 'rounds', 'throwdown_finishes', 'throwdown_open_seats'];
    const left = [
      ...tables.map((table) => `select 1 as n from ${table}`),
      `select 1 from throwdown_past_seats where player_id = '${game.a.id}'`,
    ];
    // It fails if there is any such row.
    await sql(
      db,
      `create table leftovers (n integer check (n = 0)); insert into leftovers ${left.join(' union all ')}`,
    );
  });
});

test('after a restore, a cursor from before the backup works and a later one is stale', async () => {
  const [db, copy] = [await sqlite(), await sqlite()];
  const server = await backend(db, { adminKey: ADMIN_KEY });
  const player = await server.player();
  await finish(player);
  backup(db, copy);
  const early = (await server.admin.results()).next;
  await finish(player);
  const late = (await server.admin.results()).next;
  await server.stop().then(() => server.start({ db: copy }));
  expect(await refused(server.admin.results({ cursor: late }))).toBe('stale-cursor');
  // It takes the number that the lost result had.
  const replacement = await finish(player);
  expect(await refused(server.admin.results({ cursor: late }))).toBe('stale-cursor');
  expect(idsOf(await server.admin.results({ cursor: early }))).toEqual([replacement]);
});
