import { describe, expect, test } from 'vitest';
import { ADMIN_KEY, backend, sqlite, tools } from '../support/backend.ts';
import { rps } from '../support/cli.ts';
import { puppets } from './puppet.ts';
import { recordingProxy } from './recording-proxy.ts';

const puppet = puppets();

const AN_HOUR = 3600;

/** A game, and its player on another device. The server's clock runs, and `clock.aheadMs` moves it on. */
async function setUp() {
  const clock = { aheadMs: 0 };
  const server = await backend(await sqlite(), { adminKey: ADMIN_KEY, now: () => Date.now() + clock.aheadMs });
  const player = await server.player('amber');
  const proxy = await recordingProxy(server.url);
  return { ...(await puppet(proxy.url, player.token)), server, clock, player, proxy };
}

async function playAndResign(player) {
  const { id } = await player.createMatch({ bot: 'random' });
  await player.resign(id);
  return id;
}

describe.skipIf(!tools.mono)('a C# session on a silent network', () => {
  test.for([
    ['in the queue', 'quick 300'],
    ['in a match with a short clock', 'create 9 60'],
  ])('pings %s, and replaces a connection that does not answer', async ([, command]) => {
    const { ask, proxy } = await setUp();
    expect(await ask('limits')).toBe('45 4 6');
    await ask(`setLimits ${AN_HOUR} 0.02 ${AN_HOUR}`);
    const match = await ask(command);
    await expect.poll(() => proxy.framesOf('ping').length).toBeGreaterThan(3);
    expect(proxy.framesOf('hello')).toHaveLength(1);

    await ask(`setLimits ${AN_HOUR} 0.02 0.5`);
    await ask(`read ${match}`);
    proxy.fallSilent();
    await expect.poll(() => proxy.framesOf('hello').length).toBeGreaterThan(1);
  });

  test("sends no ping for a long clock, a finished match or someone else's challenge", async () => {
    const { ask, proxy, server, player } = await setUp();
    await (await server.player()).createMatch({ opponent: player.id, moveSeconds: 30 });
    await ask(`move ${await ask('create 1 30')}`);
    await ask(`setLimits 0.3 0.01 ${AN_HOUR}`);
    await ask('create 9 61');
    await expect.poll(() => proxy.framesOf('hello').length).toBeGreaterThan(2);
    expect(proxy.framesOf('ping')).toEqual([]);
  });
});

describe.skipIf(!tools.mono)('a C# session after a break', () => {
  test('confirms 350 challenges by the page, and repeats no request that was answered', async () => {
    const { ask, events, proxy, server, player } = await setUp();
    await ask('connect');
    const challenges = [];
    for (let batch = 0; batch < 7; batch++) {
      const challenge = async (_, at) => {
        const rival = server.as(await server.admin.signIn({ account: `${batch}-${at}`, name: 'rival' }));
        return { rival, id: (await rival.createMatch({ opponent: player.id })).id };
      };
      challenges.push(...(await Promise.all(Array.from({ length: 50 }, challenge))));
    }
    await expect.poll(() => events.challenged.length).toBe(350);
    const match = await ask('create 9 300');

    // The challenges fill four pages, and the third has to be asked for twice.
    const pages = () => proxy.requests.filter(({ path }) => path.startsWith('/v1/challenges'));
    proxy.intercept = (_, reply) => pages().length === 3 && reply.writeHead(502).end('<h1>Bad Gateway</h1>');
    const withdrawn = challenges.filter((_, at) => at % 25 === 0);
    await proxy.drop(() => Promise.all(withdrawn.map(({ rival, id }) => rival.cancel(id))));
    expect(await ask(`move ${match}`)).toBe('1');
    await expect.poll(() => events.finished.toSorted()).toEqual(withdrawn.map(({ id }) => id).sort());

    expect([await ask('count'), events.challenged.length]).toEqual(['337', 350]);
    expect([pages().length, proxy.framesOf('read').length]).toEqual([5, withdrawn.length]);
  });

  test('reports once each match that began and ended meanwhile, and none from before its time', async () => {
    const { ask, events, proxy, player, clock } = await setUp();
    await playAndResign(player);
    clock.aheadMs += AN_HOUR * 1000;
    const seen = await ask('create 1 300');
    await ask(`move ${seen}`);
    const followed = await ask('create 9 300');

    // These are more than one page holds.
    const missed = await proxy.drop(async () => {
      await player.resign(followed);
      return Promise.all(Array.from({ length: 25 }, () => playAndResign(player)));
    });
    await expect.poll(() => events.finished.length).toBeGreaterThanOrEqual(27);
    const last = await proxy.drop(() => playAndResign(player));
    await expect.poll(() => events.finished).toContain(last);
    await ask(`read ${last}`);
    await ask('count');
    expect(events.finished.toSorted()).toEqual([seen, followed, ...missed, last].sort());
  });

  test('still finds a missed match if the connection breaks again before it has', async () => {
    const { ask, events, proxy, player } = await setUp();
    await ask('connect');
    proxy.intercept = (_, reply) => reply.writeHead(502).end();
    const missed = await proxy.drop(() => playAndResign(player));
    await expect.poll(() => proxy.requests.length).toBeGreaterThan(0);
    await proxy.drop(async () => {
      await expect.poll(() => events.online).toHaveLength(4);
      proxy.intercept = undefined;
    });
    await expect.poll(() => events.finished).toEqual([missed]);
  });

  test('follows a finished match again when a restore has put it back in play', async () => {
    const [db, copy] = [await sqlite(), await sqlite()];
    const server = await backend(db);
    const { ask, events } = await puppet(server.url, (await server.player()).token);
    const match = await ask('create 1 300');
    await rps(['backup', '--db', db, copy]);
    await ask(`move ${match}`);
    await server.stop();
    await server.start({ db: copy });

    await expect.poll(() => events.started).toEqual([match, match]);
    expect(await ask(`move ${match}`)).toBe('1');
    await expect.poll(() => events.finished).toEqual([match, match]);
  });
});

describe.skipIf(!tools.mono)("a fault in the C# client's serialiser", () => {
  test.for([
    ['writing', 'before'],
    ['writing', 'after'],
    ['reading', 'before'],
    ['reading', 'after'],
    ['members', 'before'],
  ])('ends a session, with %s stripped %s it has connected', async ([stripped, when]) => {
    const { ask, events } = await setUp();
    if (when === 'after') await ask('connect');
    await ask(`strip ${stripped}`);
    expect([await ask('create 9 300'), await ask('isOnline')]).toEqual(['serialiser', 'False']);
    expect(events.failed).toEqual(['serialiser']);
  });

  test("is thrown by an HTTP call, while a proxy's page and a cut answer are offline", async () => {
    const { ask, proxy } = await setUp();
    await ask('setPatience 0');
    for (const [status, type, body] of [
      [502, 'text/html', '<h1>Bad Gateway</h1>'],
      [200, 'text/html', '<style>p { margin: 0 }</style>Sign in to this network.'],
      [200, 'application/json', ''],
      [200, 'application/json', '{"ratings":[{}],"name":"\\"}'],
      [401, 'application/problem+json', '{"code":"unauthorized"'],
    ]) {
      proxy.intercept = (_, reply) => reply.writeHead(status, { 'content-type': type }).end(body);
      expect(await ask('me'), body).toBe('offline');
    }
    proxy.intercept = undefined;
    await ask('strip reading');
    expect(await ask('me')).toBe('serialiser');
  });
});
