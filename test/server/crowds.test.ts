import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { backend, onBothStores, sqlite } from '../support/backend.ts';
import { fillWithCrowd } from '../support/history.js';
import { times } from '../support/stores.ts';

test('a chat bot with 400 people behind one address fits the default limits', async () => {
  const server = await backend(await sqlite());
  // The server's clock stands still, so no limit refills. Waves keep each call within the client's patience on a busy machine.
  const waves = [];
  const waits = [];
  while (waves.length < 10) waves.push(await times(20, () => server.pair({ firstTo: 1 })));
  for (const wave of waves) {
    waits.push(...wave.map(({ a, id }) => a.move(id, 1, 'rock', { wait: 25 })));
    await server.settle();
  }
  for (const wave of waves) await Promise.all(wave.map(({ b, id }) => b.move(id, 1, 'paper')));
  expect((await Promise.all(waits)).filter(({ result }) => result.winner === 2)).toHaveLength(200);
});

describe('a greeting that is larger than the link takes at once', () => {
  // Loopback's own buffers hold about half of these.
  const MATCHES = 12_000;

  /** A socket that has said hello, and has read nothing by the time that the server has had its matches ready. */
  async function slowSocket() {
    const server = await backend(await sqlite(), { limits: false });
    const player = await server.player();
    const maker = await server.connect(player);
    for (let made = 0; made < MATCHES; made += 100) {
      for (let at = 0; at < 100; at++) maker.send({ type: 'create' });
      await maker.next(() => maker.frames.length > made + 100);
    }
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const slow = await server.connect();
    slow.send({ type: 'hello', token: player.token });
    slow.ws.pause();
    await server.connect(player);
    return slow;
  }

  test('comes whole, and then the welcome', async () => {
    const slow = await slowSocket();
    slow.ws.resume();
    await Promise.race([slow.next(({ type }) => type === 'welcome'), slow.closed]);
    const frames = slow.frames.filter(({ type }) => type !== 'ping');
    expect(frames.findIndex(({ type }) => type === 'welcome')).toBe(MATCHES);
  });

  test('ends the connection of a client that does not read it', async () => {
    const slow = await slowSocket();
    vi.advanceTimersByTime(10_000);
    slow.ws.resume();
    expect(await slow.closed).toBe(1006);
    expect(slow.frames.length).toBeLessThan(MATCHES);
  });
});

onBothStores((database) => {
  test('equal points share a rank, across pages too, and nobody is counted past 10,000', async () => {
    const db = await database();
    const { players } = await fillWithCrowd(db, 14_000);
    const { watcher, as } = await backend(db);
    const items = [];
    for (let page = { next: null }; items.length < 5000; items.push(...page.items))
      page = await watcher.leaderboard('classic', { cursor: page.next, limit: 700 });
    expect([...new Set(items.map(({ rank, points }) => `${rank}: ${points}`))]).toEqual([
      '1: 1480',
      '2001: 1380',
      '4001: 1280',
    ]);
    expect(items.slice(0, 2000).map(({ id }) => id)).toEqual(
      items
        .slice(0, 2000)
        .map(({ id }) => id)
        .sort(),
    );
    expect((await as(players.b).me()).ratings).toMatchObject([
      { rules: 'classic', rank: null },
      { rules: 'well', rank: 1 },
    ]);
  });
});
