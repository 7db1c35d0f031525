import { describe, expect, test, vi } from 'vitest';
import { networkTo, outcomeOf, pass, SERVER_URL, track } from '../../../test/support/network.ts';
import { Admin, Client, hasCode, ThrowdownError } from '../index.ts';

/** A client of a server that gives every request the same answer. */
function answering(answer = () => Response.json({ items: [] })) {
  const { requests } = networkTo({ answer });
  return { requests, client: new Client(SERVER_URL, { token: 'secret' }) };
}

const lineOf = ({ method, url, body }) => `${method} ${url.pathname}${url.search} ${body ?? ''}`.trim();

const PLAYERS_CALLS = [
  ['me', [], 'GET /v1/me'],
  ['stats', [], 'GET /v1/me/stats'],
  ['stats', [{ opponent: 'p' }], 'GET /v1/me/stats?opponent=p'],
  ['rename', ['Ada'], 'PATCH /v1/me {"name":"Ada"}'],
  ['createToken', [], 'POST /v1/me/tokens'],
  ['endOtherTokens', [], 'DELETE /v1/me/tokens'],
  ['erase', [], 'DELETE /v1/me'],
  ['listMatches', [], 'GET /v1/matches'],
  ['listMatches', [{ status: ['waiting', 'playing'], limit: 5 }], 'GET /v1/matches?limit=5&status=waiting%2Cplaying'],
  ['createMatch', [], 'POST /v1/matches {}'],
  ['createMatch', [{ bot: 'random' }], 'POST /v1/matches {"bot":"random"}'],
  ['join', ['AB'], 'POST /v1/matches/join {"invite":"AB"}'],
  ['join', ['AB', { groups: true }], 'POST /v1/matches/join {"invite":"AB","groups":true}'],
  ['preview', ['AB'], 'POST /v1/matches/preview {"invite":"AB"}'],
  ['listChallenges', [{ cursor: null, limit: 5 }], 'GET /v1/challenges?limit=5'],
  ['accept', ['m'], 'POST /v1/matches/m/accept'],
  ['quickMatch', [{ pool: 'gold' }], 'POST /v1/matches/quick {"pool":"gold"}'],
  ['match', ['a/b?c'], 'GET /v1/matches/a%2Fb%3Fc'],
  ['match', ['m', { after: 0 }], 'GET /v1/matches/m?after=0&wait=25'],
  ['match', ['m', { after: 3, wait: 0 }], 'GET /v1/matches/m?after=3&wait=0'],
  ['move', ['m', 2, 'rock', { wait: 5 }], 'PUT /v1/matches/m/rounds/2/move?wait=5 {"gesture":"rock"}'],
  ['start', ['m'], 'POST /v1/matches/m/start'],
  ['cancel', ['m'], 'POST /v1/matches/m/cancel {}'],
  ['cancel', ['m', { player: 'p' }], 'POST /v1/matches/m/cancel {"player":"p"}'],
  ['resign', ['m'], 'POST /v1/matches/m/resign'],
  ['rematch', ['m'], 'POST /v1/matches/m/rematch'],
];

const ANYONES_CALLS = [
  ['signUp', ['Ada'], 'POST /v1/players {"name":"Ada"}'],
  ['health', [], 'GET /healthz'],
  ['listRules', [{ cursor: 'c' }], 'GET /v1/rules?cursor=c'],
  ['rules', ['my game'], 'GET /v1/rules/my%20game'],
  ['judge', ['rock', 'paper'], 'GET /v1/rules/classic/judge?player=rock&opponent=paper'],
  ['judge', ['rock', 'well', 'well'], 'GET /v1/rules/well/judge?player=rock&opponent=well'],
  ['leaderboard', [], 'GET /v1/rules/classic/leaderboard'],
  ['leaderboard', ['well', { pool: 'gold' }], 'GET /v1/rules/well/leaderboard?pool=gold'],
  ['pool', ['gold'], 'GET /v1/pools/gold'],
  ['listBots', [{ limit: 2 }], 'GET /v1/bots?limit=2'],
  ['listRounds', ['m', { limit: 2 }], 'GET /v1/matches/m/rounds?limit=2'],
  ['matchRules', ['m'], 'GET /v1/matches/m/rules'],
];

const STUDIOS_CALLS = [
  ['signIn', [{ account: 'a' }], 'POST /v1/admin/sign-in {"account":"a"}'],
  ['player', ['p'], 'GET /v1/admin/players/p'],
  ['findPlayer', ['a&b'], 'GET /v1/admin/players?account=a%26b'],
  ['playerStats', ['p', { opponent: 'q' }], 'GET /v1/admin/players/p/stats?opponent=q'],
  ['updatePlayer', ['p', { banned: true }], 'PATCH /v1/admin/players/p {"banned":true}'],
  ['erasePlayer', ['p'], 'DELETE /v1/admin/players/p'],
  ['createMatch', [{ tag: 't' }], 'POST /v1/admin/matches {"tag":"t"}'],
  ['cancelMatch', ['m'], 'POST /v1/admin/matches/m/cancel'],
  ['listMatches', [], 'GET /v1/admin/matches'],
  ['listMatches', [{ status: ['playing'], player: 'p' }], 'GET /v1/admin/matches?player=p&status=playing'],
  ['publishRules', ['duel', { toJSON: () => ({ cycle: [] }) }], 'PUT /v1/admin/rules/duel {"cycle":[]}'],
  ['removeRules', ['duel'], 'DELETE /v1/admin/rules/duel'],
  ['putPool', ['gold'], 'PUT /v1/admin/pools/gold {}'],
  ['pool', ['gold'], 'GET /v1/pools/gold'],
  ['leaderboard', [{ rules: 'well' }], 'GET /v1/admin/leaderboard?rules=well'],
  ['results', [{ cursor: 'c', wait: 5 }], 'GET /v1/admin/results?cursor=c&wait=5'],
];

describe.each([
  ['Client', () => new Client(SERVER_URL, { token: 'secret' }), [...PLAYERS_CALLS, ...ANYONES_CALLS]],
  ['Admin', () => new Admin(SERVER_URL, 'secret'), STUDIOS_CALLS],
])('%s', (_, make, calls) => {
  test.each(calls)('%s with %j sends %s', async (method, args, line) => {
    const { requests } = answering();
    await make()[method](...args);
    expect(requests.map(lineOf)).toEqual([line]);
    const [{ headers, body }] = requests;
    expect(headers).toEqual({ authorization: 'Bearer secret', 'content-type': body && 'application/json' });
  });
});

test('a call that anyone may make asks for no token, and sends none', async () => {
  const { requests } = answering();
  const getToken = vi.fn();
  for (const [method, args] of ANYONES_CALLS) await new Client(SERVER_URL, { getToken })[method](...args);
  expect(getToken).not.toHaveBeenCalled();
  expect(requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test.each(['/games/rps', '/games/rps/', '/games/rps//'])('the path %s of a base URL is kept', async (path) => {
  const { requests } = answering();
  await new Client(SERVER_URL + path).health();
  expect(requests.map(lineOf)).toEqual(['GET /games/rps/healthz']);
});

test('signing up sets the token, and erasing the player drops it', async () => {
  const player = { id: 'p', token: 'new' };
  const { client, requests } = answering(({ method }) =>
    method === 'DELETE' ? new Response(null, { status: 204 }) : Response.json(player),
  );
  expect(await client.signUp('Ada')).toEqual(player);
  expect(client.token).toBe('new');
  await client.erase();
  expect(requests[1].headers.authorization).toBe('Bearer new');
  expect(client.token).toBeUndefined();
});

test("making a token and ending the others leave the client's own as it is", async () => {
  const { client } = answering(({ method }) =>
    method === 'DELETE' ? new Response(null, { status: 204 }) : Response.json({ token: 'other' }, { status: 201 }),
  );
  expect(await client.createToken()).toEqual({ token: 'other' });
  expect(await client.endOtherTokens()).toBeUndefined();
  expect(client.token).toBe('secret');
});

test.each([[[{ id: 'p' }]], [[]]])('findPlayer gives the player in %j, if there is one', async (items) => {
  answering(() => Response.json({ items }));
  expect(await new Admin(SERVER_URL, 'secret').findPlayer('a')).toEqual(items[0]);
});

test("a refusal is thrown with all that the server has said, and the call isn't repeated", async () => {
  const more = { cancelled: 'expired', faults: ['It is empty.'] };
  const { client, requests } = answering(() =>
    Response.json({ code: 'unavailable', detail: 'Busy.', ...more }, { status: 503, headers: { 'retry-after': '3' } }),
  );
  const error = await outcomeOf(client.me(), 60_000);
  expect(error).toBeInstanceOf(ThrowdownError);
  expect(error).toMatchObject({ name: 'ThrowdownError', message: 'Busy.', status: 503, retryAfter: 3, ...more });
  expect([hasCode(error, 'unavailable'), hasCode(error, 'offline')]).toEqual([true, false]);
  expect(requests).toHaveLength(1);
});

test('a refusal that names no wait has none', async () => {
  const { client } = answering(() => Response.json({ code: 'not-found', detail: 'No.' }, { status: 404 }));
  expect(await outcomeOf(client.me())).toMatchObject({ code: 'not-found', retryAfter: undefined });
});

test("hasCode is false for an error that is not the client's", () => {
  expect(hasCode(Object.assign(new Error(), { code: 'offline' }), 'offline')).toBe(false);
});

test.each([
  ['no connection', () => Promise.reject(new TypeError('fetch failed')), undefined, ''],
  ["a proxy's error page", () => new Response('<h1>Bad gateway</h1>', { status: 502 }), 502, ' (HTTP 502)'],
  ["a hotel's login page", () => new Response('<h1>Welcome</h1>'), 200, ' (HTTP 200)'],
  ["another service's JSON", () => Response.json({ code: 404 }, { status: 404 }), 404, ' (HTTP 404)'],
])('%s counts as offline', async (_, answer, status, seen) => {
  const message = `No Throwdown server answers at http://games.test/${seen}.`;
  expect(await outcomeOf(answering(answer).client.me())).toMatchObject({ code: 'offline', status, message });
});

test.each([
  [{}, 10_000],
  [{ wait: 2.5 }, 12_500],
  [{ after: 1 }, 35_000],
])('a read with %j is given up after %i ms', async (poll, ms) => {
  const reading = track(answering(() => new Promise(() => {})).client.match('m', poll));
  await pass(ms - 1);
  expect(reading.outcome).toBe('pending');
  await pass(1);
  expect(reading.outcome.code).toBe('offline');
});
