// Starting, stopping, and what is logged in between.
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defineRules } from '../../src/core/index.ts';
import { startServer } from '../../src/server/index.ts';
import { ADMIN_KEY, backend, refused, sqlite } from '../support/backend.ts';
import { hookedStore } from '../support/stores.ts';
import { holdTimers } from '../support/timers.ts';

const named = (name) => defineRules({ name, cycle: ['a', 'b', 'c'], eachBeats: 'next' });

/** Gives the lines that are logged from now on. */
function captureLog() {
  const lines = [];
  vi.spyOn(process.stderr, 'write').mockImplementation((line) => lines.push(JSON.parse(line)));
  return lines;
}

test.each([
  [{ host: ' ' }, 'host is empty'],
  [{ adminKey: 'k'.repeat(31) }, 'at least 32'],
  [{ adminKey: `${ADMIN_KEY} ` }, 'no spaces'],
  [{ signUp: false }, 'needs RPS_ADMIN_KEY'],
  [{ keepDays: 0 }, 'more than 0'],
  [{ keepDays: 100_001 }, 'more than 0'],
  [{ trustProxy: 'loopback, nginx' }, 'Cannot trust'],
  [{ rules: [named('classic')] }, '"classic" is already taken'],
  [{ rules: [named('a/b')] }, 'part of a URL'],
])('%j is refused at the start', async (options, message) => {
  const starting = startServer({ port: 0, db: ':memory:', ...options });
  await expect(starting).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
});

test.each([
  ['mysql://me:hunter2@127.0.0.1:1/x', 'a postgres:// URL'],
  ['C:/data/me@home/x.db', 'Cannot open the database C:/data'],
  ['.', 'Cannot open the database .'],
])('the database %s is refused in one line, with no password', async (db, message) => {
  const refusal = await startServer({ port: 0, db }).catch((error) => error.message);
  expect(refusal.split('\n')).toEqual([expect.stringContaining(message)]);
  expect(refusal).not.toContain('hunter2');
});

test('a port in use is named as the cause', async () => {
  const port = Number(new URL((await backend(':memory:')).url).port);
  await expect(startServer({ port, db: ':memory:' })).rejects.toThrow('already in use; choose another');
});

test.each([
  [true, 'accepted', 'open'],
  [false, 'sign-up-closed', 'closed'],
])('with signUp: %s, a sign-up is %s, and the page is told', async (signUp, answer, word) => {
  const server = await backend(':memory:', { adminKey: ADMIN_KEY, signUp });
  const settings = await (await fetch(`${server.url}/settings.js`)).text();
  expect([await refused(server.player()), settings]).toEqual([answer, expect.stringContaining(`'${word}'`)]);
});

test('stopping answers every wait, and closes the sockets', async () => {
  const server = await backend(':memory:', { adminKey: ADMIN_KEY });
  const { a, b, id } = await server.pair();
  const lines = [await server.socket(id, b), await server.connect(b)];
  const waits = [
    server.raw('GET', '/v1/admin/results?wait=25', { token: ADMIN_KEY }),
    server.raw('PUT', `/v1/matches/${id}/rounds/1/move?wait=25`, { token: a.token, body: '{"gesture":"rock"}' }),
  ];
  await lines[0].match(({ seats }) => seats[0].moved);
  await server.stop();
  const answers = await Promise.all(waits);
  expect(answers.map(({ body }) => body)).toMatchObject([{ items: [] }, { you: { gesture: 'rock' } }]);
  expect(answers.map(({ headers }) => headers.get('connection'))).toEqual(['close', 'close']);
  expect(await Promise.all(lines.map(({ closed }) => closed))).toEqual([1001, 1001]);
});

test('stopping does not wait for good for half a request, or for a socket that does not say goodbye', async () => {
  const server = await backend(':memory:');
  const stalled = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  stalled.write('POST /v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n');
  await once(stalled, 'data');
  (await server.connect()).ws.pause();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  let hasStopped = false;
  server.stop().then(() => (hasStopped = true));
  for (let waitedMs = 0; !hasStopped && waitedMs < 5000; waitedMs += 10) await vi.advanceTimersByTimeAsync(10);
  expect(hasStopped).toBe(true);
});

test('a long poll that runs out shows the match as it is by then', async () => {
  const server = await backend(':memory:');
  const { a, id } = await server.pair();
  const endWaits = holdTimers(7000);
  const poll = server.watcher.match(id, { after: 99, wait: 7 });
  await a.move(id, 1, 'rock');
  await expect.poll(() => Promise.race([poll, endWaits()])).toMatchObject({ version: 3 });
});

test.each([
  ['a minute', 0, 60],
  ['two days', -2, 2 * 86_400],
])('after a restart on a machine whose clock is %s behind, the time has moved by %i days', async (_, days, seconds) => {
  const server = await backend(await sqlite(), { now: undefined });
  const { a, id, match } = await server.pair();
  await server.stop();
  const { now } = Date;
  vi.spyOn(Date, 'now').mockImplementation(() => now() - seconds * 1000);
  await server.start();
  const movedMs = Date.parse((await a.match(id)).serverTime) - Date.parse(match.serverTime);
  expect([Math.round(movedMs / 86_400_000), movedMs >= 0]).toEqual([days, days === 0]);
});

test.each([
  ['debug', 1],
  ['info', 0],
])('at the level %s a request has %i lines, with its route and player and no secret', async (logLevel, count) => {
  const log = captureLog();
  const server = await backend(':memory:', { logLevel });
  const { a, id, invite } = await server.pair();
  await a.move(id, 1, 'scissors');
  await server.stop();
  const line = { route: '/v1/matches/:id/rounds/:n/move', player: a.id, status: 200 };
  expect(log.filter(({ method }) => method === 'PUT')).toMatchObject(Array(count).fill(line));
  expect(log.at(-1).msg).toBe('shutting down');
  expect(JSON.stringify(log)).not.toMatch(new RegExp(`${a.token}|${invite}|scissors`));
});

test('an outage is logged once, and a bug with its stack and without its message', async () => {
  const log = captureLog();
  const { store, hooks } = await hookedStore(':memory:');
  const server = await backend(store, { logLevel: 'error' });
  const player = await server.player();
  vi.spyOn(store.ratings, 'leaders').mockRejectedValue(new TypeError('a secret'));
  await expect(player.leaderboard()).rejects.toMatchObject({
    code: 'internal',
    message: expect.not.stringContaining('secret'),
  });
  hooks.query = () => Promise.reject(Object.assign(new Error('a secret'), { code: '57P01' }));
  expect([await refused(player.me()), await refused(player.me())]).toEqual(['unavailable', 'unavailable']);
  expect(log).toMatchObject([
    { msg: 'internal error', name: 'TypeError', stack: expect.arrayContaining([expect.stringContaining('lifecycle')]) },
    { msg: 'database unavailable', code: '57P01' },
  ]);
  expect(JSON.stringify(log)).not.toContain('secret');
});
