// What a session sends, and when it sends it again.
import { describe, expect, test, vi } from 'vitest';
import { outcomeOf, pass, track } from '../../../test/support/network.ts';
import {
  connect,
  gapsBetween,
  holdNext,
  refusal,
  requestsTo,
  scripted,
} from '../../../test/support/scripted-server.ts';
import { playing } from '../../../test/support/views.ts';

describe.each([
  ['on a socket', 'socket'],
  ['where sockets are blocked', 'http'],
])('%s', (_, via) => {
  async function connected(options) {
    const { server, network, client } = scripted(() => [playing('a')]);
    network.blocksSockets = via === 'http';
    return { server, ...(await connect(client, options)) };
  }

  test.each([
    ['createMatch', [{ bot: 'random', requestId: 'r' }], { type: 'create', bot: 'random', requestId: 'r' }],
    ['quickMatch', [{ pool: 'gold' }], { type: 'quick', pool: 'gold' }],
    ['join', ['AB', { groups: true }], { type: 'join', invite: 'AB', groups: true }],
    ['accept', ['b'], { type: 'accept', match: 'b' }],
    ['start', ['b'], { type: 'start', match: 'b' }],
    ['move', ['b', 2, 'rock'], { type: 'move', match: 'b', round: 2, gesture: 'rock' }],
    ['cancel', ['b'], { type: 'cancel', match: 'b' }],
    ['cancel', ['b', { player: 'p' }], { type: 'cancel', match: 'b', player: 'p' }],
    ['resign', ['b'], { type: 'resign', match: 'b' }],
    ['rematch', ['b'], { type: 'rematch', match: 'b' }],
  ])('%s with %j is sent, and the session takes its answer', async (method, args, request) => {
    const { server, session, events } = await connected();
    const mock = method === 'move' ? server.move : server.act;
    mock.mockReturnValue(playing('b'));
    expect(await outcomeOf(session[method](...args))).toMatchObject({ id: 'b' });
    expect(requestsTo(mock)).toEqual([{ ...request, via, token: 'me', at: 0 }]);
    expect(events).toEqual(['start a', 'start b']);
  });

  test('a new match has a requestId of its own, which stays the same when it is sent again', async () => {
    const { server, session } = await connected();
    server.act.mockRejectedValueOnce(refusal('unavailable')).mockReturnValue(playing('b'));
    await outcomeOf(session.createMatch(), 100);
    await outcomeOf(session.createMatch());
    const [first, resent, second] = requestsTo(server.act).map(({ requestId }) => requestId);
    expect(first).toMatch(/^[0-9a-f]{32}$/);
    expect(resent).toBe(first);
    expect(second).not.toBe(first);
  });

  test('the pause between tries doubles from 100 ms up to 2 seconds', async () => {
    const { server, session } = await connected();
    server.act.mockRejectedValue(refusal('unavailable'));
    expect(await outcomeOf(session.resign('a'), 8000)).toBe('pending');
    expect(gapsBetween(requestsTo(server.act))).toEqual([100, 200, 400, 800, 1600, 2000, 2000]);
  });

  test.each([
    ['unavailable', false],
    ['rate-limited', true],
  ])('after %s, it waits as long as it is told, and meanwhile online is %s', async (code, online) => {
    const { server, session } = await connected();
    server.act.mockRejectedValueOnce(refusal(code, { retryAfter: 5 }));
    const resigning = track(session.resign('a'));
    await pass();
    expect(session.online).toBe(online);
    await pass(5000);
    expect(gapsBetween(requestsTo(server.act))).toEqual([5000]);
    expect([resigning.outcome.id, session.online]).toEqual(['a', true]);
  });

  test('a wait of over 5 seconds is thrown, except for a move', async () => {
    const { server, session } = await connected();
    for (const mock of [server.act, server.move])
      mock.mockRejectedValueOnce(refusal('rate-limited', { retryAfter: 6 }));
    expect(await outcomeOf(session.createMatch())).toMatchObject({ code: 'rate-limited', status: 429, retryAfter: 6 });
    expect(await outcomeOf(session.move('a', 1, 'rock'), 6000)).toMatchObject({ id: 'a' });
  });

  test('with resends off, only a move is sent again', async () => {
    const { server, session } = await connected({ resends: false });
    for (const mock of [server.act, server.move]) mock.mockRejectedValueOnce(refusal('unavailable'));
    expect(await outcomeOf(session.resign('a'))).toMatchObject({ code: 'unavailable' });
    expect(await outcomeOf(session.move('a', 1, 'rock'), 100)).toMatchObject({ id: 'a' });
  });

  test('a refusal that will not pass is thrown at once, and shows that the server is there', async () => {
    const { server, session } = await connected();
    server.act.mockRejectedValueOnce(refusal('unavailable'));
    server.act.mockRejectedValueOnce(refusal('match-over', { cancelled: 'expired' }));
    const error = await outcomeOf(session.join('AB'), 100);
    expect(error).toMatchObject({ code: 'match-over', status: 409, cancelled: 'expired' });
    expect(session).toMatchObject({ online: true, error: undefined });
  });

  test('answers that come out of order each reach their own request', async () => {
    const { server, session } = await connected();
    const answerFirst = holdNext(server.act);
    const first = track(session.resign('b'));
    expect(await outcomeOf(session.resign('a'))).toMatchObject({ id: 'a' });
    expect(first.outcome).toBe('pending');
    await answerFirst(playing('b'));
    expect(first.outcome.id).toBe('b');
  });

  test('closing ends the wait of a request at once, sends no more, and leaves no timer', async () => {
    const { server, session } = await connected();
    server.act.mockRejectedValue(refusal('unavailable', { retryAfter: 5 }));
    const resigning = track(session.resign('a'));
    await pass();
    const { close } = session;
    close();
    expect((await outcomeOf(session.resign('a'))).code).toBe('closed');
    expect([resigning.outcome.code, session.error]).toEqual(['closed', undefined]);
    // A socket that was waiting to connect again finds out only then that it has been closed.
    await pass(400);
    expect([server.act.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
  });
});

describe('a request', () => {
  async function connected() {
    const { server, network, client } = scripted(() => [playing('a')]);
    return { server, network, ...(await connect(client)) };
  }

  test('that is made before the welcome goes by HTTP', async () => {
    const { server, network, client } = scripted(() => [playing('a')]);
    holdNext(server.hello);
    const { session } = await connect(client);
    network.sockets[0].deliver({ type: 'ping' });
    await outcomeOf(session.resign('a'));
    expect(requestsTo(server.act)).toMatchObject([{ via: 'http' }]);
  });

  test('whose socket drops is sent again by HTTP', async () => {
    const { server, network, session } = await connected();
    holdNext(server.act);
    const resigning = session.resign('a');
    await pass();
    network.dropSockets();
    expect(await outcomeOf(resigning, 100)).toMatchObject({ id: 'a' });
    expect(requestsTo(server.act)).toMatchObject([{ via: 'socket' }, { via: 'http' }]);
  });

  test('that has no answer for 10 seconds gets a new socket, and one that has an answer does not', async () => {
    const { server, network, session } = await connected();
    await outcomeOf(session.move('a', 1, 'rock'), 15_000);
    holdNext(server.act);
    const resigning = session.resign('a');
    await pass(9999);
    expect(network.sockets).toHaveLength(1);
    expect(await outcomeOf(resigning, 200)).toMatchObject({ id: 'a' });
    expect(network.sockets).toHaveLength(2);
  });

  test('that is on the socket when the session is closed fails as closed', async () => {
    const { server, network, session } = await connected();
    holdNext(server.act);
    const resigning = session.resign('a');
    await pass();
    session.close();
    expect((await outcomeOf(resigning)).code).toBe('closed');
    expect([session.online, network.openSockets, vi.getTimerCount()]).toEqual([true, [], 0]);
  });

  test('that is refused for its token is not sent again if there is no getToken', async () => {
    const { server, session } = await connected();
    server.act.mockRejectedValueOnce(refusal('unauthorized'));
    expect((await outcomeOf(session.resign('a'))).code).toBe('unauthorized');
  });
});
