import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Client, isMyTurn } from '../../src/client/index.ts';
import { ADMIN_KEY, backend, refused, serve, sqlite } from '../support/backend.ts';
import { rps } from '../support/cli.ts';
import { prefixProxy, relay } from '../support/proxies.ts';
import { times } from '../support/stores.ts';

/** A session, and a log of its events. */
function connect({ token }, url, options) {
  const session = new Client(url, { token }).connect(options);
  const events = [];
  for (const event of ['challenge', 'start', 'finish']) session.on(event, ({ id }) => events.push([event, id]));
  onTestFinished(() => session.close());
  return { session, events };
}

async function playOut(live, gesture) {
  for await (const match of live) if (isMyTurn(match)) await live.move(gesture);
  return live.match.result;
}

describe.each([
  ['on a socket', (url) => url],
  ['where sockets are blocked', (url) => prefixProxy(url, '/rps', { sockets: false })],
])('%s', (_, through) => {
  test('a challenge is reported, accepted and played', async () => {
    const server = await backend(await sqlite());
    const [a, b] = [await server.player(), await server.player()];
    const url = await through(server.url);
    const [host, guest] = [connect(a, url), connect(b, url)];
    const played = new Promise((resolve) =>
      guest.session.on('start', (match) => resolve(playOut(guest.session.live(match), 'paper'))),
    );
    guest.session.on('challenge', ({ id }) => guest.session.accept(id));
    const match = await host.session.createMatch({ opponent: b.id, firstTo: 1 });
    expect(await Promise.all([playOut(host.session.live(match), 'rock'), played])).toMatchObject([
      { winner: 2 },
      { winner: 2 },
    ]);
    await expect.poll(() => guest.events).toEqual(['challenge', 'start', 'finish'].map((event) => [event, match.id]));
    await expect.poll(() => host.events).toEqual(['start', 'finish'].map((event) => [event, match.id]));
    expect(guest.session.matches.size).toBe(0);
  });

  test('a refusal keeps its code, a long wait is not sat out, and a stale token ends it', async () => {
    const server = await backend(await sqlite(), { limits: { unfinishedMatches: 1 } });
    const url = await through(server.url);
    const { session } = connect(await server.player(), url);
    await session.ready();
    await expect(session.join('NOPE')).rejects.toMatchObject({ code: 'not-found', status: 404 });
    await session.createMatch();
    await expect(session.createMatch()).rejects.toMatchObject({ code: 'rate-limited', retryAfter: 30 });
    expect(await refused(connect({ token: 'stale' }, url).session.ready())).toBe('unauthorized');
  });
});

test('it plays on through kill -9, checking every commitment', async () => {
  const db = await sqlite();
  const server = await serve(db);
  const { session } = connect(await server.player(), server.url);
  await session.ready();
  const live = session.live(await session.createMatch({ bot: 'champion', rounds: 6 }));
  for await (const match of live) {
    if (match.round === 3) {
      await server.stop('SIGKILL');
      live.until(() => !live.online).then(() => serve(db, [], { port: server.port }));
    }
    if (isMyTurn(match)) await live.move('rock');
  }
  expect(live.rounds.map(({ round, verified }) => verified && round)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('it catches up on what ended while it was cut off, and a request that lost its answer makes one match', async () => {
  const server = await serve(await sqlite());
  const { a, b, id } = await server.pair();
  const link = await relay(server.url);
  const { session, events } = connect(a, link.url, { silenceMs: 500 });
  await session.ready();
  link.set('deaf');
  const making = session.createMatch();
  await expect.poll(async () => (await a.listMatches()).items).toHaveLength(2);
  link.set('down');
  await b.resign(id);
  const unseen = await a.resign((await a.createMatch({ bot: 'random' })).id);
  link.set('up');
  const made = await making;
  await expect
    .poll(() => events)
    .toEqual([
      ['start', id],
      ['finish', id],
      ['finish', unseen.id],
    ]);
  expect((await a.listMatches({ status: ['waiting'] })).items).toMatchObject([{ id: made.id }]);
});

test('it reports each finish that it missed, and none from before it connected or of a match that it only watched', async () => {
  const server = await serve(await sqlite());
  const { a, b, id } = await server.pair();
  await a.resign(id);
  const offer = await b.rematch(id);
  const invite = await b.createMatch();
  // A new process takes long enough for that match to lie in the past.
  await rps('--version');
  const link = await relay(server.url);
  const { session, events } = connect(a, link.url);
  await session.ready();
  await session.live(await a.preview(invite.you.invite)).until(() => true);
  await session.cancel(offer.id);
  await session.live(id).until(() => true);
  link.set('down');
  const missed = [];
  while (missed.length < 25) missed.push((await a.resign((await a.createMatch({ bot: 'random' })).id)).id);
  missed.push((await a.resign((await a.join(invite.you.invite)).id)).id);
  const second = await b.rematch(invite.id);
  link.set('up');
  const expected = [
    ['challenge', offer.id],
    ['challenge', second.id],
    ...[offer.id, ...missed].map((id) => ['finish', id]),
  ];
  await expect.poll(() => events.toSorted()).toEqual(expected.sort());
});

test('a forged commitment ends a live match, and so does a restore', async () => {
  const [db, copy] = [await sqlite(), await sqlite()];
  const server = await serve(db);
  const { session } = connect(await server.player(), server.url);
  const forged = await session.createMatch({ bot: 'random' });
  expect(
    await refused(
      session.live({ ...forged, seats: [forged.seats[0], { ...forged.seats[1], commitment: '0' }] }).move('rock'),
    ),
  ).toBe('broken-commitment');

  const live = session.live(await session.createMatch({ bot: 'random', rounds: 9 }));
  await rps(['backup', '--db', db, copy]);
  await live.move('rock');
  await expect.poll(() => session.matches.get(live.id).round).toBe(2);
  await server.stop('SIGKILL');
  await serve(copy, [], { port: server.port });
  expect(await refused(live.until(() => false))).toBe('rewound');
  await expect.poll(() => session.matches.get(live.id)?.round).toBe(1);
});

test('after a restore, a match that it saw finish is followed again, to a second finish', async () => {
  const [db, copy] = [await sqlite(), await sqlite()];
  const server = await serve(db);
  const { a, b, id } = await server.pair();
  const { session, events } = connect(a, server.url);
  await session.ready();
  await rps(['backup', '--db', db, copy]);
  await session.resign(id);
  await server.stop('SIGKILL');
  await serve(copy, [], { port: server.port });
  await expect.poll(() => session.matches.get(id)?.status).toBe('playing');
  await b.resign(id);
  await expect.poll(() => events.map(([event]) => event)).toEqual(['start', 'finish', 'start', 'finish']);
});

test('with 1,000 challenges, catching up takes few requests, none of them refused, and finds those that have gone', async () => {
  const server = await backend(await sqlite(), {
    adminKey: ADMIN_KEY,
    limits: { signUps: { burst: 2000, perSecond: 1 } },
  });
  const player = await server.player();
  const link = await relay(server.url);
  const { session, events } = connect(player, link.url);
  await session.ready();
  const challenges = [];
  for (let made = 0; made < 1000; made += 50) {
    const challenge = async (rival) => ({ rival, ...(await rival.createMatch({ opponent: player.id })) });
    challenges.push(...(await times(50, () => server.player().then(challenge))));
    server.jump(1);
  }
  await expect.poll(() => session.matches.size).toBe(1000);

  link.set('down');
  const withdrawn = challenges.filter((_, at) => at % 40 === 0);
  for (const { rival, id } of withdrawn) await rival.cancel(id);
  link.set('up');
  await expect.poll(() => session.matches.size).toBe(975);
  const finishes = events.filter(([event]) => event === 'finish').map(([, id]) => id);
  expect(finishes.sort()).toEqual(withdrawn.map(({ id }) => id).sort());

  const metrics = await (
    await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })
  ).text();
  const reads = [...metrics.matchAll(/^throwdown_request_duration_seconds_count\{method="(?:GET|read)".* (\d+)$/gm)];
  expect(metrics).toContain('throwdown_refusals_total{code="rate-limited"} 0');
  expect(reads.reduce((sum, [, count]) => sum + Number(count), 0)).toBeLessThan(150);
});

test.each([
  ['a session in the queue', (client) => client.connect()],
  ["a match's own socket", (client, match) => client.live(match)],
])('with default options, %s replaces a silent connection within 12 seconds', async (_, follow) => {
  const server = await serve(await sqlite());
  const [player, opponent] = await times(2, () => server.player());
  const match = await player.quickMatch();
  const link = await relay(server.url);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const connected = follow(new Client(link.url, player), match.id);
  onTestFinished(connected.close);
  const status = () => (connected.match ?? connected.matches?.get(match.id))?.status;
  await expect.poll(status).toBe('waiting');

  // The connection that exists stays silent, and a new one works.
  link.set('frozen');
  link.set('up');
  await opponent.quickMatch();
  await vi.advanceTimersByTimeAsync(12_000);
  await expect.poll(status).toBe('playing');
});

test("subscribe works without its object, as React's useSyncExternalStore calls it", async () => {
  const server = await backend(await sqlite());
  const { session } = connect(await server.player(), server.url);
  const live = session.live(await session.createMatch({ bot: 'random' }));
  const listeners = [session, live].map(({ subscribe }) => {
    const listener = vi.fn();
    return { listener, unsubscribe: subscribe(listener) };
  });
  await live.move('rock');
  for (const { listener, unsubscribe } of listeners) {
    expect(listener).toHaveBeenCalled();
    unsubscribe();
    listener.mockClear();
  }
  session.close();
  for (const { listener } of listeners) expect(listener).not.toHaveBeenCalled();
});
