// Every endpoint on a database that is all but empty, and on one with a million matches and players.
import { fillWithFormat1 } from '../test/support/history.js';
import { call, pair } from './api.js';
import { DATABASES } from './databases.js';
import { inTurn, median, memory, report, serve } from './measure.js';

const MILLION = Number(process.env.MATCHES ?? 1_000_000);
const SAMPLES = 200;
const KEY = 'k'.repeat(32);

async function lastPage(url) {
  let [cursor, next] = ['', ''];
  do {
    cursor = next && `&cursor=${next}`;
    ({ next } = await call(`${url}?limit=1000${cursor}`, 'GET'));
  } while (next);
  return `?limit=5${cursor}`;
}

/** The median time of each request, in milliseconds. Pages hold five items, which the small database has too. */
async function timeRequests(url, { players, matches }) {
  const [a, b] = [players.a.token, players.b.token];
  const samples = new Map();
  async function timed(name, method, path, token, body) {
    const start = performance.now();
    const answer = await call(url + path, method, token, body);
    samples.set(name, [...(samples.get(name) ?? []), performance.now() - start]);
    return answer;
  }
  const get = (name, path, token) => timed(name, 'GET', path, token);
  const post = (name, path, token, body = {}) => timed(name, 'POST', path, token, body);
  const leaders = '/v1/rules/classic/leaderboard';
  const last = await lastPage(url + leaders);
  const long = await pair(url, [a, b], { rounds: 1000 });
  await inTurn(SAMPLES, async (at) => {
    await post('Sign up', '/v1/players', null, { name: 'bench' });
    await get('Profile', '/v1/me', a);
    await get('Statistics', '/v1/me/stats', a);
    await get('Head to head', `/v1/me/stats?opponent=${players.b.id}`, a);
    await get('Matches', '/v1/matches?limit=5', a);
    await get('Unfinished matches', '/v1/matches?status=waiting,playing&limit=5', a);
    await get('Leaderboard, first page', `${leaders}?limit=5`);
    await get('Leaderboard, last page', leaders + last);
    await get('A match', `/v1/matches/${matches.bundled}`);
    await get('Its rounds', `/v1/matches/${matches.bundled}/rounds`);
    await get('Its rules', `/v1/matches/${matches.bundled}/rules`);
    for (const path of [
      '/healthz',
      '/v1/rules',
      '/v1/bots',
      '/v1/rules/classic',
      '/v1/rules/classic/judge?player=rock&opponent=rock',
    ]) {
      await get('Health, rules, judging and bots', path);
    }
    for (const token of [a, b])
      await timed('Move', 'PUT', `/v1/matches/${long.id}/rounds/${at + 1}/move`, token, { gesture: 'rock' });
    const { id, you } = await post('Invite', '/v1/matches', a);
    await post('Join', '/v1/matches/join', b, { invite: you.invite });
    await post('Resign', `/v1/matches/${id}/resign`, b);
    await post('Cancel', `/v1/matches/${(await post('Rematch', `/v1/matches/${id}/rematch`, a)).id}/cancel`, a);
    const [, quick] = await inTurn(2, (seat) =>
      post('Quick match', '/v1/matches/quick', [a, b][seat], { rules: 'well' }),
    );
    for (const token of [a, b])
      await call(`${url}/v1/matches/${quick.id}/rounds/1/move`, 'PUT', token, { gesture: 'rock' });
    await post('Rated finish', `/v1/matches/${quick.id}/resign`, a);
    const challenge = await post('Challenge', '/v1/matches', a, { opponent: players.b.id, requestId: `${at}` });
    await get('Challenges', '/v1/challenges', b);
    await post('Accept', `/v1/matches/${challenge.id}/accept`, b);
    await call(`${url}/v1/matches/${challenge.id}/resign`, 'POST', b);
    const login = await post('Sign in', '/v1/admin/sign-in', KEY, { account: `${at}`, name: 'bench' });
    await post("The studio's match", '/v1/admin/matches', KEY, { players: [login.id, players.b.id] });
    await timed('Ban', 'PATCH', `/v1/admin/players/${login.id}`, KEY, { banned: true });
    await timed('Erase', 'DELETE', `/v1/admin/players/${login.id}`, KEY);
    await get('All matches', '/v1/admin/matches?limit=5', KEY);
    await get('Results', '/v1/admin/results?limit=5', KEY);
    await get('Metrics', '/metrics', KEY);
  });
  return [...samples].map(([name, values]) => [name, median(values).toFixed(2)]);
}

async function measure(make, more) {
  const db = await make();
  const released = await fillWithFormat1(db, more);
  const start = async () => {
    const began = performance.now();
    return { ...(await serve(db, undefined, { RPS_ADMIN_KEY: KEY })), took: performance.now() - began };
  };
  const migrated = await start();
  const peak = memory(migrated.pid, 'VmHWM') / 1024;
  await migrated.stop();
  const server = await start();
  const requests = await timeRequests(server.url, released);
  await server.stop();
  return [
    ['First start, migrating from format 1', Math.round(migrated.took)],
    ['Its peak memory (MiB)', Math.round(peak)],
    ['A later start', Math.round(server.took)],
    ...requests,
  ];
}

export async function size() {
  const cases = Object.entries(DATABASES).flatMap(([kind, make]) => [
    { title: `${kind}, empty`, make, more: 0 },
    { title: `${kind}, a million`, make, more: MILLION },
  ]);
  const columns = await inTurn(cases.length, (at) => measure(cases[at].make, cases[at].more));
  report('Empty and full', [
    ['Milliseconds', ...cases.map(({ title }) => title)],
    ...columns[0].map(([name], row) => [name, ...columns.map((column) => column[row][1])]),
  ]);
}
