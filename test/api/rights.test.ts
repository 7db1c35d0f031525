// Nobody acts after a ban, an erasure or a sign-out, and every node goes by what the database says.
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ADMIN_KEY, backend, onReadyStores, postgres, refused, tools } from '../support/backend.ts';
import { relay } from '../support/proxies.ts';
import { replicatedPostgres } from '../support/replicas.ts';
import { times } from '../support/stores.ts';

const STUDIO = { adminKey: ADMIN_KEY };
const LOSSES = {
  ban: ['banned', ({ admin }, id) => admin.updatePlayer(id, { banned: true })],
  erasure: ['unauthorized', ({ admin }, id) => admin.erasePlayer(id)],
  'sign-out': ['unauthorized', ({ admin }, id) => admin.updatePlayer(id, { signOut: true })],
};

/** Sends a request's headers. Gives a function that sends its body, and gives the code of the answer. */
async function sendHeaders({ url }, { token }, method, path, body) {
  const text = JSON.stringify(body);
  const headers = { authorization: `Bearer ${token}`, 'content-length': text.length, expect: '100-continue' };
  const sent = request(url + path, { method, headers });
  const answered = once(sent, 'response');
  await once(sent, 'continue');
  return async () => {
    sent.end(text);
    const [response] = await answered;
    return response.statusCode < 400 ? 'accepted' : (await json(response)).code;
  };
}

onReadyStores((database) => {
  test.each(Object.keys(LOSSES))('a request whose body comes after a %s changes nothing', async (loss) => {
    const [code, takeRight] = LOSSES[loss];
    const server = await backend(await database(), STUDIO);
    const [player, host] = await times(2, () => server.player());
    const { id, you } = await host.createMatch();
    const requests = [
      await sendHeaders(server, player, 'POST', '/v1/matches/quick', {}),
      await sendHeaders(server, player, 'POST', '/v1/matches', { bot: 'random' }),
      await sendHeaders(server, player, 'POST', '/v1/matches/join', { invite: you.invite }),
      await sendHeaders(server, player, 'PATCH', '/v1/me', { name: 'renamed' }),
      await sendHeaders(server, player, 'DELETE', '/v1/me', {}),
    ];
    await takeRight(server, player.id);
    for (const finish of requests) expect(await finish()).toBe(code);
    expect((await server.admin.listMatches()).items).toMatchObject([{ id, status: 'waiting' }]);
    if (loss !== 'erasure') expect((await server.admin.player(player.id)).name).toBe('someone');
  });
});

describe.skipIf(!tools.postgres)('on PostgreSQL', () => {
  test('a request that has waited for a locked row is refused if its player was banned meanwhile', async () => {
    const db = await postgres();
    const server = await backend(db, STUDIO);
    const [player, host] = await times(2, () => server.player());
    const { id, you } = await host.createMatch();
    const holder = new pg.Client(db);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`begin; select from matches where id = '${id}' for update`);
    const line = await server.connect(player);
    const joining = line.ask({ type: 'join', invite: you.invite });
    await line.ask({ type: 'read', match: 'none' });
    await server.admin.updatePlayer(player.id, { banned: true });
    await holder.query('commit');
    expect(await Promise.race([joining.then(({ code }) => code), line.closed])).toBeOneOf(['banned', 1008]);
    expect((await server.watcher.match(id)).status).toBe('waiting');
  });

  test.each(Object.keys(LOSSES))(
    'a node that was cut off during a %s finds out before it lets anyone act',
    async (loss) => {
      const [code, takeRight] = LOSSES[loss];
      // No timer of the node's runs, so only the request itself can make it catch up.
      vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
      onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
      const db = await postgres();
      const link = await relay(db);
      const [cut, whole] = [await backend(link.url), await backend(db, STUDIO)];
      const player = await cut.player();

      link.set('down');
      await takeRight(whole, player.id);
      const realTimer = performance.now.bind(performance);
      vi.spyOn(performance, 'now').mockImplementation(() => realTimer() + 10_000);
      expect(await refused(player.createMatch())).toBe('unavailable');
      link.set('up');
      await expect.poll(() => refused(player.createMatch())).toBe(code);
      expect((await whole.admin.listMatches()).items).toEqual([]);
    },
  );
});

test.skipIf(!tools.postgresPrograms)(
  'after a failover that loses commits, every node agrees with the database',
  async () => {
    const database = await replicatedPostgres({ isSynchronous: false });
    const nodes = [await backend(database.url, STUDIO), await backend(database.url, STUDIO)];
    const [{ admin }] = nodes;
    const signIn = (account) => admin.signIn({ account, name: account });
    const everywhere = (player) => times(2, (at) => refused(nodes[at].as(player).createMatch({ bot: 'random' })));
    const onBoth = (answer) => [answer, answer];
    const [signedOut, banned] = [await signIn('signed out'), await signIn('banned')];

    await database.stopStandby();
    await admin.updatePlayer(signedOut.id, { signOut: true });
    await admin.updatePlayer(banned.id, { banned: true });
    const [lostToken, lostPlayer] = [await signIn('signed out'), await signIn('lost')];
    await expect.poll(() => everywhere(banned)).toEqual(onBoth('banned'));
    for (const player of [lostToken, lostPlayer]) expect(await everywhere(player)).toEqual(onBoth('accepted'));
    const line = await nodes[1].connect(lostPlayer);

    await database.failOver();
    await expect.poll(() => everywhere(banned)).toEqual(onBoth('accepted'));
    expect(await everywhere(signedOut)).toEqual(onBoth('accepted'));
    expect(await everywhere(await signIn('signed out'))).toEqual(onBoth('accepted'));
    for (const player of [lostToken, lostPlayer]) expect(await everywhere(player)).toEqual(onBoth('unauthorized'));
    expect(await line.closed).toBeOneOf([1008, 1013]);
  },
);
