import Database from 'libsql';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { backend, onReadyStores, postgres, sql, sqlite, tools } from '../support/backend.ts';
import { times } from '../support/stores.ts';

const move = (match, round, gesture) => ({ type: 'move', match, round, gesture });

onReadyStores((database) => {
  const start = async (options) => backend(await database(), options);

  test('a hello is answered with each unfinished match, the newest 20 challenges, and then a welcome', async () => {
    const server = await start();
    const { a, id } = await server.pair();
    await a.resign((await a.createMatch({ bot: 'random' })).id);
    const challenges = [];
    for (let count = 0; count < 22; count++)
      challenges.push((await (await server.player()).createMatch({ opponent: a.id })).id);
    const { frames } = await server.connect(a);
    expect(frames.pop()).toEqual({ type: 'welcome', player: { id: a.id, name: 'a' } });
    expect(frames.map(({ match }) => match.id).sort()).toEqual([id, ...challenges.slice(2)].sort());
  });

  test('requests may follow the hello at once, in order, and each change comes once', async () => {
    const server = await start();
    const [host, guest] = await times(2, () => server.player());
    const hosting = await server.connect(host);
    const { id, you } = await host.createMatch({ rounds: 1 });
    const line = await server.connect();
    const requests = [
      { type: 'hello', token: guest.token },
      { type: 'join', invite: you.invite },
      move(id, 1, 'rock'),
      move(id, 1, 'paper'),
      { type: 'hello', token: host.token },
    ];
    for (const [id, request] of requests.entries()) line.send({ ...request, id });
    await hosting.match(({ seats }) => seats[1].moved);
    await hosting.ask(move(id, 1, 'paper'));
    await line.match(({ result }) => result);
    // Someone else's read of a finished match is no news.
    await server.watcher.match(id);
    await line.ask({ type: 'read', match: 'none' });
    const seen = line.frames.slice(0, -1).map(({ id, type, code, match }) => `${id} ${code ?? match?.version ?? type}`);
    expect(seen.sort()).toEqual(['0 welcome', '1 2', '2 3', '3 already-moved', '4 invalid-request', 'undefined 4']);
    expect(hosting.frames.flatMap(({ match }) => match?.version ?? [])).toEqual([1, 2, 3, 4]);
  });

  test('no answer comes before the greeting and the welcome', async () => {
    const server = await start();
    const { a } = await server.pair();
    const line = await server.connect();
    line.send({ type: 'hello', token: a.token });
    await line.ask({ type: 'nonsense' });
    expect(line.frames.map(({ type }) => type)).toEqual(['match', 'welcome', 'error']);
  });

  test('all that an opponent and a stranger get is the same whichever gesture is pending', async () => {
    const server = await start();
    const sights = [];
    for (const gesture of ['rock', 'paper']) {
      const [a, b, c] = await times(3, () => server.player());
      const lines = [await server.connect(b), await server.connect(c)];
      const { id } = await a.createMatch({ opponent: b.id });
      await b.accept(id);
      await a.move(id, 1, gesture);
      lines.push(await server.connect(b));
      await a.resign(id);
      const offer = await a.rematch(id);
      for (const line of lines) await line.ask({ type: 'read', match: id });
      const sight = JSON.stringify([
        lines.map(({ frames }) => frames.map(({ match }) => match)),
        await b.listChallenges(),
      ]);
      sights.push([id, offer.id, a.id, b.id].reduce((text, id) => text.replaceAll(id, 'ID'), sight));
    }
    expect(sights[0]).toContain('"moved":true');
    expect(sights[1]).toBe(sights[0]);
  });
});

test('a bad token, and no hello in ten seconds, close it with 1008', async () => {
  const server = await backend(await sqlite());
  const line = await server.connect();
  expect((await line.ask({ type: 'quick' })).detail).toContain('hello');
  expect((await line.ask({ type: 'hello', token: 'stale' })).code).toBe('unauthorized');
  expect(await line.closed).toBe(1008);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const [silent, greeted] = [await server.connect(), await server.connect(await server.player())];
  vi.advanceTimersByTime(10_000);
  expect([await silent.closed, silent.frames[0].detail]).toEqual([1008, expect.stringContaining('10 seconds')]);
  expect((await greeted.ask({ type: 'ping' })).type).toBe('ping');
});

test('one that never reads is dropped, however much it asks for', async () => {
  const server = await backend(await sqlite(), { limits: false });
  const { a, id } = await server.pair();
  const { ws, closed } = await server.connect(a);
  ws.pause();
  const frame = JSON.stringify({ type: 'read', match: id, id: 'x'.repeat(16_000) });
  let failure = null;
  for (let sent = 0; sent < 5000 && !failure; sent++) failure = await new Promise((resolve) => ws.send(frame, resolve));
  expect([failure, await closed]).toEqual([expect.any(Error), 1006]);
});

describe.skipIf(!tools.postgres)('on PostgreSQL', () => {
  test("it hears of another node's matches from start to rematch, with its hints or without", async () => {
    const db = await postgres();
    const [one, two] = [await backend(db), await backend(db)];
    const [a, b] = await times(2, () => one.player());
    const line = await two.connect(b);
    const { id } = await a.createMatch({ opponent: b.id });
    await line.match((match) => match.id === id);
    await b.accept(id);
    await a.resign(id);
    await line.match(({ result }) => result);
    await one.pass(1);
    await a.rematch(id);
    await expect
      .poll(() =>
        line.frames
          .slice(-2)
          .map(({ match }) => match?.rematch?.offeredBy ?? match?.origin)
          .sort(),
      )
      .toEqual([1, 'rematch']);

    const c = await one.player();
    const made = await c.createMatch({ opponent: a.id });
    await sql(
      db,
      `update matches set reserved_for = '${b.id}', data = replace(data, '${a.id}', '${b.id}') where id = '${made.id}'`,
    );
    expect((await line.match((match) => match.id === made.id)).reservedFor.id).toBe(b.id);
  });

  test('a match that is held up does not hold up the others on its socket', async () => {
    const db = await postgres();
    const server = await backend(db);
    const player = await server.player();
    const [held, free] = await times(2, () => player.createMatch({ bot: 'random' }));
    const line = await server.connect(player);
    const holder = new pg.Client(db);
    await holder.connect();
    await holder.query(`begin; select from matches where id = '${held.id}' for update`);
    const answers = [line.ask(move(held.id, 1, 'rock')), line.ask({ type: 'read', match: held.id })];
    expect((await line.ask(move(free.id, 1, 'rock'))).match.round).toBe(2);
    await holder.end();
    expect((await Promise.all(answers)).map(({ match }) => match.round)).toEqual([2, 2]);
  });

  test('when a failover rewinds a match, its sockets close with 1013', async () => {
    const db = await postgres();
    const server = await backend(db);
    const { a, b, id } = await server.pair();
    const lines = [await server.connect(b), await server.socket(id)];
    await sql(db, 'create table standby as select * from matches');
    await a.move(id, 1, 'rock');
    await sql(db, 'delete from matches; insert into matches select * from standby');
    // The same version again, with another gesture.
    await a.move(id, 1, 'paper');
    expect(await Promise.all(lines.map(({ closed }) => closed))).toEqual([1013, 1013]);
  });
});

test('both sockets answer a ping at once, with or without a hello, while the database is locked', async () => {
  const db = await sqlite();
  const server = await backend(db);
  const { a, id } = await server.pair();
  const lines = [await server.connect(a), await server.connect(), await server.socket(id, a), await server.socket(id)];
  const other = new Database(db);
  other.exec('begin immediate');
  onTestFinished(() => void other.close());
  lines[0].send(move(id, 1, 'rock'));
  lines[2].send({ type: 'move', round: 1, gesture: 'rock' });
  for (const line of lines) {
    line.send({ type: 'ping', id: 7 });
    expect(await line.next(({ type }) => type === 'ping' || type === 'error')).toEqual({ type: 'ping', id: 7 });
  }
  other.exec('rollback');
});

test('a flood of frames is answered whole, and no version goes down as matches end and are forgotten', async () => {
  const server = await backend(':memory:', { limits: false });
  const player = await server.player();
  const line = await server.connect(player);
  const made = await times(100, () => line.ask({ type: 'create' }));
  await Promise.all(
    made.flatMap(({ match }) => ['read', 'cancel', 'read'].map((type) => line.ask({ type, match: match.id }))),
  );
  const versionsOf = (id) => line.frames.flatMap(({ match }) => (match?.id === id ? match.version : []));
  expect(new Set(made.map(({ match }) => versionsOf(match.id).join()))).toEqual(new Set(['1,1,2,2']));
});
