// A client whose tokens come from a studio's login, and end.
import { describe, expect, test, vi } from 'vitest';
import { outcomeOf, pass, SERVER_URL, track } from '../../../test/support/network.ts';
import { connect, follow, holdNext, refusal, requestsTo, scripted } from '../../../test/support/scripted-server.ts';
import { challenge, playing } from '../../../test/support/views.ts';
import { Client } from '../index.ts';

const LOGIN_IS_DOWN = new Error('The login is down.');

/** Its client is given the tokens "me-1", "me-2" and so on. */
function studio({ blocksSockets = false } = {}) {
  const { server, network } = scripted(() => [playing('a')]);
  network.blocksSockets = blocksSockets;
  let given = 0;
  const getToken = vi.fn(async () => `me-${++given}`);
  return { server, network, getToken, client: new Client(SERVER_URL, { getToken }) };
}

const tokensSentTo = (mock) => requestsTo(mock).map(({ token }) => token);

describe('a single call', () => {
  test('gets a token when it needs one and after it has ended, once for all the calls that overlap', async () => {
    const { server, client, getToken } = studio();
    await Promise.all([client.me(), client.me()]);
    await server.endToken('me-1');
    await Promise.all([client.me(), client.me()]);
    await client.me();
    expect(tokensSentTo(server.me)).toEqual(['me-1', 'me-1', 'me-2', 'me-2', 'me-2']);
    expect(getToken).toHaveBeenCalledTimes(2);
  });

  test('keeps the new token when a refusal of the old one comes late', async () => {
    const { server, client } = studio();
    await client.me();
    server.me.mockImplementationOnce(
      () => new Promise((_, refuse) => setTimeout(refuse, 500, refusal('unauthorized'))),
    );
    const slow = client.me();
    await server.endToken('me-1');
    await client.me();
    expect(await outcomeOf(slow, 500)).toMatchObject({ id: 'me' });
    expect(client.token).toBe('me-2');
  });

  test.each([
    ['unauthorized', 2],
    ['banned', 1],
  ])('that is always refused as %s fails after asking for %i tokens', async (code, tokens) => {
    const { server, client, getToken } = studio();
    server.me.mockRejectedValue(refusal(code));
    await expect(client.me()).rejects.toMatchObject({ code });
    expect(server.me).toHaveBeenCalledTimes(tokens);
    expect(getToken).toHaveBeenCalledTimes(tokens);
  });

  test.each([
    ['The login is down.', () => Promise.reject(LOGIN_IS_DOWN)],
    ['503', () => Promise.reject(503)],
    ['It gave no string.', async () => ({ token: 'me' })],
  ])('is offline if getToken fails with "%s", and the next asks again', async (reason, failure) => {
    const { client, getToken } = studio();
    getToken.mockImplementationOnce(failure);
    const message = `getToken has failed: ${reason}`;
    await expect(client.me()).rejects.toMatchObject({ code: 'offline', message, cause: expect.anything() });
    await expect(client.me()).resolves.toMatchObject({ id: 'me' });
  });

  test('with no getToken is not repeated, and keeps its token', async () => {
    const { server, network, client } = scripted();
    await server.endToken('me');
    await expect(client.me()).rejects.toMatchObject({ code: 'unauthorized' });
    expect([network.requests.length, client.token]).toEqual([1, 'me']);
  });

  test.each(['me', undefined])('goes with the token that was set when it was made: %s', async (token) => {
    const { server, client } = scripted(() => [playing('a')]);
    client.token = token;
    const reading = client.match('a');
    client.token = 'rival';
    await reading;
    expect(tokensSentTo(server.read)).toEqual([token]);
  });
});

describe.each([
  ['on a socket', false],
  ['where sockets are blocked', true],
])('a session %s', (_, blocksSockets) => {
  test('repeats a request with a new token', async () => {
    const { server, client } = studio({ blocksSockets });
    const { session } = await connect(client, { resends: false });
    server.endedTokens.add('me-1');
    expect(await outcomeOf(session.resign('a'))).toMatchObject({ id: 'a' });
    expect(tokensSentTo(server.act)).toEqual(['me-2']);
  });

  test('waits for a login that is down, and then hears news again', async () => {
    const { server, client, getToken } = studio({ blocksSockets });
    const { session, events } = await connect(client);
    getToken.mockRejectedValue(LOGIN_IS_DOWN);
    await server.endToken('me-1');
    await pass(5000);
    expect(session).toMatchObject({ online: false, error: undefined });
    server.store(challenge('b'));
    getToken.mockResolvedValue('me-2');
    await pass(2000);
    expect([session.online, events]).toEqual([true, ['start a', 'challenge b']]);
  });

  test("ends on another player's token, before it sends anything as them", async () => {
    const { server, client, getToken } = studio({ blocksSockets });
    const { session } = await connect(client);
    getToken.mockResolvedValue('rival');
    server.endedTokens.add('me-1');
    expect((await outcomeOf(session.resign('a'))).message).toContain('another player');
    expect(session).toMatchObject({ online: false, error: { code: 'unauthorized', status: 401 } });
    await pass(5000);
    expect([server.act, server.hello, server.listOpen].flatMap(tokensSentTo)).not.toContain('rival');
  });

  test('ends if the new token is refused too', async () => {
    const { server, client, getToken } = studio({ blocksSockets });
    const { session } = await connect(client);
    server.endedTokens.add('me-2');
    await server.endToken('me-1');
    await pass(5000);
    expect(session).toMatchObject({ online: false, error: { code: 'unauthorized' } });
    expect(getToken).toHaveBeenCalledTimes(2);
  });

  test('ends with its token if there is no getToken', async () => {
    const { server, network, client } = scripted();
    network.blocksSockets = blocksSockets;
    const { session } = await connect(client);
    await server.endToken('me');
    await pass(1000);
    expect(session).toMatchObject({ online: false, error: { code: 'unauthorized' } });
    expect(client.token).toBe('me');
  });

  test('of a banned player ends, and asks for no other token', async () => {
    const { server, client, getToken } = studio({ blocksSockets });
    server.me.mockRejectedValue(refusal('banned'));
    const { session } = await connect(client);
    expect((await outcomeOf(session.ready())).code).toBe('banned');
    expect(getToken).toHaveBeenCalledTimes(1);
  });
});

describe("a session's hello", () => {
  test('has a new token after the server has ended the last, and only then', async () => {
    const { server, network, client } = studio();
    const { session } = await connect(client);
    expect((await outcomeOf(session.resign('nope'))).code).toBe('not-found');
    expect([server.act.mock.calls.length, server.me.mock.calls.length]).toEqual([1, 1]);
    // Polling would renew the token too, so it is kept from finishing.
    holdNext(server.listOpen);
    network.dropSockets();
    await pass(1000);
    await server.endToken('me-1');
    await pass(1000);
    expect(tokensSentTo(server.hello)).toEqual(['me-1', 'me-1', 'me-2']);
  });

  test('is tried again each second on the same socket while the login is down', async () => {
    const { server, network, client, getToken } = studio();
    const login = getToken.getMockImplementation();
    getToken.mockRejectedValue(LOGIN_IS_DOWN);
    const { session } = await connect(client);
    await pass(1900);
    expect(session.online).toBe(false);
    getToken.mockImplementation(login);
    await pass(100);
    expect(requestsTo(server.hello)).toMatchObject([{ at: 2000 }]);
    expect([session.online, network.sockets.length]).toEqual([true, 1]);
  });

  test.each([
    ['comes', 'me'],
    ['fails', undefined],
  ])('is said once if the socket is replaced before the token %s', async (_, token) => {
    const { server, network, client, getToken } = studio();
    const giveToken = holdNext(getToken);
    await connect(client);
    network.dropSockets();
    await pass(1000);
    await giveToken(token);
    await pass(5000);
    expect(server.hello).toHaveBeenCalledTimes(1);
  });

  test('is not tried again once the session has been closed', async () => {
    const { client, getToken } = studio();
    getToken.mockRejectedValue(LOGIN_IS_DOWN);
    (await connect(client)).session.close();
    await pass();
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe("a match's own socket", () => {
  test("shows no watcher's view while it waits for a token", async () => {
    const { client, getToken } = studio();
    const giveToken = holdNext(getToken);
    const live = await follow(client, 'a');
    const first = track(live.until(() => true));
    await giveToken('me');
    expect(first.outcome.you).toMatchObject({ seat: 1 });
  });

  test('says hello again each second while the login is down', async () => {
    const { server, client, getToken } = studio();
    getToken.mockRejectedValue(LOGIN_IS_DOWN);
    const live = await follow(client, playing('a'));
    await pass(1900);
    expect(live.online).toBe(false);
    getToken.mockResolvedValue('me');
    await pass(5000);
    expect(requestsTo(server.hello)).toMatchObject([{ at: 2000 }]);
  });

  test('leaves no timer if it is closed before getToken fails', async () => {
    const { client, getToken } = studio();
    const giveToken = holdNext(getToken);
    (await follow(client, playing('a'))).close();
    await giveToken(undefined);
    expect(vi.getTimerCount()).toBe(0);
  });
});
