import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src/server/index.ts';
import { Limiter } from '../../src/server/limits.ts';
import { ADMIN_KEY, backend, refused } from '../support/backend.ts';

const start = (options) => backend(':memory:', options);
const times = (length, task) => Promise.all(Array.from({ length }, (_, at) => task(at)));
const few = { burst: 3, perSecond: 1 };

test("a player's requests and frames share one budget, which refills", async () => {
  const server = await start();
  const { a, b, id } = await server.pair();
  const socket = await server.socket(id, a);
  for (let sent = 0; sent < LIMITS.playerRequests.burst; sent++)
    socket.send({ type: 'move', round: 1, gesture: 'rock' });
  socket.send({ type: 'move', round: 1, gesture: 'rock', id: 'over' });
  expect(await socket.next(({ id }) => id === 'over')).toMatchObject({ code: 'rate-limited' });
  await expect(a.me()).rejects.toMatchObject({ status: 429, retryAfter: 1 });
  expect(await refused(b.me())).toBe('accepted');
  await server.pass(1);
  expect(await refused(a.me())).toBe('accepted');
});

test('requests with no valid token count against the address, except health checks', async () => {
  const server = await start({ limits: { addressRequests: few } });
  const answers = await times(4, () => refused(server.as({ token: 'guess' }).me()));
  expect(answers.toSorted()).toEqual(['rate-limited', 'unauthorized', 'unauthorized', 'unauthorized']);
  expect(await server.watcher.health()).toEqual({ status: 'ok' });
});

test.each([
  [undefined, (at) => `203.0.113.${at}`, 3],
  ['127.0.0.1', (at) => `203.0.113.${at}`, 5],
  ['1', (at) => `203.0.113.${at}`, 5],
  ['loopback', (at) => `198.51.100.${at}, 203.0.113.1`, 3],
  ['loopback', (at) => `2001:db8::${at}`, 3],
  ['true', (at) => `2001:db8:0:${at}::1`, 5],
  ['10.0.0.0/8, 127.0.0.0/8', (at) => `${at % 2 ? '::ffff:' : ''}203.0.113.1`, 3],
  ['1', (at) => `198.51.100.${at}, 203.0.113.1:${5000 + at}`, 3],
])('sign-ups with trustProxy %s', async (trustProxy, forwarded, allowed) => {
  const server = await start({ trustProxy, limits: { signUps: few } });
  const answers = await times(5, (at) =>
    server.raw('POST', '/v1/players', { body: '{"name":"a"}', headers: { 'x-forwarded-for': forwarded(at) } }),
  );
  expect(answers.filter(({ status }) => status === 201)).toHaveLength(allowed);
});

test('after too many wrong invite codes, a right one is refused too, but not to a neighbour', async () => {
  const server = await start();
  const [owner, guest] = await times(2, () => server.player());
  const { you } = await owner.createMatch();
  const answers = await times(LIMITS.wrongInvites.burst + 5, (at) => refused(guest.join(`GUESS${at}`)));
  expect(answers.filter((code) => code === 'rate-limited')).toHaveLength(5);
  expect(await refused(guest.join(you.invite))).toBe('rate-limited');
  expect(await refused(owner.join(you.invite))).toBe('accepted');
  await server.pass(2);
  expect(await refused(guest.join(you.invite))).toBe('accepted');
});

test('new players buy no more guesses than their address has', async () => {
  const server = await start({ limits: { addressWrongInvites: few } });
  const answers = await times(5, async () => refused((await server.player()).join('GUESS')));
  expect(answers.filter((code) => code === 'not-found')).toHaveLength(few.burst);
});

test("the page's files and new sockets share a budget that is apart from the address's requests", async () => {
  const server = await start({ limits: { addressRequests: { burst: 2, perSecond: 1 } } });
  const { id } = await (await server.player()).createMatch();
  const load = async (path) => (await server.raw('GET', path)).status;
  await Promise.all([server.connect(null), server.socket(id)]);
  const statuses = [];
  for (const path of ['/', '/settings.js', '/client.js', '/', '/', '/v1/rules', '/v1/rules'])
    statuses.push(await load(path));
  expect(statuses).toEqual([200, 200, 200, 200, 429, 200, 429]);
  server.jump(1);
  expect([await load('/'), await load('/')]).toEqual([200, 429]);
});

test('the default limits let a full room on one address arrive in one instant, mistype, and come back twice', () => {
  let now = 0;
  const limiter = new Limiter(LIMITS, () => now);
  const address = '203.0.113.1';
  const stranger = { address, player: undefined };
  const eachPhone = (count, task) => {
    for (let done = 0; done < 255 * count; done++) task();
  };
  function connect() {
    eachPhone(2, () => limiter.chargeLoad(address));
    // A hello is charged to the address if the node has yet to see its token.
    eachPhone(1, () => limiter.charge(stranger));
  }
  function evening() {
    eachPhone(9, () => limiter.chargeLoad(address));
    eachPhone(6, () => limiter.charge(stranger));
    for (let typos = 0; typos < 50; typos++) limiter.chargeInvite(stranger, false);
    eachPhone(1, () => limiter.chargeInvite(stranger, true));
    eachPhone(1, () => limiter.chargeSignUp(stranger));
    eachPhone(2, () => limiter.countConnection(address, undefined));
    connect();
    now += 1000;
    connect();
    // The second time, they reload the page.
    now += 1000;
    eachPhone(9, () => limiter.chargeLoad(address));
    connect();
  }
  expect(evening).not.toThrow();
});

test('a large page costs a request for each hundred items', async () => {
  const player = await (await start({ limits: { playerRequests: { burst: 30, perSecond: 1 } } })).player();
  const answers = [];
  for (const limit of [1000, 1000, ...Array(11).fill(100)]) answers.push(await refused(player.listMatches({ limit })));
  expect(answers).toEqual([...Array(12).fill('accepted'), 'rate-limited']);
});

test.each(['playerConnections', 'addressConnections', 'nodeConnections'])(
  '%s counts sockets and polls',
  async (limit) => {
    const server = await start({ limits: { [limit]: 2 } });
    const { a, id } = await server.pair();
    const poll = () => refused(a.match(id, { after: 0 }));
    const sockets = await times(2, () => server.socket(id, a));
    expect(await poll()).toBe('rate-limited');
    expect(await server.socket(id, a).then(({ frames }) => frames.at(-1).code, String)).toMatch(/rate-limited|429/);
    sockets[0].ws.close();
    await expect.poll(poll).toBe('accepted');
  },
);

test('unfinished matches are capped, also when made at once', async () => {
  const player = await (await start()).player();
  const answers = await times(LIMITS.unfinishedMatches + 3, () => refused(player.createMatch()));
  expect(answers.filter((code) => code === 'rate-limited')).toHaveLength(3);
  await player.cancel((await player.listMatches()).items[0].id);
  expect(await refused(player.quickMatch())).toBe('accepted');
  expect(await refused(player.quickMatch())).toBe('accepted');
});

test('lifting the limits leaves the sizes', async () => {
  const server = await start({ limits: false });
  const player = await server.player();
  const [{ id }] = await times(LIMITS.unfinishedMatches + 1, () => player.createMatch());
  expect(await refused(player.join('x'.repeat(16_384)))).toBe('too-large');
  const socket = await server.socket(id);
  socket.ws.send('x'.repeat(16_385));
  expect(await socket.closed).toBe(1009);
});

test('a socket that never reads is dropped', async () => {
  const server = await start({ limits: false });
  const { ws, closed } = await server.socket((await server.pair()).id);
  ws.pause();
  // Each error repeats the frame's id, so these fill the network's buffers quickly.
  const frame = JSON.stringify({ id: 'x'.repeat(16_000) });
  let failure = null;
  for (let sent = 0; sent < 5000 && !failure; sent++) failure = await new Promise((resolve) => ws.send(frame, resolve));
  expect(failure).toBeInstanceOf(Error);
  expect(await closed).toBe(1006);
});

test.each([
  ['pipelines without reading', 'GET /v1/rules/rps-101 HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(200)],
  [
    'asks to upgrade where it cannot',
    'OPTIONS /v1/me HTTP/1.1\r\nHost: a\r\nConnection: upgrade, close\r\nUpgrade: websocket\r\n\r\n',
  ],
])('a connection that %s is closed', async (_, requests) => {
  const socket = connect(Number(new URL((await start()).url).port), '127.0.0.1').on('error', () => {});
  socket.resume().write(requests);
  await new Promise((resolve) => socket.on('close', resolve));
  expect(socket.bytesRead).toBeLessThan(40 * 340_000);
});

test.each([
  ["a match's socket", (server, id, owner) => server.socket(id, owner)],
  ["a player's socket", (server, _, owner) => server.connect(owner)],
])('%s that answers its pings keeps a place in the queue, and one that does not is dropped', async (_, open) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const server = await start();
  const owner = await server.player();
  const { id } = await owner.quickMatch();
  const [living, dead] = [await open(server, id, owner), await server.socket(id, null, { autoPong: false })];
  for (const _ of [1, 2, 3]) {
    await server.pass(20);
    vi.advanceTimersByTime(20_000);
    await living.next(({ type }) => type === 'ping');
    // The answer to a ping of our own shows that the server has had our pong.
    living.ws.ping();
    await once(living.ws, 'pong');
  }
  expect(await dead.closed).toBe(1006);
  expect((await server.watcher.match(id)).status).toBe('waiting');
});

test('a budget refills only up to its burst, and a refusal says how long to wait', async () => {
  const server = await start({ limits: { playerRequests: { burst: 2, perSecond: 0.25 } } });
  const player = await server.player();
  const ask = () =>
    player.me().then(
      () => 'accepted',
      ({ retryAfter }) => retryAfter,
    );
  server.jump(3600);
  expect([await ask(), await ask(), await ask()]).toEqual(['accepted', 'accepted', 4]);
  server.jump(3);
  expect(await ask()).toBe(1);
  server.jump(3600);
  expect([await ask(), await ask(), await ask()]).toEqual(['accepted', 'accepted', 4]);
});

test('every kind of frame is charged, readable or not', async () => {
  const server = await start({ limits: { playerRequests: { burst: 7, perSecond: 1 } } });
  const player = await server.player();
  const { id } = await player.createMatch({ bot: 'random' });
  const [line, socket] = [await server.connect(player), await server.socket(id, player)];
  const move = { type: 'move', round: 9, gesture: 'rock' };
  const codes = [];
  for (const frame of [{ type: 'ping' }, { type: 'nonsense' }, { ...move, match: id }])
    codes.push((await line.ask(frame)).code);
  for (const frame of [{ type: 'nonsense' }, move]) codes.push((await socket.ask(frame)).code);
  expect(codes).toEqual([undefined, 'invalid-request', 'wrong-round', 'invalid-request', 'rate-limited']);
});

test("a player's socket counts from its hello until it closes, and one over the limit is told to try later", async () => {
  const server = await start({ limits: { playerConnections: 1 } });
  const { a, id } = await server.pair();
  const [first, second] = [await server.connect(a), await server.connect(a)];
  expect([second.frames, await second.closed]).toMatchObject([[{ code: 'rate-limited', retryAfter: 5 }], 1013]);
  first.ws.close();
  await expect.poll(() => refused(a.match(id, { after: 0 }))).toBe('accepted');
  expect(await refused(a.match(id, { after: 0 }))).toBe('accepted');
});

test('the admin key signs up, guesses and polls with no limit', async () => {
  const none = { burst: 0, perSecond: 1 };
  const limits = { signUps: none, wrongInvites: none, addressRequests: none, addressConnections: 0 };
  const server = await start({ adminKey: ADMIN_KEY, limits });
  const studio = () => server.as({ token: ADMIN_KEY });
  const { id } = await server.as(await server.admin.signIn({ account: 'a', name: 'a' })).createMatch();
  const requests = [
    studio().signUp('b'),
    studio().preview('GUESS'),
    studio().match(id, { after: 0 }),
    studio().listRounds(id, { limit: 1000 }),
  ];
  expect(await Promise.all(requests.map(refused))).toEqual(['accepted', 'not-found', 'accepted', 'accepted']);
});

test('a preview is refused to someone who has no room for the match', async () => {
  const server = await start({ limits: { unfinishedMatches: 1 } });
  const [host, busy] = await times(2, () => server.player());
  const [{ you }] = [await host.createMatch(), await busy.createMatch()];
  const answers = await Promise.all([busy, host, server.watcher].map((viewer) => refused(viewer.preview(you.invite))));
  expect(answers).toEqual(['rate-limited', 'accepted', 'accepted']);
});

test('requests that are pipelined 30 at a time are all answered', async () => {
  const socket = connect(Number(new URL((await start()).url).port), '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  let received = '';
  socket.on('data', (data) => (received += data));
  for (const total of [30, 60]) {
    socket.write('GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(30));
    await expect.poll(() => received.split('"ok"').length - 1).toBe(total);
  }
});

test('for a minute after a rematch has been declined, the same player cannot offer them another', async () => {
  const server = await backend(':memory:');
  const { a, b, id } = await server.pair();
  const earlier = await b.accept((await a.createMatch({ opponent: b.id })).id);
  await Promise.all([a.resign(id), a.resign(earlier.id)]);
  const offerAndDecline = async (match) => b.cancel((await a.rematch(match)).id);
  await a.cancel((await a.rematch(id)).id);
  await offerAndDecline(id);
  server.jump(59);
  for (const match of [id, earlier.id])
    await expect(a.rematch(match)).rejects.toMatchObject({ code: 'rate-limited', retryAfter: 1 });
  server.jump(1);
  await offerAndDecline(id);

  // The one who declined may think better of it. That can be answered, and lifts the limit for their new match.
  const offer = await b.rematch(id);
  expect(await a.rematch(id)).toMatchObject({ id: offer.id, status: 'playing' });
  await a.resign(offer.id);
  expect((await a.rematch(offer.id)).status).toBe('waiting');
});
