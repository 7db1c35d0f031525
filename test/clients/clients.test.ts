import { expect, test } from 'vitest';
import { ADMIN_KEY, serve, sqlite, tools } from '../support/backend.ts';
import { prefixProxy, relay } from '../support/proxies.ts';
import { csharp, run } from './programs.ts';
import { stubbornServer } from './stubborn-server.ts';
import { unreliableProxy } from './unreliable-proxy.ts';

test.for([
  ['TypeScript', async () => ['node', 'test/clients/scenario.js']],
  ['C#', async () => ['mono', await csharp(), 'conform']],
  ['Python', async () => ['python3', 'test/clients/scenario.py', 'conform']],
])(
  'the %s client plays through cut answers and a restart, and catches a forgery',
  async ([language, prepare], { skip }) => {
    skip(language === 'C#' && !tools.mono);
    skip(language === 'Python' && !tools.python3);
    const db = await sqlite();
    const launch = (port) => serve(db, [], { port, shell: `export RPS_ADMIN_KEY=${ADMIN_KEY}` });
    const server = await launch(0);
    const logins = await Promise.all(['host', 'guest'].map((name) => server.admin.signIn({ account: name, name })));
    let restarted = null;
    const proxy = await unreliableProxy(server.url, (answers) => {
      if (answers === 18) restarted = server.stop('SIGKILL').then(() => launch(server.port));
    });

    const [file, ...args] = await prepare();
    const origins = ['bot', 'invite', 'challenge', 'quick', 'rematch'];
    expect(await run(file, [...args, proxy.url, ...logins.map(({ token }) => token)])).toEqual([
      ...origins.map((origin) => `${origin} score`),
      'broken-commitment',
    ]);
    const { items } = await (await restarted).admin.listMatches();
    expect(items.map(({ origin }) => origin).reverse()).toEqual([...origins, 'bot']);
    expect(proxy.tally.cuts).toBeGreaterThan(8);
  },
);

test.skipIf(!tools.python3)('the Python client outwaits a person who is slow, resigns or never moves', async () => {
  const server = await serve(await sqlite());
  const [host, guest] = [await server.player(), await server.player()];
  expect(await run('python3', ['test/clients/scenario.py', 'outwait', server.url, host.token, guest.token])).toEqual([
    'Round 1: Paper covers rock',
    'invite resignation',
    'invite resignation',
    'finished',
  ]);
});

test.skipIf(!tools.mono)("the C# client keeps to its caller's thread, can be cancelled, and gives codes", async () => {
  const url = await prefixProxy((await unreliableProxy((await serve(await sqlite())).url)).url, '/games/rps');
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
    'match-over withdrawn',
    'match-over withdrawn',
    'closed',
    'unauthorized',
    'not-found',
    'offline',
  ]);
});

test.skipIf(!tools.mono)('closing a C# session leaves nothing running, whatever it was doing', async () => {
  expect(await run('mono', [await csharp(), 'close', await stubbornServer()])).toEqual([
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
});
