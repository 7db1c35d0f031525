// How both kinds of socket find out that their connection has gone, and get another.
import { describe, expect, test, vi } from 'vitest';
import { pass } from '../../../test/support/network.ts';
import { connect, follow, refusal, requestsTo, scripted } from '../../../test/support/scripted-server.ts';
import { playing, waiting } from '../../../test/support/views.ts';
import { Client } from '../index.ts';

const pingsOn = (socket) => socket.sent.filter(({ type }) => type === 'ping').length;
const queued = () => [waiting('a', 1, { origin: 'quick' })];

describe.each([
  ["a session's socket", async (client, options) => (await connect(client, options)).session],
  ["a match's own socket", (client, options) => follow(client, 'a', options)],
])('%s', (_, open) => {
  test.each([
    ['in the queue', queued, {}, 10_000],
    ['in the queue, with checkMs', queued, { checkMs: 1000 }, 7000],
    ['in the queue, with silenceMs', queued, { silenceMs: 5000 }, 5000],
    ['with a long clock', () => [playing('a')], {}, 45_000],
  ])('%s is replaced once it has been silent for long enough', async (_, views, options, ms) => {
    const { server, network, client } = scripted(views);
    const connected = await open(client, options);
    const wasOnline = [];
    connected.subscribe(() => wasOnline.push(connected.online));
    network.silenceSockets();
    server.store(playing('a', 2));
    await pass(ms - 1);
    expect([network.sockets.length, wasOnline]).toEqual([1, []]);
    await pass(10);
    expect([network.sockets.length, wasOnline.at(0), wasOnline.at(-1)]).toEqual([2, false, true]);
    expect((connected.match ?? connected.matches.get('a')).version).toBe(2);
  });

  test('is replaced if it opens and then never speaks', async () => {
    const { server, network, client } = scripted();
    vi.spyOn(server, 'accept').mockImplementation((socket) => socket.open());
    server.read.mockReturnValue(new Promise(() => {}));
    await open(client, { silenceMs: 5000 });
    await pass(5010);
    expect(network.sockets).toHaveLength(2);
  });

  test.each([
    ['answered', { type: 'ping' }],
    ['refused', { type: 'error', ...refusal('rate-limited') }],
  ])('is kept for as long as its pings are %s', async (_, answer) => {
    const { network, client } = scripted(queued);
    await open(client);
    const [socket] = network.sockets;
    socket.onFrame = ({ id }) => socket.deliver({ ...answer, id });
    await pass(60_000);
    expect([network.sockets.length, pingsOn(socket), socket.sent.length]).toEqual([1, 15, 16]);
  });

  test('does not watch for silence while it has no connection', async () => {
    const { network, client } = scripted(() => [playing('a')]);
    const connected = await open(client, { silenceMs: 2000 });
    const wasOnline = [];
    connected.subscribe(() => wasOnline.push(connected.online));
    network.blocksSockets = true;
    network.dropSockets();
    await pass(5000);
    expect(wasOnline).not.toContain(false);
  });

  test.each([
    [0, 200],
    [0.75, 500],
  ])('spreads out its return: by a chance of %f, it is back after %i ms', async (chance, ms) => {
    const { server, network, client } = scripted(() => [playing('a')]);
    Math.random.mockReturnValue(chance);
    await open(client);
    network.dropSockets();
    await pass(1000);
    expect(requestsTo(server.hello)).toMatchObject([{ at: 0 }, { at: ms }]);
  });

  test.each(['online', 'offline'])('is replaced when a browser goes %s, until it is closed', async (event) => {
    const { network, client } = scripted(() => [playing('a')]);
    const window = new EventTarget();
    vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
    const connected = await open(client);
    window.dispatchEvent(new Event(event));
    await pass(10);
    expect(network.sockets.map(({ isOpen }) => isOpen)).toEqual([false, true]);
    connected.close();
    window.dispatchEvent(new Event(event));
    await pass(10);
    expect(network.sockets.map(({ isOpen }) => isOpen)).toEqual([false, false]);
  });
});

test('a server on HTTPS gets a secure socket, under the path of its URL', async () => {
  const { network } = scripted();
  await connect(new Client('https://games.test/rps', { token: 'me' }));
  expect(network.sockets[0].url).toBe('wss://games.test/rps/v1/socket');
});

test('a live match that is given a view of a place in the queue sends pings too', async () => {
  const { network, client } = scripted(queued);
  await follow(client, queued()[0]);
  await pass(4000);
  expect(pingsOn(network.sockets[0])).toBe(1);
});

test.each([
  [{}, 0],
  [{ checkMs: 4000 }, 1],
])(
  'a session with %j sends %i pings for a long clock, and only while it follows that match',
  async (options, pings) => {
    const { network, client } = scripted(() => [playing('a'), playing('b')]);
    const { session } = await connect(client, options);
    await pass(4000);
    const live = await follow(session, playing('a'));
    await pass(4000);
    expect(pingsOn(network.sockets[0])).toBe(pings);
    live.close();
    await pass(8000);
    expect(pingsOn(network.sockets[0])).toBe(pings);
  },
);
