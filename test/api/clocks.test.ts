import { expect, test } from 'vitest';
import { backend, onReadyStores, playRound } from '../support/backend.ts';

onReadyStores((database) => {
  const start = async () => backend(await database());

  test('deadlines end matches with nobody connected, and each round has its own', async () => {
    const server = await start();
    const [moved, idle, active] = await Promise.all([1, 2, 3].map(() => server.pair({ moveSeconds: 10 })));
    const house = await moved.a.createMatch({ bot: 'random', moveSeconds: 10 });
    const results = () =>
      Promise.all([moved, idle, house, active].map(async ({ id }) => (await server.watcher.match(id)).result));
    await server.pass(9);
    await moved.b.move(moved.id, 1, 'rock');
    await playRound(active, 1, 'rock', 'rock');
    expect(await results()).toEqual([null, null, null, null]);
    await server.pass(1);
    const timeout = { winner: 2, loser: null, by: 'timeout' };
    expect(await results()).toEqual([timeout, { winner: null, loser: null, by: 'abandonment' }, timeout, null]);
  });

  test.each([
    [10, 10],
    [300, 60],
  ])('after downtime, a clock of %i seconds is reset to %i, visibly', async (moveSeconds, grace) => {
    const server = await start();
    const { a, id } = await server.pair({ moveSeconds });
    await server.stop();
    server.jump(3600);
    await server.start();
    await server.pass(1);
    const { version, deadline, serverTime } = await a.match(id);
    expect([version, Date.parse(deadline) - Date.parse(serverTime)]).toEqual([
      3,
      expect.closeTo(grace * 1000 - 500, -3.1),
    ]);
    await server.pass(grace - 2);
    expect((await a.move(id, 1, 'rock')).status).toBe('playing');
    await server.pass(2);
    expect((await a.match(id)).result).toEqual({ winner: 1, loser: null, by: 'timeout' });
  });

  test('a deadline that falls well after an outage stays where it was', async () => {
    const server = await start();
    const { a, id, match } = await server.pair({ moveSeconds: 30 });
    await server.stop();
    server.jump(20);
    await server.start();
    await server.pass(9);
    expect(await a.match(id)).toMatchObject({ version: 2, deadline: match.deadline });
    await server.pass(1);
    expect((await a.match(id)).result.by).toBe('abandonment');
  });

  test('a clock that is set back delays no deadline, old or new', async () => {
    const server = await start();
    const old = await server.pair({ moveSeconds: 5 });
    server.jump(-3600);
    const fresh = await server.pair({ moveSeconds: 5 });
    await server.pass(5);
    for (const { a, id } of [old, fresh]) expect((await a.match(id)).status).toBe('finished');
  });

  test.each([5, 6, 600, 365 * 86_400])("a step of %i seconds of a test's clock is no outage", async (seconds) => {
    const server = await start();
    const { a, id } = await server.pair({ moveSeconds: 5 });
    await a.move(id, 1, 'rock');
    server.jump(seconds);
    await server.sweep();
    expect((await a.match(id)).result).toEqual({ winner: 1, loser: null, by: 'timeout' });
  });

  test("a place in the queue lasts 30 seconds from its owner's last sign, and a watcher's does not count", async () => {
    const server = await start();
    const owner = await server.player();
    const { id, version } = await owner.quickMatch();
    for (const sign of [
      () => owner.quickMatch(),
      () => owner.listMatches(),
      () => owner.match(id),
      () => server.socket(id, owner),
    ]) {
      await server.pass(29);
      await sign();
    }
    await server.pass(29);
    expect(await server.watcher.match(id)).toMatchObject({ status: 'waiting', version });
    await server.pass(1);
    expect((await server.watcher.match(id)).result.by).toBe('cancellation');
  });

  test('invites and rematch offers last a day', async () => {
    const server = await start();
    const { a, id } = await server.pair();
    await a.resign(id);
    const waiting = [await a.createMatch(), await a.rematch(id)];
    const statuses = () => Promise.all(waiting.map(async ({ id }) => (await a.match(id)).status));
    server.jump(86_400 - 2);
    await server.pass(1);
    expect(await statuses()).toEqual(['waiting', 'waiting']);
    await server.pass(1);
    expect(await statuses()).toEqual(['finished', 'finished']);
    expect((await a.match(id)).rematch).toBeNull();
  });
});
