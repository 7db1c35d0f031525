// An outage is any time when moves cannot be stored. Nobody loses a match to one, and the health check tells of it.
import os from 'node:os';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { backend, onBothStores, playRound, postgres, refused, sql, sqlite, tools } from '../support/backend.ts';
import { replicatedPostgres } from '../support/replicas.ts';
import { times } from '../support/stores.ts';

const CLOCK = { moveSeconds: 10, firstTo: 3 };
/** Long enough for the node to have tried a stuck match again by itself. */
const IMPATIENT = { patienceMs: 1500 };

const health = (server) => refused(server.watcher.health());
const untilHealthIs = (server, answer) => expect.poll(() => health(server)).toBe(answer);

/** Waits until the match is in this round with nearly its whole clock, and sees that a sweep leaves it so. */
async function expectFreshClock(server, id, round) {
  const look = async () => {
    await server.sweep();
    const match = await server.watcher.match(id);
    const secondsLeft = (Date.parse(match.deadline) - Date.parse(match.serverTime)) / 1000;
    return { status: match.status, round: match.round, secondsLeft };
  };
  await expect.poll(look).toEqual({ status: 'playing', round, secondsLeft: CLOCK.moveSeconds });
  await server.pass(1);
  expect((await server.watcher.match(id)).status).toBe('playing');
}

/** Makes the updates of matches that pass a test fail as on a full disk. Gives the function that frees space. */
async function fillDisk(db, condition) {
  if (!db.startsWith('postgres')) {
    // Reading a table that has been dropped is an error of the database's, and not a refusal of the row.
    await sql(db, `create trigger full_disk before update on matches when ${condition} begin select * from gone; end`);
    return () => sql(db, 'drop trigger full_disk');
  }
  await sql(
    db,
    `create function full_disk() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
    create trigger full_disk before update on matches for each row when (${condition}) execute function full_disk()`,
  );
  return () => sql(db, 'drop trigger full_disk on matches');
}

/** Makes the commits that write a match hang, while all others work. Gives the function that lets them land. */
async function hangCommits(db, event) {
  const holder = new pg.Client(db);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`select pg_advisory_lock(hashtext(current_schema));
    create function hang() returns trigger language plpgsql set lock_timeout = 0 as
      $$ begin perform pg_advisory_xact_lock_shared(hashtext(current_schema)); return null; end $$;
    create constraint trigger hang after ${event} on matches initially deferred for each row execute function hang()`);
  return () => holder.query('select pg_advisory_unlock_all()');
}

onBothStores((database) => {
  test('while no match can be written, small writes hide nothing, and a refused move counts after 50 seconds', async () => {
    const db = await database();
    const server = await backend(db);
    const [tried, idle] = await times(2, () => server.pair(CLOCK));
    for (const { a, id } of [tried, idle]) await a.move(id, 1, 'rock');
    const freeSpace = await fillDisk(db, 'true');
    expect(await refused(tried.b.move(tried.id, 1, 'paper'))).toBe('unavailable');
    await untilHealthIs(server, 'unavailable');
    for (let step = 0; step < 5; step++) {
      server.jump(10);
      await server.sweep();
      expect(await health(server)).toBe('unavailable');
    }

    await freeSpace();
    await untilHealthIs(server, 'accepted');
    await expectFreshClock(server, idle.id, 1);
    expect(await server.watcher.match(tried.id)).toMatchObject({ status: 'playing', last: { winner: 2 } });
  });

  test('such an outage is found at a deadline, even if nobody has tried to move', async () => {
    const db = await database();
    const server = await backend(db);
    const { id } = await server.pair(CLOCK);
    const freeSpace = await fillDisk(db, 'true');
    server.jump(10);
    await untilHealthIs(server, 'unavailable');
    await freeSpace();
    await expectFreshClock(server, id, 1);
  });
});

describe.skipIf(!tools.postgres)('on PostgreSQL', () => {
  test('it is an outage even if a match can be rewritten, so long as it cannot grow by a move', async () => {
    const db = await postgres();
    let time = Date.UTC(2030, 0, 1);
    const [one, two] = await times(2, () => backend(db, { now: () => time }));
    const { a, b, id } = await one.pair(CLOCK);
    await a.move(id, 1, 'rock');
    const freeSpace = await fillDisk(db, "new.data like '%paper%'");
    expect(await refused(b.move(id, 1, 'paper'))).toBe('unavailable');
    await untilHealthIs(one, 'unavailable');
    for (let step = 0; step < 5; step++) {
      time += 10_000;
      await two.sweep();
    }
    expect(await health(one)).toBe('unavailable');
    await freeSpace();
    await expectFreshClock(two, id, 2);
  });

  test('a full disk fails the health check for as long as it lasts, though some moves still fit', async () => {
    const db = await postgres();
    const server = await backend(db);
    const [unlucky, lucky] = await times(2, () => server.pair(CLOCK));
    const freeSpace = await fillDisk(db, `new.id = '${unlucky.id}'`);
    expect(await refused(unlucky.a.move(unlucky.id, 1, 'rock'))).toBe('unavailable');
    await untilHealthIs(server, 'unavailable');
    for (let round = 1; round <= 3; round++) {
      await expect.poll(() => playRound(lucky, round, 'rock', 'rock')).toBeTruthy();
      expect(await health(server)).toBe('unavailable');
    }
    await freeSpace();
    await untilHealthIs(server, 'accepted');
    expect((await unlucky.a.match(unlucky.id)).you.gesture).toBe('rock');
  });

  test.each(['data_corrupted', 'raise_exception'])(
    'one match that always fails with %s stops no other clock',
    async (fault) => {
      const db = await postgres();
      const server = await backend(db);
      const [damaged, other] = await times(2, () => server.pair(CLOCK));
      await fillDisk(db, `new.id = '${damaged.id}'`);
      await sql(
        db,
        `create or replace function full_disk() returns trigger language plpgsql as $$ begin raise ${fault}; end $$`,
      );
      expect(await refused(damaged.a.move(damaged.id, 1, 'rock'))).toBe('unavailable');
      await expect.poll(() => other.a.move(other.id, 1, 'rock')).toBeTruthy();
      server.jump(20);
      const resultOfOther = async () =>
        (
          await server
            .sweep()
            .catch(() => {})
            .then(() => other.a.match(other.id))
        ).result;
      await expect.poll(resultOfOther).toEqual({ winner: 1, loser: null, by: 'timeout' });
      expect(await health(server)).toBe('accepted');
      // A read fails too if it shares a batch with a retry of the damaged match.
      await expect.poll(() => other.a.match(damaged.id)).toMatchObject({ status: 'playing' });
    },
  );

  test('a round that a hanging commit has opened gets its clock once it can be seen', async () => {
    const db = await postgres();
    const server = await backend(db, IMPATIENT);
    const { a, b, id } = await server.pair(CLOCK);
    await a.move(id, 1, 'rock');
    const land = await hangCommits(db, 'update');
    expect(await refused(b.move(id, 1, 'paper'))).toBe('unavailable');
    server.jump(20);
    // A copy of the move waits for the locked row until it is given up, so the node has seen that the commit hangs on.
    expect(await refused(b.move(id, 1, 'paper'))).toBe('unavailable');
    await land();
    await expectFreshClock(server, id, 2);
  });

  test('so does the first round of a match that a hanging commit has made', async () => {
    const db = await postgres();
    const server = await backend(db, IMPATIENT);
    const player = await server.player();
    const create = () => player.createMatch({ ...CLOCK, bot: 'random', requestId: 'once' });
    const land = await hangCommits(db, 'insert');
    expect(await refused(create())).toBe('unavailable');
    server.jump(20);
    expect(await refused(create())).toBe('unavailable');
    await land();
    await expectFreshClock(server, (await create()).id, 1);
  });
});

describe.skipIf(!tools.postgresPrograms)('with a real standby', () => {
  test('while the synchronous standby is away the health check fails, and afterwards nobody has lost', async () => {
    const database = await replicatedPostgres({ isSynchronous: true });
    const server = await backend(database.url);
    const games = await times(12, () => server.pair(CLOCK));
    for (const { a, id } of games) await a.move(id, 1, 'rock');
    // In the last match nobody even tries to move.
    const resend = () => times(11, (at) => refused(games[at].b.move(games[at].id, 1, 'paper')));

    await database.stopStandby();
    expect(await resend()).toEqual(Array(11).fill('unavailable'));
    await untilHealthIs(server, 'unavailable');
    server.jump(20);
    expect(await health(server)).toBe('unavailable');

    await database.startStandby();
    await untilHealthIs(server, 'accepted');
    await expect.poll(resend).toEqual(Array(11).fill('accepted'));
    await expectFreshClock(server, games[11].id, 1);
    for (const game of games.slice(0, 11)) expect((await playRound(game, 2, 'rock', 'rock')).round).toBe(3);
  });

  test('however many commits wait for the standby, the node never has more than its 11 connections', async () => {
    const database = await replicatedPostgres({ isSynchronous: true });
    const server = await backend(database.url);
    const games = await times(6, () => server.pair());
    const others = "select from pg_stat_activity where backend_type = 'client backend' and pid <> pg_backend_pid()";
    const count = async (which) => (await sql(database.url, `${others} and ${which}`)).rows.length;

    await database.stopStandby();
    const waitingForIt = [];
    for (const { a, id } of games) {
      expect(await refused(a.move(id, 1, 'rock'))).toBe('unavailable');
      await health(server);
      expect(await count('true')).toBeLessThanOrEqual(11);
      waitingForIt.push(await count("wait_event = 'SyncRep'"));
    }
    // It has stopped sending commits that would only hang too.
    expect(waitingForIt.at(-1)).toBe(waitingForIt.at(-2));

    await database.startStandby();
    for (const { a, id } of games) await expect.poll(async () => (await a.match(id)).you.gesture).toBe('rock');
  });

  test('a failover that loses a round does not time its player out of the round before', async () => {
    const database = await replicatedPostgres({ isSynchronous: false });
    const server = await backend(database.url);
    const { a, b, id } = await server.pair(CLOCK);
    await a.move(id, 1, 'rock');
    await database.stopStandby();
    await server.pass(8);
    await b.move(id, 1, 'paper');
    await server.pass(8);
    await database.failOver();
    await untilHealthIs(server, 'accepted');
    await expectFreshClock(server, id, 1);
  });
});

describe('on the real clock', () => {
  const HOUR_MS = 3_600_000;
  const real = { timer: performance.now.bind(performance), wall: Date.now, uptime: os.uptime };

  test.each([
    ['a process that has stood still', HOUR_MS],
    ['a machine that has been suspended, with its timers,', 0],
  ])('%s for an hour knows the time, and forfeits nobody', async (_, timerLeap) => {
    const server = await backend(await sqlite(), { now: undefined });
    const { a, id, match } = await server.pair({ moveSeconds: 600 });
    onTestFinished(() => void vi.restoreAllMocks());
    vi.spyOn(performance, 'now').mockImplementation(() => real.timer() + timerLeap);
    vi.spyOn(Date, 'now').mockImplementation(() => real.wall() + HOUR_MS);
    vi.spyOn(os, 'uptime').mockImplementation(() => real.uptime() + HOUR_MS / 1000);

    const hoursPassed = (Date.parse((await a.match(id)).serverTime) - Date.parse(match.serverTime)) / HOUR_MS;
    expect(Math.round(hoursPassed)).toBe(1);
    await server.sweep();
    expect(await a.match(id)).toMatchObject({ status: 'playing', version: match.version + 1 });
  });

  test("setting the machine's clock is no suspension", async () => {
    const server = await backend(await sqlite(), { now: undefined });
    const { a, id, match } = await server.pair({ moveSeconds: 600 });
    onTestFinished(() => void vi.restoreAllMocks());
    vi.spyOn(Date, 'now').mockImplementation(() => real.wall() + HOUR_MS);
    await server.sweep();
    expect(await a.match(id)).toMatchObject({ version: match.version, deadline: match.deadline });
  });
});
