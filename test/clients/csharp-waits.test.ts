// The C# client against servers that do only what a test tells them to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { tools } from '../support/backend.ts';
import { puppets } from './puppet.ts';

const puppet = puppets();

const welcome = (socket) => socket.send(JSON.stringify({ type: 'welcome', player: { id: 'amber' } }));

/** It notes each request, and gives the player the name of the token that was sent. `greet` is called at each hello. */
async function scriptedServer(greet = welcome) {
  const requests = [];
  const sockets = [];
  const server = createServer(async (request, response) => {
    const token = request.headers.authorization.replace('Bearer ', '');
    requests.push(`${request.method} ${request.url} ${token} ${await text(request)}`.trim());
    if (request.method === 'DELETE') response.writeHead(204).end();
    else if (request.method === 'POST') response.writeHead(201).end(JSON.stringify({ token: 'other' }));
    else response.end(JSON.stringify({ name: token }));
  });
  new WebSocketServer({ server }).on('connection', (socket) => {
    socket.on('error', () => socket.terminate());
    socket.once('message', () => greet(socket, sockets.push(socket)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, sockets };
}

const never = () => new Promise(() => {});

describe.skipIf(!tools.mono)('the C# client', () => {
  test('makes another token and ends the others, and keeps its own', async () => {
    const { url, requests } = await scriptedServer();
    const { ask } = await puppet(url, 'mine');
    expect([await ask('createToken'), await ask('endOtherTokens'), await ask('me')]).toEqual(['other', 'done', 'mine']);
    expect(requests).toEqual(['POST /v1/me/tokens mine', 'DELETE /v1/me/tokens mine', 'GET /v1/me mine']);
  });

  test.each(['giveFirstToken late', 'failFirstLogin'])(
    'gives up on a getToken that does not answer, calls it again, and is not harmed by %s',
    async (lateOutcome) => {
      const { url } = await scriptedServer();
      let login = never;
      const { ask, events } = await puppet(url, () => login());
      expect(await ask('tokenLimit')).toBe('15');
      await ask('setPatience 0');
      await ask('setTokenLimit 0.05');
      while (events.login.length === 0) expect(await ask('me')).toBe('offline');
      login = async () => 'newer';
      await ask('setTokenLimit 15');
      expect(await ask('me')).toBe('newer');
      await ask(lateOutcome);
      expect(await ask('me')).toBe('newer');
    },
  );

  test('keeps a session trying while getToken does not answer, and uses a late token if it has no other', async () => {
    const { url } = await scriptedServer();
    const { ask, events } = await puppet(url, never);
    await ask('setTokenLimit 0.05');
    const connecting = ask('connect');
    await expect.poll(() => events.login.length).toBeGreaterThan(1);
    expect(await ask('isOnline')).toBe('False');
    await ask('giveFirstToken late');
    expect([await connecting, await ask('me')]).toEqual(['done', 'late']);
  });

  test('survives a getToken that blocks its thread, if that is not the main thread', async () => {
    const { url } = await scriptedServer();
    const { ask } = await puppet(url, 'unused');
    expect(await ask('meAfterBlockedLogin')).toBe('second');
  });

  test('replaces a socket that sends pings but never a welcome', async () => {
    const { url, sockets } = await scriptedServer((socket, count) => {
      if (count > 1) return welcome(socket);
      const pinging = setInterval(() => socket.send('{"type":"ping"}'), 20);
      socket.on('close', () => clearInterval(pinging));
    });
    const { ask } = await puppet(url, 'mine');
    await ask('setWelcomeTime 0.5');
    expect(await ask('connect')).toBe('done');
    expect(sockets.length).toBeGreaterThan(1);
  });

  test("answers the protocol's pings while the main thread is blocked, with events waiting for it", async () => {
    const { url, sockets } = await scriptedServer();
    const { ask, events } = await puppet(url, 'mine');
    await ask('connect');
    // The puppet answers this, and then blocks until the next command.
    await ask('block');
    const [socket] = sockets;
    for (const id of ['a', 'b']) {
      const match = { id, version: 1, status: 'playing', you: {}, seats: [{}, {}] };
      socket.send(JSON.stringify({ type: 'match', match }));
      socket.ping();
      await once(socket, 'pong');
    }
    expect(events.started).toEqual([]);
    ask('unblock');
    await expect.poll(() => events.started).toEqual(['a', 'b']);
  });
});
