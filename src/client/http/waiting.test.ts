// Whatever the client waits for may never answer. Each wait has a limit, and closing ends it at once.
import { describe, expect, test, vi } from 'vitest';
import { closing, outcomeOf, pass, SERVER_URL, track } from '../../../test/support/network.ts';
import { connect, follow, holdNext, refusal, requestsTo, scripted } from '../../../test/support/scripted-server.ts';
import { decided, playing } from '../../../test/support/views.ts';
import { Client } from '../index.ts';

const never = () => new Promise(() => {});
const endlessBody = () => new Response(new ReadableStream());

function studio() {
  const { server, network } = scripted(() => [playing('a')]);
  const getToken = vi.fn(async () => 'me');
  return { server, network, getToken, client: new Client(SERVER_URL, { getToken }) };
}

const KINDS = [
  ['a session', (client) => closing(client.connect())],
  ['a live match', (client) => closing(client.live(playing('a')))],
];

describe('a getToken that does not answer', () => {
  test('fails all who share it 15 seconds after it was called, and is then called again', async () => {
    const { client, getToken } = studio();
    holdNext(getToken);
    const first = track(client.me());
    await pass(10_000);
    const second = track(client.me());
    await pass(4999);
    expect([first.outcome, second.outcome]).toEqual(['pending', 'pending']);
    await pass(1);
    expect([first.outcome.code, second.outcome.code]).toEqual(['offline', 'offline']);
    expect(await outcomeOf(client.me())).toMatchObject({ id: 'me' });
    expect(getToken).toHaveBeenCalledTimes(2);
  });

  test.each([
    ['answers', 'me-late'],
    ['fails', undefined],
  ])('leaves a newer token alone when at last it %s', async (_, token) => {
    const { client, getToken } = studio();
    const giveToken = holdNext(getToken);
    await outcomeOf(client.me(), 15_000);
    await outcomeOf(client.me());
    await giveToken(token);
    expect(client.token).toBe('me');
  });

  test('has its late token used if there is no other, so a login that is always slow still works', async () => {
    const { client, getToken } = studio();
    getToken.mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 20_000, 'me')));
    expect((await outcomeOf(client.me(), 20_000)).code).toBe('offline');
    expect(await outcomeOf(client.me())).toMatchObject({ id: 'me' });
  });

  test('is not waited for again once its time is up, though nobody was waiting then', async () => {
    const { client, getToken } = studio();
    holdNext(getToken);
    (await connect(client)).session.close();
    await pass(15_000);
    expect(await outcomeOf(client.me())).toMatchObject({ id: 'me' });
  });

  test.each(KINDS)('makes %s offline, whatever its socket hears, until a new call answers', async (_, open) => {
    const { network, client, getToken } = studio();
    getToken.mockImplementationOnce(never);
    const giveToken = holdNext(getToken);
    const connected = open(client);
    await pass(15_000);
    network.sockets[0].deliver({ type: 'ping' });
    expect(connected.online).toBe(false);
    await giveToken('me');
    await pass(2000);
    expect([connected.online, getToken.mock.calls.length]).toEqual([true, 2]);
  });

  test('does not lose a move', async () => {
    const { server, client, getToken } = studio();
    const live = await follow(client, 'a');
    server.endedTokens.add('me');
    getToken.mockImplementationOnce(never).mockResolvedValue('me-2');
    expect(await outcomeOf(live.move('rock'), 15_100)).toMatchObject({ id: 'a' });
    expect(requestsTo(server.move)).toMatchObject([{ token: 'me-2' }]);
  });
});

test('an answer whose body never ends is given up', async () => {
  const { server, network, client } = scripted();
  vi.spyOn(server, 'answer').mockImplementation(endlessBody);
  expect((await outcomeOf(client.me(), 10_000)).code).toBe('offline');
  expect(network.requests[0].signal.aborted).toBe(true);
});

test.each(KINDS)('%s replaces a socket that sends pings but never answers the hello', async (_, open) => {
  const { server, network, client } = studio();
  holdNext(server.hello);
  open(client);
  await pass(9000);
  network.sockets[0].deliver({ type: 'ping' });
  await pass(1010);
  expect(network.sockets.map(({ isOpen }) => isOpen)).toEqual([false, true]);
  await pass(30_000);
  expect(network.sockets).toHaveLength(2);
});

test('a greeting may take longer than that while its matches keep coming', async () => {
  const { server, network, client } = studio();
  holdNext(server.hello);
  await connect(client);
  await pass(9000);
  network.sockets[0].deliver({ type: 'match', match: playing('a') });
  await pass(9000);
  expect(network.sockets).toHaveLength(1);
});

const OBSTACLES = {
  getToken: ({ getToken }) => getToken.mockImplementation(never),
  'an HTTP answer': ({ server, network }) => {
    network.blocksSockets = true;
    vi.spyOn(server, 'answer').mockImplementation(never);
  },
  "an answer's body": ({ server, network }) => {
    network.blocksSockets = true;
    vi.spyOn(server, 'answer').mockImplementation(endlessBody);
  },
  'a socket to open': ({ server }) => {
    vi.spyOn(server, 'accept').mockImplementation(() => {});
    server.move.mockImplementation(never);
  },
  'an answer to the move': ({ server }) => server.move.mockImplementation(never),
  'a pause': ({ server }) => server.move.mockRejectedValue(refusal('rate-limited', { retryAfter: 60 })),
  'a network that is down': ({ network }) => network.goDown(),
};

describe.each(Object.entries(OBSTACLES))('while it waits for %s', (_, obstruct) => {
  test.each(KINDS)('closing %s ends its waits, and leaves no request or timer', async (_, open) => {
    const world = studio();
    obstruct(world);
    const connected = open(world.client);
    await pass();
    const live = connected.live?.(playing('a')) ?? connected;
    const waits = [live.move('rock'), live.until(() => false)];
    if (live !== connected) waits.push(connected.move('a', 1, 'rock'));
    const tracked = waits.map(track);
    await pass(1000);

    const { requests, sockets } = world.network;
    const countSent = () => [requests.length, sockets.length, sockets.flatMap(({ sent }) => sent).length];
    const sentBefore = countSent();
    connected.close();
    await pass();
    expect(tracked.map(({ outcome }) => outcome.code)).toEqual(waits.map(() => 'closed'));
    expect(vi.getTimerCount()).toBe(0);
    await pass(60_000);
    expect(countSent()).toEqual(sentBefore);
  });
});

test.each([
  ['its own socket', (client) => client],
  ['a session that stays open', (client) => closing(client.connect())],
])('a closed live match on %s does not send its move when the token comes', async (_, sourceOf) => {
  const { server, client, getToken } = studio();
  const giveToken = holdNext(getToken);
  const live = await follow(sourceOf(client), playing('a'));
  const move = track(live.move('rock'));
  await pass();
  live.close();
  await pass();
  expect(move.outcome.code).toBe('closed');
  await giveToken('me');
  expect(server.move).not.toHaveBeenCalled();
});

test("closing a live match ends its move on the session's socket, and no other request", async () => {
  const { server, client } = studio();
  const { session } = await connect(client);
  const live = await follow(session, 'a');
  holdNext(server.move);
  const answer = holdNext(server.act);
  const [move, resignation] = [live.move('rock'), session.resign('a')].map(track);
  await pass();
  live.close();
  await answer(playing('a', 2));
  expect([move.outcome.code, resignation.outcome.version]).toEqual(['closed', 2]);
});

test('a move that has been seen played resolves, though the live match is closed before its answer', async () => {
  const { server, client } = studio();
  const live = await follow(client, 'a');
  holdNext(server.move);
  const last = { ...decided(1), gestures: ['rock', 'paper'] };
  const move = track(live.move('rock'));
  await pass();
  await server.change({ ...playing('a', 2), round: 2, last });
  live.close();
  await pass();
  expect(move.outcome).toMatchObject({ version: 2 });
});

test('a subscriber that throws does not keep ready() waiting after close()', async () => {
  const { client, getToken } = studio();
  holdNext(getToken);
  const { session } = await connect(client);
  const unsubscribe = session.subscribe(() => {
    throw new Error('The game has a fault.');
  });
  const ready = session.ready();
  expect(session.close).toThrow('The game has a fault.');
  unsubscribe();
  expect((await outcomeOf(ready)).code).toBe('closed');
});
