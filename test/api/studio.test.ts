import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { backup } from '../../src/store/sqlite/backup.ts';
import {
  ADMIN_KEY,
  backend,
  onReadyStores,
  playRound,
  readyPostgres,
  refused,
  sql,
  sqlite,
  tools,
} from '../support/backend.ts';
import { fillWithFormat1 } from '../support/history.js';
import { times } from '../support/stores.ts';

/** Every row of every table, as text. */
async function dump(db) {
  if (db.startsWith('postgres://')) {
    const { rows } = await sql(db, 'select tablename from pg_tables where schemaname = current_schema()');
    return JSON.stringify(
      await Promise.all(rows.map(async ({ tablename }) => (await sql(db, `select * from ${tablename}`)).rows)),
    );
  }
  const copy = await sqlite();
  backup(db, copy);
  return readFileSync(copy, 'utf8');
}

onReadyStores((database, emptyDatabase) => {
  const start = async (options) => backend(await database(), { adminKey: ADMIN_KEY, ...options });

  test('an account is one player however it signs in, exactly as written, and each token has its own end', async () => {
    const server = await start();
    const account = 'Steam:\0\ud800 石';
    const logins = await times(5, (at) => server.admin.signIn({ account, name: 'first', tokenSeconds: at ? null : 2 }));
    expect(new Set(logins.map(({ id }) => id)).size).toBe(1);
    expect(logins.slice(0, 2).map(({ expiresAt }) => expiresAt)).toEqual([
      '2030-01-01T00:00:02.000Z',
      '2030-01-31T00:00:00.000Z',
    ]);
    expect(await server.admin.signIn({ account, name: 'second' })).toMatchObject({ id: logins[0].id, name: 'first' });
    expect((await server.admin.signIn({ account: account.toLowerCase(), name: 'x' })).id).not.toBe(logins[0].id);
    expect(await server.admin.player(logins[0].id)).toMatchObject({ account, banned: false, wins: 0 });
    expect(await server.admin.findPlayer('nobody')).toBeUndefined();

    const [brief, long] = logins.map(server.as);
    const lines = [await server.connect(brief), await server.connect(long)];
    expect(await Promise.all([long.rename('mine'), long.erase()].map(refused))).toEqual(['forbidden', 'forbidden']);
    await server.pass(2);
    expect([await refused(brief.me()), await lines[0].closed, await refused(long.me())]).toEqual([
      'unauthorized',
      1008,
      'accepted',
    ]);
    const { id, version } = await long.createMatch();
    const poll = refused(long.match(id, { after: version }));
    await long.me();
    await server.admin.updatePlayer(logins[0].id, { signOut: true });
    await server.as(await server.admin.signIn({ account, name: 'x' })).cancel(id);
    expect(await poll).toBe('unauthorized');
    expect([await refused(long.me()), await lines[1].closed]).toEqual(['unauthorized', 1008]);
    expect(await refused(server.as(await server.admin.signIn({ account, name: 'x' })).me())).toBe('accepted');
  });

  test('a new account adopts a guest, once', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    await b.resign(id);
    const signIn = (account, { token }) => server.admin.signIn({ account, name: 'grown', guestToken: token });
    const answers = await Promise.allSettled([signIn('one', a), signIn('two', a)]);
    expect(answers.map(({ value, reason }) => value?.id ?? reason.code).sort()).toEqual(
      [a.id, 'invalid-request'].sort(),
    );
    const adopted = answers.find(({ value }) => value).value;
    expect([await refused(a.me()), await server.as(adopted).me()]).toMatchObject([
      'unauthorized',
      { name: 'grown', wins: 1 },
    ]);
    const { account } = await server.admin.player(a.id);
    expect((await signIn(account, b)).id).toBe(a.id);
    await server.admin.updatePlayer(b.id, { banned: true });
    expect(await Promise.all([{ token: 'x' }, adopted, b].map((guest) => refused(signIn('three', guest))))).toEqual([
      'invalid-request',
      'invalid-request',
      'banned',
    ]);
  });

  test('a player is found by their account, and by nothing else', async () => {
    const { admin } = await start();
    const { id } = await admin.signIn({ account: 'one', name: 'a' });
    expect([await admin.findPlayer('one'), await admin.findPlayer('One')]).toMatchObject([
      { id, banned: false },
      undefined,
    ]);
    for (const wrong of ['\0', 'x'.repeat(22)]) {
      const requests = [
        admin.player(wrong),
        admin.playerStats(wrong),
        admin.erasePlayer(wrong),
        admin.createMatch({ players: [id, wrong] }),
      ];
      expect(await Promise.all(requests.map(refused))).toEqual(Array(4).fill('not-found'));
    }
  });

  test('equal points share a rank, across pages too', async () => {
    const server = await start();
    const games = await times(3, () => times(2, () => server.player()));
    for (const [a, b] of games) {
      const { id } = await server.admin.createMatch({ players: [a.id, b.id], pool: 'club', rated: true, firstTo: 1 });
      await playRound({ a, b, id }, 1, 'paper', 'rock');
    }
    const ranks = [];
    for (let page = { next: undefined }; page.next !== null; ranks.push(...page.items.map(({ rank }) => rank))) {
      page = await server.watcher.leaderboard('classic', { pool: 'club', cursor: page.next, limit: 2 });
    }
    expect([ranks, (await games[0][1].me()).poolRatings[0].rank]).toEqual([[1, 1, 1, 4, 4, 4], 4]);
  });

  test('a new name shows in old matches, and must be visible', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    expect((await a.rename(' "new" \\ ')).name).toBe('"new" \\');
    expect((await b.match(id)).seats[0].name).toBe('"new" \\');
    for (const name of ['\u200b', '\u3164\u2800', '\u0301']) {
      expect(await Promise.all([a.rename(name), server.player(name)].map(refused))).toEqual([
        'invalid-request',
        'invalid-request',
      ]);
    }
  });

  test('a ban ends matches and sockets, hides the rating, and can be lifted', async () => {
    const server = await start();
    const login = await server.admin.signIn({ account: 'cheat', name: 'cheat' });
    const [a, b] = [server.as(login), await server.player()];
    await a.quickMatch();
    const { id } = await b.quickMatch();
    await playRound({ a, b, id }, 1, 'rock', 'scissors');
    const waiting = [await a.createMatch(), await b.createMatch({ opponent: login.id })];
    const lines = [await server.connect(a), await server.socket(id, a)];
    expect(await server.admin.updatePlayer(login.id, { banned: true })).toMatchObject({
      banned: true,
      ratings: [{ rank: null }],
    });

    expect((await b.match(id)).result).toEqual({ winner: 2, loser: null, by: 'resignation' });
    expect(await times(2, async (at) => (await b.match(waiting[at].id)).cancelled)).toEqual(['withdrawn', 'declined']);
    expect(await Promise.all(lines.map(({ closed }) => closed))).toEqual([1008, 1008]);
    const attempts = [
      a.me(),
      server.admin.signIn({ account: 'cheat', name: 'x' }),
      server.admin.createMatch({ players: [b.id, login.id] }),
      b.createMatch({ opponent: login.id }),
    ];
    expect(await Promise.all(attempts.map(refused))).toEqual(['banned', 'banned', 'banned', 'not-found']);
    expect(await refused(b.rematch(id))).toBe('not-found');
    await server.pass(7);
    expect((await b.leaderboard()).items).toMatchObject([{ id: b.id }]);
    await server.admin.updatePlayer(login.id, { banned: false });
    expect([(await a.me()).ratings[0].rank, (await b.leaderboard()).items.length]).toEqual([2, 2]);
  });

  test('erasure leaves the name and account in no answer and no row, also for data from format 1', async () => {
    const db = await emptyDatabase();
    const { players, matches } = await fillWithFormat1(db);
    const server = await backend(db, { adminKey: ADMIN_KEY });
    const [a, b] = [server.as(players.a), server.as(players.b)];
    const login = await server.admin.signIn({
      account: 'private-account',
      name: 'Private Name',
      guestToken: players.d.token,
    });
    expect(await dump(db)).toMatch(/Amber/);
    await Promise.all([a.erase(), server.admin.erasePlayer(login.id)]);

    const answers = await Promise.all([
      b.listMatches(),
      b.leaderboard(),
      server.admin.listMatches(),
      server.admin.results(),
    ]);
    expect(JSON.stringify(answers) + (await dump(db))).not.toMatch(/Amber|Dun\b|Private Name|private-account/);
    expect(await b.match(matches.pending)).toMatchObject({
      seats: [{ name: 'deleted player' }, {}],
      result: { winner: 2 },
    });
    expect((await b.leaderboard()).items.map(({ id }) => id)).not.toContain(players.a.id);
    const attempts = [
      server.as(players.a).me(),
      server.as(login).me(),
      server.admin.player(login.id),
      server.admin.erasePlayer(login.id),
    ];
    expect(await Promise.all(attempts.map(refused))).toEqual([
      'unauthorized',
      'unauthorized',
      'not-found',
      'not-found',
    ]);
    expect((await server.admin.signIn({ account: 'private-account', name: 'x' })).id).not.toBe(login.id);
  });

  test("the studio's match starts at once, is rated in its pool alone, and is lost by a no-show", async () => {
    const server = await start({ limits: { unfinishedMatches: 1 } });
    const login = await server.admin.signIn({ account: 'one', name: 'a' });
    const [a, b] = [server.as(login), await server.player()];
    const request = { players: [login.id, b.id], pool: 'club', rated: true, firstTo: 1, tag: '"t"\n', requestId: 'r' };
    const [match, again] = await times(2, () => server.admin.createMatch(request));
    expect(match).toMatchObject({
      id: again.id,
      status: 'playing',
      origin: 'admin',
      tag: '"t"\n',
      accounts: ['one', null],
      you: null,
    });
    for (const wrong of [
      { tag: 'other' },
      { requestId: null, pool: null },
      { requestId: null, players: [b.id, b.id] },
    ]) {
      expect(await refused(server.admin.createMatch({ ...request, ...wrong }))).toBe('invalid-request');
    }
    const missed = await server.admin.createMatch({ players: request.players, moveSeconds: 10 });
    const line = await server.connect(a);
    await playRound({ a, b, id: match.id }, 1, 'paper', 'rock');
    expect(await a.match(match.id)).not.toHaveProperty('tag');
    expect(await a.me()).toMatchObject({
      ratings: [],
      poolRatings: [{ pool: 'club', rules: 'classic', points: 1082, rank: 1, provisional: true }],
    });
    expect([
      (await a.leaderboard()).items.length,
      (await a.leaderboard('classic', { pool: 'club' })).items.length,
    ]).toEqual([0, 2]);

    line.ws.close();
    await line.closed;
    await b.move(missed.id, 1, 'rock');
    const ids = async (query) => (await server.admin.listMatches(query)).items.map(({ id }) => id);
    expect([
      await ids(),
      await ids({ status: ['playing'] }),
      await ids({ player: b.id, status: ['finished'] }),
      await ids({ player: '\0' }),
    ]).toEqual([[missed.id, match.id], [missed.id], [match.id], []]);
    expect(await ids({ cursor: (await server.admin.listMatches({ limit: 1 })).next })).toEqual([match.id]);
    await server.pass(10);
    expect((await b.match(missed.id)).result).toEqual({ winner: 2, loser: null, by: 'timeout' });
  });

  test('every route answers each kind of caller as it says, and no answer to the key shows a hidden move', async () => {
    const server = await start({ limits: false });
    const { a, id } = await server.pair({ rules: 'lizard-spock' });
    await a.move(id, 1, 'spock');
    const { invite } = (await a.createMatch()).you;
    const [player, outlaw] = await times(2, () => server.player());
    await server.admin.updatePlayer(outlaw.id, { banned: true });
    const { paths } = (await server.raw('GET', '/openapi.json')).body;
    const EXPECTED = {
      '[]': ['ok', 'ok', 'ok', 'ok'],
      '[{},{"token":[]}]': ['ok', 'ok', 'banned', 'ok'],
      '[{"token":[]}]': ['unauthorized', 'ok', 'banned', 'unauthorized'],
      '[{"adminKey":[]}]': ['unauthorized', 'unauthorized', 'unauthorized', 'ok'],
    };
    for (const [path, methods] of Object.entries(paths)) {
      for (const [method, { security = [] }] of Object.entries(methods)) {
        const url = path.replace('{id}', id).replace('{name}', 'classic').replace('{n}', 1);
        const own = method === 'delete' ? await server.player() : player;
        const answers = await times(4, (at) =>
          server.raw(method.toUpperCase(), url, { token: [null, own.token, outlaw.token, ADMIN_KEY][at] }),
        );
        const seen = answers.map(({ body }) => (['unauthorized', 'banned'].includes(body?.code) ? body.code : 'ok'));
        expect([method, path, seen]).toEqual([method, path, EXPECTED[JSON.stringify(security)]]);
        const isAdmin = /admin|metrics/.test(path);
        expect([path, isAdmin]).toEqual([path, JSON.stringify(security).includes('adminKey')]);
        for (const { headers } of answers) expect(headers.has('access-control-allow-origin')).toBe(!isAdmin);
        if (!path.includes('rules'))
          expect(JSON.stringify(answers[3].body)).not.toMatch(new RegExp(`"spock"|${invite}`));
      }
    }
    const preflight = await server.raw('OPTIONS', '/v1/admin/results', {
      headers: { origin: 'https://game.example', 'access-control-request-method': 'GET' },
    });
    expect(preflight.headers.has('access-control-allow-origin')).toBe(false);
  });

  test('the metrics count what has happened', async () => {
    const server = await start();
    const game = await server.pair({ firstTo: 1 });
    await Promise.all([server.pair(), game.a.createMatch(), server.connect(game.a), refused(game.a.join('X'))]);
    const line = await server.connect();
    await line.ask({ type: 'hello', token: 'stale' });
    await line.closed;
    await playRound(game, 1, 'rock', 'paper');
    const answer = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
    const input = await answer.text();
    expect(answer.headers.get('content-type')).toContain('version=0.0.4');
    expect((await server.admin.listMatches()).items.at(-1).seats).toMatchObject([{ name: 'a' }, { name: 'b' }]);
    const lines = [
      'matches{status="waiting"} 1',
      'matches{status="playing"} 1',
      'matches_finished_total{by="score"} 1',
      'moves_total 2',
      'open_sockets 1',
      'refusals_total{code="not-found"} 1',
      'refusals_total{code="unauthorized"} 1',
      'refusals_total{code="banned"} 0',
      'matches_finished_total{by="timeout"} 0',
      'request_duration_seconds_count{method="hello",route="socket"} 2',
      'request_duration_seconds_bucket{le="30",method="hello",route="socket"} 2',
      'database_failures_total 0',
      'request_duration_seconds_count{method="PUT",route="/v1/matches/:id/rounds/:n/move"} 2',
    ];
    expect(input.split('\n')).toEqual(expect.arrayContaining(lines.map((line) => `throwdown_${line}`)));
    if (tools.promtool) expect((await execa('promtool', ['check', 'metrics'], { input, all: true })).all).toBe('');
  });
});

test('the key is held to no limit, and a wrong one is charged to its address', async () => {
  const server = await backend(await sqlite(), {
    adminKey: ADMIN_KEY,
    limits: { addressRequests: { burst: 2, perSecond: 1 } },
  });
  const status = async (token) => (await server.raw('GET', '/v1/admin/results?limit=1000', { token })).status;
  expect([await status('wrong'), await status(`${ADMIN_KEY}x`), await status('wrong')]).toEqual([401, 401, 429]);
  expect(await times(5, () => status(ADMIN_KEY))).toEqual(Array(5).fill(200));
});

test('without a key the routes say how to turn them on', async () => {
  const { admin } = await backend(await sqlite());
  await expect(admin.results()).rejects.toMatchObject({
    code: 'not-found',
    message: expect.stringContaining('RPS_ADMIN_KEY'),
  });
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  test('a sign-in on both makes one player, whose rename, ban and erasure reach the other', async () => {
    const db = await readyPostgres();
    const [one, two] = await times(2, () => backend(db, { adminKey: ADMIN_KEY }));
    const logins = await times(20, (at) => [one, two][at % 2].admin.signIn({ account: 'x', name: 'old' }));
    expect(new Set(logins.map(({ id }) => id)).size).toBe(1);
    const [{ id }] = logins;
    const player = two.as(logins[0]);
    const match = await player.createMatch();
    const line = await two.connect(player);
    const name = async () => (await two.watcher.match(match.id)).seats[0].name;
    await one.admin.updatePlayer(id, { name: 'new' });
    await expect.poll(name).toBe('new');
    await one.admin.updatePlayer(id, { banned: true });
    expect([await line.closed, await refused(player.listMatches())]).toEqual([1008, 'banned']);
    await one.admin.erasePlayer(id);
    await expect.poll(name).toBe('deleted player');
    expect(await refused(player.listMatches())).toBe('unauthorized');
  });
});
