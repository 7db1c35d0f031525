import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { json, text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADMIN_KEY, backend, onReadyStores } from '../support/backend.ts';

const FUZZ = Number(process.env.FUZZ ?? 400);

test('rules, judging and bots', async () => {
  const { watcher } = await backend(':memory:');
  expect((await watcher.listRules({ limit: 1 })).items).toEqual([
    {
      name: 'classic',
      description: expect.any(String),
      gestures: ['rock', 'paper', 'scissors'],
      emoji: { rock: '✊', paper: '✋', scissors: '✌️' },
    },
  ]);
  expect((await watcher.rules('rps-101')).wins).toHaveLength(5050);
  expect(await watcher.judge('ROCK', 'scissors')).toEqual({ outcome: 'win', reason: 'Rock crushes scissors' });
  expect((await watcher.listBots()).items.map(({ name }) => name)).toContain('champion');
});

test('every refusal is a problem document with its code', async () => {
  const server = await backend(':memory:');
  const { a, id } = await server.pair();
  for (const [line, body, status, code, token = a.token] of [
    ['GET /v1/me', undefined, 401, 'unauthorized', null],
    [`GET /v1/matches/${id}`, undefined, 401, 'unauthorized', 'stale'],
    ['POST /v1/matches', '{"firstto":3}', 400, 'invalid-request'],
    ['POST /v1/matches', '{"firstTo":3,"rounds":3}', 400, 'invalid-request'],
    ['POST /v1/matches', '{"firstTo":"3"}', 400, 'invalid-request'],
    ['POST /v1/matches', '{"rules":"./package.json"}', 400, 'unknown-rules'],
    ['POST /v1/matches', '{"bot":"exec:true"}', 400, 'unknown-bot'],
    ['POST /v1/matches', '{"bot":""}', 400, 'unknown-bot'],
    ['POST /v1/matches', `{"rules":"${'x'.repeat(16_384)}"}`, 413, 'too-large'],
    ['POST /v1/matches/join', '{"invite":"NOPE"}', 404, 'not-found'],
    [`POST /v1/matches/${id}/resign`, '{"really":true}', 400, 'invalid-request'],
    [`PUT /v1/matches/${id}/rounds/1/move`, '{"gesture":"rok"}', 400, 'unknown-gesture'],
    [`GET /v1/matches/${id}?after=1&wait=26`, undefined, 400, 'invalid-request'],
    ['POST /v1/players', '{"name":"a\\u202eb"}', 400, 'invalid-request'],
    ['POST /v1/players', '{"name":"  "}', 400, 'invalid-request'],
    ['POST /v1/players', Buffer.from('{"name":"é"}', 'latin1'), 400, 'invalid-request'],
    ['GET /v1/rules/constructor', undefined, 404, 'not-found'],
    ['GET /v1/matches/%00', undefined, 404, 'not-found'],
    ['GET /v1/matches/%zz', undefined, 400, 'invalid-request'],
    ['GET /v1/nothing', undefined, 404, 'not-found'],
    ['PUT /v1/me', '{', 405, 'wrong-method'],
    ['GET /v1/matches/quick', undefined, 405, 'wrong-method'],
  ]) {
    const answer = await server.raw(...line.split(' '), { token, body });
    expect([line, answer.status, answer.body]).toEqual([
      line,
      status,
      expect.objectContaining({ status, code, detail: expect.any(String) }),
    ]);
    expect(answer.headers.get('content-type')).toContain('application/problem+json');
    expect(answer.headers.get('access-control-allow-origin')).toBe('*');
  }
});

test('a body is JSON whatever its label, null means absent, and a stale token does not stop a sign-up', async () => {
  const server = await backend(':memory:');
  for (const type of ['application/x-www-form-urlencoded', 'application/octet-stream', 'nonsense']) {
    const body = `\ufeff{"name":" ${'🪨'.repeat(32)} "}`;
    const answer = await server.raw('POST', '/v1/players', { token: 'stale', body, headers: { 'content-type': type } });
    expect([answer.status, answer.body.name]).toEqual([201, '🪨'.repeat(32)]);
  }
  const { token } = await server.player();
  for (const body of [undefined, '', '{"rules":null,"firstTo":null,"rounds":null,"bot":null}']) {
    expect((await server.raw('POST', '/v1/matches', { token, body })).body).toMatchObject({
      firstTo: 2,
      moveSeconds: 300,
    });
  }
});

test('any origin may PUT with a token', async () => {
  const server = await backend(':memory:');
  const headers = {
    origin: 'https://game.example',
    'access-control-request-method': 'PUT',
    'access-control-request-headers': 'authorization',
  };
  const answer = await server.raw('OPTIONS', '/v1/matches/x/rounds/1/move', { headers });
  expect(answer.headers.get('access-control-allow-methods')).toContain('PUT');
  expect(answer.headers.get('access-control-allow-headers')).toBe('authorization');
});

test('a wrong method is told the right ones, and oversized headers get 431', async () => {
  const server = await backend(':memory:');
  expect((await server.raw('DELETE', '/v1/matches')).headers.get('allow')).toBe('GET, HEAD, POST, OPTIONS');
  expect((await server.raw('GET', '/v1/rules', { headers: { cookie: 'x'.repeat(20_000) } })).status).toBe(431);
});

test('an offer to upgrade to HTTP/2 is ignored', async () => {
  const { url } = await backend(':memory:');
  const sent = request(`${url}/v1/players`, { method: 'POST', headers: { connection: 'upgrade', upgrade: 'h2c' } });
  const [response] = await once(sent.end('{"name":"java"}'), 'response');
  expect(await json(response)).toMatchObject({ name: 'java' });
});

test('what is wrong with a request is said in its detail, and what is not for the client stays out', async () => {
  const server = await backend(':memory:');
  const { token } = await server.player();
  const detailOf = async (...request) => (await server.raw(...request)).body.detail;
  expect(await detailOf('POST', '/v1/matches', { token, body: '{"firstTo":0,"rounds":"x"}' })).toMatch(
    /^firstTo: .*; rounds: /,
  );
  expect(await detailOf('POST', '/v1/matches', { token, body: '{' })).toContain('not valid JSON');
  expect(await detailOf('GET', '/v1/me')).toContain('POST /v1/players');
  expect(await detailOf('GET', '/v1/me', { token: 'stale' })).toContain('has expired');
  expect(await detailOf('GET', '/v1/socket')).toContain('Upgrade header');
  expect(await detailOf('GET', '/v1/matches/none/socket')).toContain('Upgrade header');
  expect((await server.raw('GET', `/v1/rules/${'x'.repeat(1001)}`)).status).toBe(404);
});

test('a token is a bearer token, and a bad one is the first thing wrong with a move', async () => {
  const server = await backend(':memory:');
  const { a, id } = await server.pair();
  const statusWith = async (authorization, path = '') =>
    (await server.raw('GET', `/v1/matches/${id}${path}`, { headers: { authorization } })).status;
  const statuses = [`bearer  ${a.token}`, a.token, `Basic ${a.token}`].map((header) => statusWith(header));
  expect(await Promise.all([...statuses, statusWith('Bearer stale', '/rounds')])).toEqual([200, 401, 401, 200]);
  const { status, headers } = await server.raw('PUT', `/v1/matches/${id}/rounds/1/move`, { token: 'stale', body: '{' });
  expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
});

test('no answer of the API may be cached, and a page may read how long to wait', async () => {
  const server = await backend(':memory:');
  const { headers } = await server.raw('GET', '/v1/bots', { headers: { origin: 'https://game.example' } });
  const names = ['cache-control', 'access-control-expose-headers', 'www-authenticate', 'retry-after'];
  expect(names.map((name) => headers.get(name))).toEqual(['no-store', 'Retry-After', null, null]);
  expect((await server.raw('GET', '/openapi.json')).headers.has('cache-control')).toBe(false);
  const refusal = await server.raw('GET', '/v1/nothing');
  expect([refusal.body.title, refusal.headers.has('www-authenticate')]).toEqual(['Not Found', false]);
});

test('what is not HTTP gets a problem document too, and is hung up on', async () => {
  const socket = connect(Number(new URL((await backend(':memory:')).url).port), '127.0.0.1');
  socket.write('rock beats scissors\r\n\r\n');
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect([head.split('\r\n')[0], JSON.parse(body).code]).toEqual(['HTTP/1.1 400 Bad Request', 'invalid-request']);
});

test('a short list is read in pages, to its end', async () => {
  const { watcher } = await backend(':memory:');
  const { items } = await watcher.listRules();
  const paged = [];
  for (let page = { next: undefined }; page.next !== null; paged.push(...page.items)) {
    page = await watcher.listRules({ cursor: page.next, limit: 2 });
  }
  expect([paged, (await watcher.listRules({ limit: items.length })).next]).toEqual([items, null]);
});

onReadyStores((database) => {
  const words = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('rock', 'classic', 'random', '\0', '__proto__', ''),
  );
  const number = fc.oneof(fc.integer({ min: -1, max: 3 }), fc.maxSafeInteger(), fc.double());
  const value = fc.oneof(words, number, fc.jsonValue(), fc.constant('\ud800'));
  const keys = [
    'name',
    'rules',
    'firstTo',
    'rounds',
    'moveSeconds',
    'bot',
    'pool',
    'invite',
    'gesture',
    'round',
    'token',
    'opponent',
    'requestId',
    'waitSeconds',
    'account',
    'guestToken',
    'players',
    'id',
  ];
  const fields = fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 2 });
  const junk = fc.oneof(fc.json(), words, fc.uint8Array());

  test('no request gets a 5xx', async () => {
    const server = await backend(await database(), { limits: false, adminKey: ADMIN_KEY });
    const { a, id } = await server.pair({ rounds: 1000 });
    const { paths } = (await server.raw('GET', '/openapi.json')).body;
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path]),
    );
    const query = fc.dictionary(
      fc.constantFrom('cursor', 'limit', 'status', 'player', 'opponent', 'account', 'pool'),
      fc.oneof(words, number),
      { maxKeys: 1 },
    );
    const body = fc.oneof({ weight: 4, arbitrary: fields.map((object) => JSON.stringify(object)) }, junk);
    const part = fc.option(fc.oneof(words, number).map(encodeURIComponent), { freq: 2 });
    const check = async ([method, path], part, query, body) => {
      const filled = path
        .replace('{id}', part ?? id)
        .replace('{name}', part ?? 'classic')
        .replace('{n}', part ?? 1);
      const answer = await server.raw(method, `${filled}?${new URLSearchParams(query)}`, {
        token: /admin|metrics/.test(path) ? ADMIN_KEY : method === 'DELETE' ? (await server.player()).token : a.token,
        body: method === 'GET' ? undefined : body,
      });
      expect(answer.status).toBeLessThan(500);
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...routes), part, query, body, check), { numRuns: FUZZ });
  });

  test('every frame is answered, and none with an internal error', async () => {
    const server = await backend(await database(), { limits: false });
    const player = await server.player();
    const socket = await server.socket((await player.createMatch({ bot: 'random', rounds: 1000 })).id, player);
    const shaped = fc.oneof(
      fc.record({ type: fc.constant('move'), round: number, gesture: words }),
      fc.record({ type: fc.constant('hello'), token: value }),
      fields,
    );
    const check = async (frame) => {
      socket.ws.send(frame);
      const { type, code } = await socket.next(({ type }) => type !== 'ping');
      expect(code ?? type).not.toMatch(/internal|unavailable/);
    };
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(
          shaped.map((frame) => JSON.stringify(frame)),
          junk,
        ),
        check,
      ),
      { numRuns: FUZZ },
    );
  });
});
