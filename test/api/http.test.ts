import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADMIN_KEY, backend, onBothStores, sqlite } from '../support/backend.ts';

const FUZZ = Number(process.env.FUZZ ?? 400);

test('rules, judging and bots', async () => {
  const { watcher } = await backend(await sqlite());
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
  const server = await backend(await sqlite());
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
  const server = await backend(await sqlite());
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
  const server = await backend(await sqlite());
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
  const server = await backend(await sqlite());
  expect((await server.raw('DELETE', '/v1/matches')).headers.get('allow')).toBe('GET, HEAD, POST, OPTIONS');
  expect((await server.raw('GET', '/v1/rules', { headers: { cookie: 'x'.repeat(20_000) } })).status).toBe(431);
});

test('an offer to upgrade to HTTP/2 is ignored', async () => {
  const { url } = await backend(await sqlite());
  const sent = request(`${url}/v1/players`, { method: 'POST', headers: { connection: 'upgrade', upgrade: 'h2c' } });
  const [response] = await once(sent.end('{"name":"java"}'), 'response');
  expect(await json(response)).toMatchObject({ name: 'java' });
});

onBothStores((database) => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('rock', 'classic', 'random', '\0', '__proto__', ''),
  );
  const number = fc.oneof(fc.integer({ min: -1, max: 3 }), fc.maxSafeInteger(), fc.double());
  const value = fc.oneof(text, number, fc.jsonValue(), fc.constant('\ud800'));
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
  const junk = fc.oneof(fc.json(), text, fc.uint8Array());

  test('no request gets a 5xx', async () => {
    const server = await backend(await database(), { limits: false, adminKey: ADMIN_KEY });
    const { a, id } = await server.pair({ rounds: 1000 });
    const { paths } = (await server.raw('GET', '/openapi.json')).body;
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path]),
    );
    const query = fc.dictionary(
      fc.constantFrom('cursor', 'limit', 'status', 'player', 'opponent', 'account', 'pool'),
      fc.oneof(text, number),
      { maxKeys: 1 },
    );
    const body = fc.oneof({ weight: 4, arbitrary: fields.map((object) => JSON.stringify(object)) }, junk);
    const part = fc.option(fc.oneof(text, number).map(encodeURIComponent), { freq: 2 });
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
      fc.record({ type: fc.constant('move'), round: number, gesture: text }),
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
