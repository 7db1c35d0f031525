// Each operation, over HTTP and over the player's socket.
import { describe, expect, test } from 'vitest';
import { defineRules } from '../../src/core/index.ts';
import { Match } from '../../src/protocol/responses.ts';
import { backend, onReadyStores, readyPostgres, sqlite, tools } from '../support/backend.ts';
import { times } from '../support/stores.ts';

/** Each gives a function that sends an operation, and resolves with the match or the problem. */
const TRANSPORTS = {
  HTTP:
    (server, { token }) =>
    async ({ type, match, round, ...body }) => {
      const paths = {
        create: '',
        quick: '/quick',
        join: '/join',
        read: `/${match}`,
        move: `/${match}/rounds/${round}/move`,
      };
      const method = { read: 'GET', move: 'PUT' }[type] ?? 'POST';
      const options = { token, body: method === 'GET' ? undefined : JSON.stringify(body) };
      const answer = await server.raw(method, `/v1/matches${paths[type] ?? `/${match}/${type}`}`, options);
      const retryAfter = Number(answer.headers.get('retry-after'));
      return retryAfter ? { ...answer.body, retryAfter } : answer.body;
    },
  async socket(server, player) {
    const line = await server.connect(player);
    return (frame) => line.ask(frame).then((answer) => answer.match ?? answer);
  },
};

// The transport knows nothing of the database, so one of them is enough to try the second database with.
for (const [transport, database, isMissing] of [
  ['HTTP', sqlite, false],
  ['socket', sqlite, false],
  ['socket', readyPostgres, !tools.postgres],
]) {
  describe.skipIf(isMissing)(`over ${transport}, on ${database.name}`, () => {
    async function start(options) {
      const server = await backend(await database(), options);
      const connect = async (client) =>
        Object.assign(await TRANSPORTS[transport](server, client), { id: client.id, client });
      const [a, b, c] = await times(3, async (at) => connect(await server.player('abc'[at])));
      return { server, a, b, c, connect };
    }
    const on = (type, { id }) => ({ type, match: id });
    const move = ({ id }, round, gesture) => ({ type: 'move', match: id, round, gesture });

    test('a match is made, joined, played, read, replayed and resigned', async () => {
      const { a, b, c } = await start();
      const made = await a({ type: 'create', firstTo: 1 });
      expect(Match.strict().parse(made)).toMatchObject({ origin: 'invite', reservedFor: null, finishedAt: null });
      expect((await b({ type: 'join', invite: made.you.invite })).status).toBe('playing');
      expect((await c({ type: 'join', invite: made.you.invite })).code).toBe('match-full');
      expect((await a(move(made, 1, 'rock'))).you.gesture).toBe('rock');
      expect((await a(move(made, 1, 'paper'))).code).toBe('already-moved');
      expect((await c(on('read', made))).you).toBeNull();
      const end = await b(move(made, 1, 'paper'));
      expect(end).toMatchObject({ finishedAt: end.serverTime, cancelled: null, seats: [{ ratingChange: null }, {}] });
      const offer = await a(on('rematch', made));
      expect(offer).toMatchObject({ origin: 'rematch', reservedFor: { id: b.id, name: 'b' } });
      expect(await b(on('accept', offer))).toMatchObject({ status: 'playing', reservedFor: null, you: { seat: 2 } });
      expect((await b(on('resign', offer))).result).toEqual({ winner: 1, loser: null, by: 'resignation' });
    });

    test('bad requests get their codes', async () => {
      const { a, b } = await start();
      for (const [request, code] of [
        [{ type: 'create', firstTo: 1, rounds: 1 }, 'invalid-request'],
        [{ type: 'create', colour: 'red' }, 'invalid-request'],
        [{ type: 'create', waitSeconds: 0 }, 'invalid-request'],
        [{ type: 'create', requestId: 'x'.repeat(65) }, 'invalid-request'],
        [{ type: 'create', opponent: a.id }, 'invalid-request'],
        [{ type: 'create', opponent: b.id, bot: 'random' }, 'invalid-request'],
        [{ type: 'create', opponent: 'x'.repeat(22) }, 'not-found'],
        [{ type: 'create', opponent: '\0' }, 'not-found'],
        [{ type: 'quick', rules: 'chess' }, 'unknown-rules'],
        [{ type: 'join', invite: 'NOPE' }, 'not-found'],
        [{ type: 'read', match: 'nope' }, 'not-found'],
      ]) {
        expect([request, (await a(request)).code]).toEqual([request, code]);
      }
    });

    test('a rated quick match shows what it did to each rating', async () => {
      const { a, b } = await start();
      await a({ type: 'quick' });
      const match = await b({ type: 'quick' });
      await Promise.all([a(move(match, 1, 'rock')), b(move(match, 1, 'rock'))]);
      const { origin, seats } = await b(on('resign', match));
      expect([origin, ...seats.map(({ ratingChange }) => Math.round(ratingChange))]).toEqual(['quick', 162, -162]);
    });

    test('a challenge is for its opponent alone, who can take it twice', async () => {
      const { a, b, c } = await start({ limits: { unfinishedMatches: 2 } });
      const made = await a({ type: 'create', opponent: b.id });
      expect(made).toMatchObject({ origin: 'challenge', reservedFor: { name: 'b' }, you: { invite: null } });
      const second = await c({ type: 'create', opponent: b.id });
      expect((await b.client.listChallenges()).items).toMatchObject([{ id: second.id, you: null }, { id: made.id }]);
      expect(
        (await b.client.listChallenges({ cursor: (await b.client.listChallenges({ limit: 1 })).next })).items,
      ).toHaveLength(1);
      expect((await b.client.listMatches()).items).toEqual([]);
      for (const other of [a, c]) expect((await other(on('accept', made))).code).toBe('not-a-player');
      expect((await c(on('cancel', made))).code).toBe('not-a-player');
      expect(await times(2, () => b(on('accept', made)))).toMatchObject([{ version: 2 }, { version: 2 }]);
      expect((await b(on('cancel', made))).code).toBe('already-started');
      expect((await b({ type: 'create' })).status).toBe('waiting');
      expect((await b(on('accept', second))).code).toBe('rate-limited');
    });

    test('a challenge cannot be repeated while it waits, or for a minute after a no', async () => {
      const { server, a, b } = await start();
      const challenge = { type: 'create', opponent: b.id, waitSeconds: 5 };
      const answers = await times(3, () => a(challenge));
      expect(answers.map(({ code = 'made' }) => code).sort()).toEqual(['made', 'rate-limited', 'rate-limited']);
      const made = answers.find(({ code }) => !code);
      expect(await times(2, () => b(on('cancel', made)))).toMatchObject([
        { cancelled: 'declined', you: null },
        { version: 2 },
      ]);
      expect(await b(on('accept', made))).toMatchObject({ code: 'match-over', cancelled: 'declined' });
      await server.pass(59);
      expect(await a(challenge)).toMatchObject({ code: 'rate-limited', retryAfter: 1 });
      await server.pass(1);
      const lapsing = await a(challenge);
      await server.pass(5);
      expect((await a(on('read', lapsing))).cancelled).toBe('expired');
      expect((await a(on('cancel', await a(challenge)))).cancelled).toBe('withdrawn');
      expect((await a(challenge)).code).toBe('rate-limited');
    });

    test('a requestId makes one match for each caller, however often and late it is sent', async () => {
      const { a, b } = await start({ limits: { unfinishedMatches: 1 } });
      const request = { type: 'create', bot: 'random', requestId: '\0🪨' };
      const [first, ...copies] = await times(3, () => a(request));
      expect(copies.map(({ id }) => id)).toEqual([first.id, first.id]);
      expect((await b(request)).id).not.toBe(first.id);
      await a(on('resign', first));
      expect(await a({ ...request, firstTo: 2 })).toMatchObject({ id: first.id, status: 'finished' });
      for (const other of [{ firstTo: 3 }, { bot: 'copy' }])
        expect((await a({ ...request, ...other })).code).toBe('invalid-request');
    });

    test('a rematch offer is listed and declined, and the next is under the rules as served now', async () => {
      const rules = (eachBeats) => [defineRules({ name: 'abc', cycle: ['a', 'b', 'c'], eachBeats })];
      const { server, a, b, connect } = await start({ rules: rules('next') });
      const old = await b(on('accept', await a({ type: 'create', opponent: b.id, rules: 'abc' })));
      await a(on('resign', old));
      const offer = await a(on('rematch', old));
      expect((await b.client.listChallenges()).items).toMatchObject([{ id: offer.id }]);
      expect((await b(on('cancel', offer))).cancelled).toBe('declined');
      expect((await a(on('read', old))).rematch).toBeNull();
      server.jump(60);
      for (const [served, loser] of [
        [rules('previous'), 'c'],
        [[], 'b'],
      ]) {
        await server.stop().then(() => server.start({ rules: served }));
        const again = await connect(a.client);
        const next = await again(on('rematch', old));
        expect((await a.client.matchRules(next.id)).wins).toContainEqual(
          expect.objectContaining({ winner: 'a', loser }),
        );
        await again(on('cancel', next));
      }
    });
  });
}

onReadyStores((database) => {
  test('a preview shows what joining would give, and joins nothing', async () => {
    const server = await backend(await database(), { limits: { wrongInvites: { burst: 2, perSecond: 0.01 } } });
    const [host, guest] = await times(2, () => server.player('host'));
    const [open, withdrawn, expired] = await times(3, (at) => host.createMatch({ waitSeconds: at === 2 ? 1 : 60 }));
    await host.cancel(withdrawn.id);
    await server.pass(1);
    for (const viewer of [server.watcher, guest]) {
      expect(await viewer.preview(open.you.invite)).toMatchObject({
        version: 1,
        seats: [{ name: 'host' }, {}],
        you: null,
      });
    }
    expect((await host.preview(open.you.invite)).you.seat).toBe(1);
    for (const method of ['preview', 'join']) {
      await expect(guest[method](withdrawn.you.invite)).rejects.toMatchObject({
        code: 'match-over',
        cancelled: 'withdrawn',
      });
      await expect(guest[method](expired.you.invite)).rejects.toMatchObject({ cancelled: 'expired' });
    }
    const full = await server.pair();
    await full.a.move(full.id, 1, 'scissors');
    expect(await server.raw('POST', '/v1/matches/preview', { body: `{"invite":"${full.invite}"}` })).toMatchObject({
      status: 409,
    });
    expect(JSON.stringify(await full.b.preview(full.invite))).not.toContain('scissors');

    for (const code of ['not-found', 'not-found', 'rate-limited'])
      await expect(server.watcher.preview('X')).rejects.toMatchObject({ code });
    expect((await guest.join(open.you.invite)).status).toBe('playing');
  });
});
