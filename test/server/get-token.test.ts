// A client whose tokens come from a studio's login, and end.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Client, isMyTurn } from '../../src/client/index.ts';
import { ADMIN_KEY, backend, refused, sqlite } from '../support/backend.ts';
import { prefixProxy } from '../support/proxies.ts';
import { times } from '../support/stores.ts';

const TOKEN_SECONDS = 60;

async function studio(through = (url) => url) {
  const server = await backend(await sqlite(), { adminKey: ADMIN_KEY });
  const signIn = async (account) =>
    (await server.admin.signIn({ account, name: account, tokenSeconds: TOKEN_SECONDS })).token;
  const getToken = vi.fn(() => signIn('amber'));
  const client = new Client(await through(server.url), { getToken });
  return { server, client, getToken, signIn, expire: () => server.jump(TOKEN_SECONDS) };
}

function closing(connected) {
  onTestFinished(connected.close);
  return connected;
}

test('a token is got when first needed and after it has ended, once for all the calls that overlap', async () => {
  const { client, getToken, expire } = await studio();
  await Promise.all([client.health(), client.listRules(), client.leaderboard()]);
  expect(getToken).toHaveBeenCalledTimes(0);
  await times(5, () => client.me());
  expect(getToken).toHaveBeenCalledTimes(1);
  expire();
  await times(5, () => client.createMatch());
  expect(getToken).toHaveBeenCalledTimes(2);
  expect((await client.listMatches()).items).toHaveLength(5);
});

test('a fresh token that is refused is the error, one that cannot be got is offline, and a ban asks for none', async () => {
  const { server, client, getToken, expire } = await studio();
  const { id } = await client.me();
  expire();
  getToken.mockResolvedValueOnce('stale');
  await expect(client.me()).rejects.toMatchObject({
    code: 'unauthorized',
    message: expect.not.stringContaining('POST'),
  });
  getToken.mockRejectedValueOnce(new Error('The login is down.'));
  await expect(client.me()).rejects.toMatchObject({
    code: 'offline',
    message: expect.stringContaining('login is down'),
  });
  await client.me();
  await server.admin.updatePlayer(id, { banned: true });
  expect([await refused(client.me()), await refused(closing(client.connect()).ready())]).toEqual(['banned', 'banned']);
  expect(getToken).toHaveBeenCalledTimes(4);
});

describe.each([
  ['on a socket', (url) => url],
  ['where sockets are blocked', (url) => prefixProxy(url, '/rps', { sockets: false })],
])('%s', (_, through) => {
  test.each(['session', 'client'])("a %s's live match carries on through two ends of its token", async (source) => {
    const { server, client, getToken, expire } = await studio(through);
    const opponent = await server.player();
    const { id } = await client.join((await opponent.createMatch({ rounds: 3, moveSeconds: 3600 })).you.invite);
    const live = closing((source === 'session' ? closing(client.connect()) : client).live(id));
    for await (const match of live) {
      if (!isMyTurn(match) || match.seats[0].moved) continue;
      if (match.round > 1) expire();
      await live.move('paper');
      await opponent.move(id, match.round, 'rock');
    }
    expect(live.match).toMatchObject({ result: { winner: 2 }, you: { seat: 2 } });
    expect(getToken).toHaveBeenCalledTimes(3);
  });

  test('an idle session waits for a login that is down, and then hears news again', async () => {
    const { server, client, getToken, signIn, expire } = await studio(through);
    const session = closing(client.connect());
    await session.ready();
    const { id } = await client.me();
    getToken.mockRejectedValue(new Error('The login is down.'));
    expire();
    await expect.poll(() => session.online).toBe(false);
    const challenge = await (await server.player()).createMatch({ opponent: id });
    getToken.mockImplementation(() => signIn('amber'));
    await expect.poll(() => [session.online, ...session.matches.keys()]).toEqual([true, challenge.id]);
  });

  test('a token for another player ends a session before anything is sent as them', async () => {
    const { server, client, getToken, signIn, expire } = await studio(through);
    const session = closing(client.connect());
    await session.ready();
    getToken.mockImplementation(() => signIn('blue'));
    expire();
    await expect(session.createMatch()).rejects.toThrow('another player');
    expect(session).toMatchObject({ online: false, error: { code: 'unauthorized' } });
    expect((await server.admin.listMatches()).items).toEqual([]);
  });

  test.each([
    ['no getToken', async ({ client, signIn }) => new Client(client.url, { token: await signIn('amber') })],
    ['a getToken that has no good token', ({ client }) => client],
  ])('with %s, a session ends with its token, and is not online', async (_, clientOf) => {
    const parts = await studio(through);
    const session = closing((await clientOf(parts)).connect());
    await session.ready();
    parts.getToken.mockResolvedValue('stale');
    parts.expire();
    await expect.poll(() => session.error?.code).toBe('unauthorized');
    expect(session.online).toBe(false);
    expect(parts.getToken.mock.calls.length).toBeLessThanOrEqual(2);
  });
});
