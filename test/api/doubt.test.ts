// What clients are told by a node that cannot reach its database, or that cannot be sure of what it has cached.
import { expect, onTestFinished, test, vi } from 'vitest';
import { ADMIN_KEY, backend, refused } from '../support/backend.ts';
import { gate, hookedStore } from '../support/stores.ts';
import { holdTimers } from '../support/timers.ts';

const away = () => Promise.reject(new Error('The database is away.'));

async function start() {
  const hooked = await hookedStore(':memory:', { isShared: true });
  const server = await backend(hooked.store, { adminKey: ADMIN_KEY });
  const setHooks = (hook) => Object.assign(hooked.hooks, { query: hook, write: hook });
  return {
    ...server,
    ...hooked,
    loseDatabase: () => setHooks(away),
    regainDatabase: () => setHooks(() => {}),
    /** The node throws away what it knows of players, as it does whenever it connects anew. */
    reconnect: () => hooked.peers.listener.reconnected(),
    forgetTokens: () => hooked.driver.query('delete from throwdown_tokens'),
  };
}

test('a move is taken in and stored later, while other requests are only refused', async () => {
  const server = await start();
  const { a, id } = await server.pair();
  server.loseDatabase();
  server.reconnect();
  const answers = [a.move(id, 1, 'rock'), a.resign(id), a.listBots()].map(refused);
  expect(await Promise.all(answers)).toEqual(['unavailable', 'unavailable', 'accepted']);
  const line = await server.connect(a);
  expect([line.frames[0].code, await line.closed]).toEqual(['unavailable', 1013]);
  server.regainDatabase();
  await expect.poll(() => a.match(id)).toMatchObject({ status: 'playing', you: { gesture: 'rock' } });
});

test('a token that a failover has lost stops working for requests, polls and sockets', async () => {
  const server = await start();
  const [{ a, b, id }, other] = [await server.pair(), await server.pair()];
  const line = await server.connect(other.a);
  const poll = refused(b.move(id, 1, 'rock', { wait: 25 }));
  await server.watcher.match(id, { after: 2 });
  await server.forgetTokens();
  server.reconnect();
  expect(await refused(a.me())).toBe('unauthorized');
  await server.admin.cancelMatch(id);
  expect([await poll, await line.closed]).toEqual(['unauthorized', 1008]);
});

test('a socket whose token has ended refuses its next frame and closes, and does not carry it out', async () => {
  // The regular check of tokens could otherwise close the socket before the frame is read.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const server = await start();
  const { token, id } = await server.admin.signIn({ account: 'a', name: 'a', tokenSeconds: 60 });
  const line = await server.connect({ token });
  line.send({ type: 'create', id: 'late' });
  server.jump(60);
  expect([await line.closed, line.frames.slice(1)]).toMatchObject([1008, [{ id: 'late', code: 'unauthorized' }]]);
  expect((await server.admin.listMatches({ player: id })).items).toEqual([]);
});

test('a move that has waited in vain keeps its receipt, even if the database has gone since', async () => {
  const server = await start();
  const { a, id } = await server.pair();
  const endWaits = holdTimers(7000);
  const moving = a.move(id, 1, 'rock', { wait: 7 });
  await server.watcher.match(id, { after: 2 });
  server.loseDatabase();
  server.reconnect();
  endWaits();
  expect((await moving).you.gesture).toBe('rock');
});

test.each([
  ['the same version with another gesture', (game) => game.a.move(game.id, 1, 'paper')],
  ['the same version in another state', (game) => game.a.resign(game.id)],
  ['an earlier version', (game) => game.a.match(game.id)],
])('when a failover leaves %s, both kinds of socket close with 1013', async (_, goOn) => {
  const server = await start();
  const game = await server.pair();
  const lines = [await server.connect(game.b), await server.socket(game.id)];
  const [{ stamp, data }] = await server.driver.query('select stamp, data from matches');
  await game.a.move(game.id, 1, 'rock');
  await server.driver.query('update matches set stamp = $1, data = $2', stamp, data);
  await goOn(game);
  expect(await Promise.all(lines.map(({ closed }) => closed))).toEqual([1013, 1013]);
});

test('a socket that closes during its hello leaves no trace', async () => {
  const server = await start();
  const { a, id } = await server.pair();
  const lookUp = gate();
  server.hooks.query = (sql) => sql.includes('throwdown_tokens t') && lookUp.wait();
  server.reconnect();
  const lines = [await server.connect(), await server.socket(id)];
  for (const line of lines) line.send({ type: 'hello', token: a.token });
  await lookUp.reached;
  for (const { ws } of lines) ws.close();
  await Promise.all(lines.map(({ closed }) => closed));
  lookUp.open();
  await a.match(id);
  await server.settle();
  expect(await server.driver.query('select node from throwdown_sockets')).toEqual([]);
});

test('the metrics are served while the database is away, without the count of matches', async () => {
  const server = await start();
  const scrape = async () => {
    const response = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
    return response.text();
  };
  expect(await scrape()).toContain('throwdown_matches{status="playing"} 0');
  server.loseDatabase();
  const text = await scrape();
  expect(text).not.toContain('throwdown_matches{');
  expect(text).not.toMatch(/^nodejs_active_\w+_total/m);
  expect(text).toMatch(/^process_cpu_seconds_total/m);
  expect(await scrape()).toMatch(/^throwdown_database_failures_total [1-9]/m);
});
