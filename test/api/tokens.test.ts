// A player makes a new token and ends the others, as when a private link has leaked.
import { describe, expect, test } from 'vitest';
import {
  ADMIN_KEY,
  backend,
  onReadyStores,
  readyPostgres,
  refused,
  select,
  sqlite,
  tools,
} from '../support/backend.ts';
import { times } from '../support/stores.ts';

const ROUTE = '/v1/me/tokens';
const another = async (server, player) => server.as(await server.as(player).createToken());
const endOthers = async (server, { token }) => (await server.raw('DELETE', ROUTE, { token })).status;
const standings = (clients) => Promise.all(clients.map((client) => refused(client.me())));

onReadyStores((database) => {
  test('another token plays as the same player, and ending the others leaves it alone, with its sockets', async () => {
    const server = await backend(await database());
    const { a: old, id } = await server.pair();
    const made = await server.raw('POST', ROUTE, { token: old.token });
    expect([made.status, Object.keys(made.body)]).toEqual([201, ['token']]);
    const [kept, spare] = [server.as(made.body), await another(server, old)];
    const [oldLine, keptLine] = [await server.connect(old), await server.connect(kept)];
    expect(await standings([old, kept, spare])).toEqual(['accepted', 'accepted', 'accepted']);

    for (const _ of [1, 2]) expect(await endOthers(server, kept)).toBe(204);
    expect(await standings([old, kept, spare])).toEqual(['unauthorized', 'accepted', 'unauthorized']);
    expect(await oldLine.closed).toBe(1008);
    await server.pass(10);
    expect((await keptLine.ask({ type: 'move', match: id, round: 1, gesture: 'rock' })).match.you.seat).toBe(1);

    await server.stop().then(() => server.start());
    const next = await another(server, kept);
    expect(await standings([old, kept, next])).toEqual(['unauthorized', 'accepted', 'accepted']);
    await next.endOtherTokens();
    expect(await standings([kept, next])).toEqual(['unauthorized', 'accepted']);
  });
});

test.each([
  ['sign-out', ({ admin }, { id }) => admin.updatePlayer(id, { signOut: true })],
  ['erasure', ({ admin }, { id }) => admin.erasePlayer(id)],
  ['adoption', ({ admin }, { token }) => admin.signIn({ account: 'theirs', name: 'someone', guestToken: token })],
])("the studio's %s ends a token that was kept", async (_, end) => {
  const db = await sqlite();
  const server = await backend(db, { adminKey: ADMIN_KEY });
  const player = await server.player();
  await endOthers(server, player);
  await end(server, player);
  expect([await refused(player.me()), await endOthers(server, player)]).toEqual(['unauthorized', 401]);
  await server.pass(7);
  expect(await select(db, 'select hash from throwdown_tokens where epoch = 0')).toEqual([]);
});

describe.each(['POST', 'DELETE'])('%s', (method) => {
  test('is refused with a problem document, and changes nothing', async () => {
    const db = await sqlite();
    const server = await backend(db, { adminKey: ADMIN_KEY });
    const [player, banned] = await times(2, () => server.player());
    await another(server, player);
    await server.admin.updatePlayer(banned.id, { banned: true });
    const signedIn = await server.admin.signIn({ account: 'theirs', name: 'someone' });
    const stored = () => select(db, 'select * from players p join throwdown_tokens on player_id = p.id');
    const before = await stored();

    for (const [request, code] of [
      [{}, 'unauthorized'],
      [{ token: 'false' }, 'unauthorized'],
      [{ token: ADMIN_KEY }, 'unauthorized'],
      [{ token: banned.token }, 'banned'],
      [{ token: signedIn.token }, 'forbidden'],
      [{ token: player.token, body: '{"keep":"all"}' }, 'invalid-request'],
      [{ token: player.token, body: '{' }, 'invalid-request'],
      [{ token: player.token, body: ' '.repeat(20_000) }, 'too-large'],
    ]) {
      const { headers, body } = await server.raw(method, ROUTE, request);
      expect([headers.get('content-type'), body.code]).toEqual([expect.stringContaining('problem+json'), code]);
    }
    expect(await stored()).toEqual(before);
  });
});

test("a new token counts against its address's sign-ups", async () => {
  const server = await backend(':memory:', { limits: { signUps: { burst: 2, perSecond: 0.01 } } });
  const player = await server.player();
  await another(server, player);
  expect((await server.raw('POST', ROUTE, { token: player.token })).status).toBe(429);
  expect([await refused(server.player()), await endOthers(server, player)]).toEqual(['rate-limited', 204]);
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  async function twoNodes() {
    const db = await readyPostgres();
    const nodes = [await backend(db), await backend(db)];
    /** A player's two tokens, each of which both nodes have seen. */
    async function twoTokens() {
      const old = await nodes[0].player();
      const tokens = [old, await another(nodes[1], old)];
      await Promise.all(nodes.flatMap((node) => tokens.map((token) => node.as(token).me())));
      return tokens;
    }
    return { nodes, twoTokens };
  }

  test('an ended token can neither make nor end any, at once, and loses its socket', async () => {
    const { nodes, twoTokens } = await twoNodes();
    const [old, kept] = await twoTokens();
    const [oldLine, keptLine] = [await nodes[1].connect(old), await nodes[1].connect(kept)];
    await endOthers(nodes[0], kept);
    const answers = await times(2, (at) => nodes[1].raw(['POST', 'DELETE'][at], ROUTE, { token: old.token }));
    expect(answers.map(({ body }) => body.code)).toEqual(['unauthorized', 'unauthorized']);
    expect(await oldLine.closed).toBe(1008);
    expect((await keptLine.ask({ type: 'create' })).type).toBe('match');
  });

  test('of two tokens that race to end each other, exactly one keeps the player', async () => {
    const { nodes, twoTokens } = await twoNodes();
    await times(20, async () => {
      const tokens = await twoTokens();
      const race = () => times(2, (at) => endOthers(nodes[at], tokens[at]));
      const first = await race();
      expect([first.toSorted(), await race()]).toEqual([[204, 401], first]);
    });
  });

  test('a token that the old one makes just as it is ended is no way back in', async () => {
    const { nodes, twoTokens } = await twoNodes();
    await times(20, async () => {
      const [old, kept] = await twoTokens();
      const [made, status] = await Promise.all([
        nodes[0].raw('POST', ROUTE, { token: old.token }),
        endOthers(nodes[1], kept),
      ]);
      expect([status, await endOthers(nodes[0], made.body)]).toEqual([204, 401]);
    });
  });
});
