import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { Admin, Client } from '../../src/client/index.ts';
import { startServer } from '../../src/server/index.ts';
import { BUNDLED_RPS } from './cli.ts';
import { readyIfNew } from './ready-databases.ts';
import { V8_FLAGS } from './v8-flags.ts';

export { memory, onBothStores, postgres, refused, select, sql, sqlite, tools } from './databases.ts';
export { onReadyStores, readyPostgres } from './ready-databases.ts';

export const ADMIN_KEY = 'k'.repeat(32);

/** A server in this process, on a clock that only the test moves. */
export async function backend(db, options = {}) {
  let time = Date.UTC(2030, 0, 1);
  const start = (more) => startServer({ db, port: 0, logLevel: 'silent', now: () => time, ...options, ...more });
  await readyIfNew(db);
  let server = await start();
  onTestFinished(() => server?.close());
  const { url } = server;
  const calls = api(url);
  return {
    ...calls,
    /** Waits until what the server has set off by itself is stored. Commits go in order, so a sign-up's follows it. */
    settle: () => calls.player(),
    async pass(seconds) {
      for (let left = seconds; left > 0; left--) {
        time += 1000;
        await server.sweep();
      }
    },
    sweep: () => server.sweep(),
    /** Moves the clock with no sweep. */
    jump(seconds) {
      time += seconds * 1000;
    },
    async stop() {
      const stopping = server;
      server = undefined;
      await stopping.close();
    },
    async start(more = {}) {
      server = await start({ port: Number(new URL(url).port), ...more });
    },
  };
}

/** `rps serve` in a process of its own. `shell` runs before it, to set a limit. */
export async function serve(db, args = [], { port = 0, shell = '' } = {}) {
  const command = [process.execPath, ...V8_FLAGS, BUNDLED_RPS, 'serve', '--db', db, '--port', `${port}`, ...args];
  const child = execa('sh', ['-c', `${shell}\nexec "$@"`, 'sh', ...command], { reject: false });
  const stop = (signal) => {
    child.kill(signal);
    return child;
  };
  onTestFinished(async () => void (await stop('SIGKILL')));
  const [url] = await Promise.race([once(createInterface({ input: child.stdout }), 'line'), child.then(() => [])]);
  if (!url) throw new Error((await child).stderr);
  return { ...api(url), pid: child.pid, port: new URL(url).port, stop };
}

function api(url) {
  const as = (player) => new Client(url, { token: player?.token });
  async function player(name = 'someone') {
    const client = as();
    return Object.assign(client, { id: (await client.signUp(name)).id });
  }
  return {
    url,
    as,
    player,
    watcher: as(),
    admin: new Admin(url, ADMIN_KEY),
    /** Two players in a match that has started. */
    async pair(settings = {}) {
      const [a, b] = [await player('a'), await player('b')];
      const { id, you } = await a.createMatch(settings);
      return { a, b, id, invite: you.invite, match: await b.join(you.invite) };
    },
    /** A group that waits, with `size` players in it, of whom the first is its host. */
    async group(size, settings = {}) {
      const players = await Promise.all(Array.from({ length: size }, (_, at) => player(`p${at + 1}`)));
      const { id, you } = await players[0].createMatch({ pick: 'winner', ...settings });
      for (const guest of players.slice(1)) await guest.join(you.invite, { groups: true });
      return { players, host: players[0], id, invite: you.invite };
    },
    async raw(method, path, { token, body, headers } = {}) {
      const authorization = token ? { authorization: `Bearer ${token}` } : {};
      const response = await fetch(url + path, { method, body, headers: { ...authorization, ...headers } });
      return { status: response.status, headers: response.headers, body: await response.json().catch(() => null) };
    },
    /** A player's socket, once it has been welcomed. */
    async connect(player, options) {
      const line = await socket(`${url.replace('http', 'ws')}/v1/socket`, null, options);
      if (player) line.send({ type: 'hello', token: player.token });
      if (player) await line.next(({ type }) => type !== 'match');
      return line;
    },
    socket: (id, player, options) => socket(`${url.replace('http', 'ws')}/v1/matches/${id}/socket`, player, options),
  };
}

async function socket(url, player, options) {
  const ws = new WebSocket(url, options);
  const frames = [];
  let read = 0;
  const awaited = new Map();
  ws.on('message', (data) => {
    const frame = JSON.parse(data);
    frames.push(frame);
    awaited.get(frame.id)?.(frame);
  });
  const closed = new Promise((resolve) => ws.on('close', resolve));
  await once(ws, 'open');
  ws.on('error', () => {});
  onTestFinished(() => ws.terminate());
  const send = (frame) => ws.send(JSON.stringify(frame));
  /** The next unread frame that passes `test`. */
  async function next(test = () => true) {
    for (;;) {
      while (read < frames.length) if (test(frames[read++])) return frames[read - 1];
      await once(ws, 'message');
    }
  }
  if (player) {
    send({ type: 'hello', token: player.token });
    await next((frame) => frame.match?.you || frame.code);
  }
  return {
    ws,
    frames,
    closed,
    send,
    next,
    /** Sends a request, and gives the frame that answers it. */
    ask(frame) {
      const id = randomUUID();
      send({ ...frame, id });
      return new Promise((resolve) => awaited.set(id, resolve));
    },
    match: async (test) => (await next(({ match }) => match && test(match))).match,
  };
}

export async function playRound({ a, b, id }, round, first, second) {
  await a.move(id, round, first);
  return b.move(id, round, second);
}

/** Plays a group's round, with a gesture or null for each seat. Gives the answer to the last move. */
export async function playGroupRound({ players, id }, round, gestures) {
  let match = null;
  for (const [at, gesture] of gestures.entries()) if (gesture) match = await players[at].move(id, round, gesture);
  return match;
}
