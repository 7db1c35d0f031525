import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Admin, Client } from '../../src/client/index.ts';
import { startServer } from '../../src/server/index.ts';
import { ADMIN_KEY, tools } from '../support/backend.ts';
import { scratch } from '../support/cli.ts';
import { prefixProxy, relay } from '../support/proxies.ts';
import { csharp, run } from './programs.ts';
import { stubbornServer } from './stubborn-server.ts';
import { unreliableProxy } from './unreliable-proxy.ts';

/** A server on the machine's clock, which a concurrent test can use. */
async function restartableServer({ onTestFinished }) {
  const db = join(scratch(onTestFinished), 'throwdown.db');
  const start = (port) => startServer({ db, port, adminKey: ADMIN_KEY, logLevel: 'silent' });
  let running = start(0);
  const { url } = await running;
  onTestFinished(async () => (await running).close());
  return {
    url,
    admin: new Admin(url, ADMIN_KEY),
    restart() {
      running = running.then((server) => server.close()).then(() => start(Number(new URL(url).port)));
      return running;
    },
  };
}

// These run side by side, since a client spends most of its time pausing before it tries again.
test.concurrent.for([
  ['TypeScript', async () => ['node', 'test/clients/scenario.js']],
  ['C#', async () => ['mono', await csharp(), 'conform']],
  ['Python', async () => ['python3', 'test/clients/scenario.py', 'conform']],
])(
  'the %s client plays through cut answers and a restart, and catches a forgery',
  async ([language, prepare], context) => {
    const { expect, skip } = context;
    skip(language === 'C#' && !tools.mono);
    skip(language === 'Python' && !tools.python3);
    const server = await restartableServer(context);
    const logins = await Promise.all(['host', 'guest'].map((name) => server.admin.signIn({ account: name, name })));
    let restarted = null;
    const proxy = await unreliableProxy(context, server.url, (answers) => {
      if (answers === 18) restarted = server.restart();
    });

    const [file, ...args] = await prepare();
    const origins = ['bot', 'invite', 'challenge', 'quick', 'rematch'];
    expect(await run(file, [...args, proxy.url, ...logins.map(({ token }) => token)])).toEqual([
      ...origins.map((origin) => `${origin} score`),
      'broken-commitment',
    ]);
    expect(await restarted).toMatchObject({ url: server.url });
    const { items } = await server.admin.listMatches();
    expect(items.map(({ origin }) => origin).reverse()).toEqual([...origins, 'bot']);
    expect(proxy.tally.cuts).toBeGreaterThan(8);
  },
);

// This takes ten seconds, because Mono cannot interrupt an unanswered handshake, and the client's limit on it is fixed.
test.concurrent.skipIf(!tools.mono)(
  'closing a C# session leaves nothing running, whatever it was doing',
  async (context) => {
    context
      .expect(await run('mono', [await csharp(), 'close', await stubbornServer(context)]))
      .toEqual([
        'unused: closed, 0 timers',
        'online, twice, blocking: closed, 0 timers',
        'after Dispose: closed, 0 timers',
        'offline: closed, 0 timers',
        'told to wait: closed, 0 timers',
        'connecting: closed, 0 timers',
        'from a handler on the main thread: closed, 0 timers',
        'from a handler on the pool: closed, 0 timers',
        'waits for a handler: True',
        'during a handler: closed, 0 timers',
        'catching up: closed',
      ]);
  },
);

test.skipIf(!tools.python3)(
  'the Python client outwaits a person who is slow, resigns or never moves',
  async (context) => {
    const server = await restartableServer(context);
    const [host, guest] = await Promise.all(['host', 'guest'].map((name) => new Client(server.url).signUp(name)));
    expect(await run('python3', ['test/clients/scenario.py', 'outwait', server.url, host.token, guest.token])).toEqual([
      'Round 1: Paper covers rock',
      'invite resignation',
      'invite resignation',
      'finished',
    ]);
  },
);

test.skipIf(!tools.mono)(
  "the C# client keeps to its caller's thread, can be cancelled, and gives codes",
  async (context) => {
    const server = await restartableServer(context);
    const proxy = await unreliableProxy(context, server.url);
    const url = await prefixProxy(proxy.url, '/games/rps');
    const dead = await relay(url);
    dead.set('down');
    expect(await run('mono', [await csharp(), 'behave', url, dead.url])).toEqual([
      'name kept: True',
      'time left: True',
      'cancelled',
      'leader: True 1 1082',
      'head to head: 1 1 paper 2',
      'not-found',
      'started finished on 1 thread',
      'settings reused: True, 3 gestures',
      'rock is a fist: True, described: True',
      'rock beats scissors: Rock crushes scissors',
      'match-over withdrawn',
      'match-over withdrawn',
      'closed',
      'unauthorized',
      'not-found',
      'offline',
    ]);
  },
);
