import { describe, expect, onTestFinished, test } from 'vitest';
import { Client, isMyTurn } from '../../dist/client/index.js';
import { backend, refused, serve, sqlite } from '../support/backend.ts';
import { rps } from '../support/cli.ts';
import { prefixProxy, relay } from '../support/proxies.ts';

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
