import { describe, expect, test } from 'vitest';
import { ADMIN_KEY, backend, sqlite, tools } from '../support/backend.ts';
import { puppets } from './puppet.ts';
import { recordingProxy } from './recording-proxy.ts';

const puppet = puppets();

/** A game whose `getToken` signs amber in, until a test replaces `studio.login`. */
async function setUp() {
  const { url, admin } = await backend(await sqlite(), { adminKey: ADMIN_KEY });
  const signIn = (name) => admin.signIn({ account: name, name });
  const { id } = await signIn('amber');
  const studio = { login: async () => (await signIn('amber')).token };
  const proxy = await recordingProxy(url);
  const game = await puppet(proxy.url, () => studio.login());
  return { ...game, admin, id, proxy, studio, signIn, endTokens: () => admin.updatePlayer(id, { signOut: true }) };
}

describe.skipIf(!tools.mono)("the C# client's getToken", () => {
  test('is called on the main thread when a token is needed, once for calls that overlap', async () => {
    const { ask, events, endTokens } = await setUp();
    expect(await ask('leaderboard')).toBe('0');
    expect(events.login).toEqual([]);
    expect(await Promise.all([ask('me'), ask('me'), ask('connect')])).toEqual(['amber', 'amber', 'done']);
    expect(events.login).toEqual(['main']);

    const match = await ask('create 9 300');
    await endTokens();
    expect(await Promise.all([ask('me'), ask(`move ${match}`), ask('me')])).toEqual(['amber', '1', 'amber']);
    expect(events.login).toEqual(['main', 'main']);
    expect(events.failed).toEqual([]);
  });

  test('keeps an idle session going each time that its token ends', async () => {
    const { ask, events, endTokens } = await setUp();
    await ask('connect');
    for (const changes of [3, 5]) {
      await endTokens();
      await expect.poll(() => events.online.length).toBe(changes);
    }
    expect([await ask('isOnline'), events.login.length, events.failed]).toEqual(['True', 3, []]);
  });

  test('is not called again when a fresh token is refused too', async () => {
    const { ask, events, studio } = await setUp();
    studio.login = async () => 'stale';
    expect(await ask('connect')).toBe('unauthorized');
    expect(events.login).toHaveLength(2);
    expect(await ask('me')).toBe('unauthorized');
    expect(events.login).toHaveLength(3);
    expect(events.failed).toEqual(['unauthorized']);
  });

  test("ends a session with another player's token, having done and shown nothing as them", async () => {
    const { ask, events, admin, proxy, studio, signIn, endTokens } = await setUp();
    const [blue, coral] = [await signIn('blue'), await signIn('coral')];
    await admin.createMatch({ players: [blue.id, coral.id] });
    await ask('connect');
    studio.login = async () => blue.token;
    await endTokens();
    expect(await ask('create 9 300')).toBe('unauthorized');
    expect([await ask('isOnline'), await ask('count')]).toEqual(['False', '0']);
    expect(events).toMatchObject({ failed: ['unauthorized'], started: [], online: ['True', 'False'] });
    const asBlue = [...proxy.frames, ...proxy.requests].filter(({ token }) => token === blue.token);
    expect(asBlue.map(({ type }) => type)).toEqual(['hello']);
  });

  test('counts as offline when it throws', async () => {
    const { ask, events, studio } = await setUp();
    const { login } = studio;
    studio.login = () => Promise.reject();
    await ask('setPatience 0');
    expect(await ask('me')).toBe('offline');
    const connecting = ask('connect');
    await expect.poll(() => events.login.length).toBeGreaterThan(2);
    studio.login = login;
    expect([await connecting, events.failed]).toEqual(['done', []]);
  });

  test('is not called for a ban', async () => {
    const { ask, events, admin, id } = await setUp();
    await ask('connect');
    await admin.updatePlayer(id, { banned: true });
    await expect.poll(() => events.failed).toEqual(['banned']);
    expect([await ask('me'), await ask('isOnline'), events.login.length]).toEqual(['banned', 'False', 1]);
  });

  test('does not hold up Close', async () => {
    const { ask, events, studio } = await setUp();
    studio.login = () => new Promise(() => {});
    const connecting = ask('connect');
    await expect.poll(() => events.login).toHaveLength(1);
    expect([await ask('blockOnClose'), await connecting]).toEqual(['done', 'closed']);
  });
});
