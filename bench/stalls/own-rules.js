// Many players bring rule sets of their own, within the default limits, while a bystander's moves are timed.
import { setTimeout } from 'node:timers/promises';
import Database from 'libsql';
import pg from 'pg';
import { builtIn } from '../../dist/core/built-in.js';
import { addressOf, call, pair, signUp } from '../api.js';
import { DATABASES } from '../databases.js';
import { cpu, inTurn, memory, report, seconds, serve, times } from '../measure.js';
import { longestMove } from './bystander.js';

const LONG = { rounds: 1000, moveSeconds: 3600 };
const OPTIONS = ['--trust-proxy', '127.0.0.1'];
const ROUNDS = 5;
/** How many requests are under way at any time. */
const AT_ONCE = Number(process.env.AT_ONCE ?? 100);
const GESTURES = builtIn('rps-15').gestures;

/** Random winners make a game that is unbalanced, so its optimal mix has to be worked out. */
function randomGame() {
  const beats = Object.fromEntries(GESTURES.map((name) => [name, {}]));
  for (const [at, first] of GESTURES.entries()) {
    for (const second of GESTURES.slice(0, at)) {
      const [winner, loser] = Math.random() < 0.5 ? [first, second] : [second, first];
      beats[winner][loser] = 'v'.repeat(100);
    }
  }
  return { beats };
}

const manyNames = (length) => Array.from({ length }, (_, at) => `n${at}`);
const BROKEN = [
  { gestures: GESTURES, beats: { [GESTURES[0]]: manyNames(1500) } },
  { gestures: GESTURES, beats: {}, ...Object.fromEntries(manyNames(1200).map((key) => [key, 1])) },
  { beats: { a: Array(3500).fill('a') } },
  { cycle: manyNames(255), eachBeats: 'next' },
  { extends: 'rps-101' },
  { ...randomGame(), description: 'x'.repeat(100_000) },
];

async function forEach(count, task) {
  let next = 0;
  await times(AT_ONCE, async () => {
    while (next < count) await task(next++);
  });
}

/** Each step is timed by itself, against a pair of bystanders who have not moved yet. */
async function measure({ url, pid }, task) {
  const tokens = await times(2, async () => (await call(`${url}/v1/players`, 'POST', null, { name: 'by' })).token);
  const { id } = await pair(url, tokens, LONG);
  const cpuBefore = cpu([pid]);
  let took = 0;
  const longest = await longestMove({ url, tokens, id, keepAlive: true }, async () => {
    took = await seconds(task);
  });
  const cpuSeconds = (cpu([pid]) - cpuBefore) / 1e6;
  return [Math.round(longest), took.toFixed(1), cpuSeconds.toFixed(1), Math.round(memory(pid, 'VmHWM') / 1024)];
}

/** With `isOwn` false they play `rps-15`, which shows how much is due to the crowd alone. */
async function lifeOf({ count, isOwn }, db, note) {
  let server = await serve(db, OPTIONS);
  const tokens = await signUp(server.url, count);
  const send = (at, method, path, body) =>
    call(`${server.url}/v1/matches${path}`, method, tokens[at], body, addressOf(at));
  const step = async (name, task) => note(name, await measure(server, task));
  const ids = [];
  const create = async (at) => {
    const bot = at % 2 === 0 ? 'champion' : 'equilibrium';
    const rules = isOwn ? { ownRules: randomGame() } : { rules: 'rps-15' };
    ids[at] = (await send(at, 'POST', '', { ...LONG, bot, ...rules })).id;
  };
  let round = 0;
  const playRound = () => {
    round++;
    return forEach(count, (at) => send(at, 'PUT', `/${ids[at]}/rounds/${round}/move`, { gesture: GESTURES[round] }));
  };
  const bringBroken = (at) => send(at, 'POST', '', { ownRules: BROKEN[at % BROKEN.length] }).catch(() => {});

  await step('are made', () => forEach(count, create));
  await step(`play ${ROUNDS} rounds`, () => inTurn(ROUNDS, playRound));
  if (!isOwn) {
    await server.stop();
    return;
  }
  await step('stay while 500 broken ones are refused', () => forEach(500, bringBroken));
  await server.stop();
  server = await serve(db, OPTIONS);
  await step('play a round after a restart', playRound);
  const firstEndedAt = Date.now();
  await forEach(count, (at) => send(at, 'POST', `/${ids[at]}/resign`, {}));
  await server.stop();
  // The first matches fall due once the next server has started and the bystanders are moving.
  const keepMs = Date.now() - firstEndedAt + 2500;
  server = await serve(db, [...OPTIONS, '--keep-days', `${keepMs / 86_400_000}`]);
  await step('are deleted', async () => {
    while (await hasOwnRules(db)) await setTimeout(250);
  });
  await server.stop();
}

async function hasOwnRules(db) {
  const query = 'select id from throwdown_rule_stamps limit 1';
  if (!db.startsWith('postgres:')) {
    const file = new Database(db);
    const rows = file.prepare(query).all();
    file.close();
    return rows.length > 0;
  }
  const client = new pg.Client(db);
  await client.connect();
  return (await client.query(query).finally(() => client.end())).rows.length > 0;
}

const CROWDS = [
  { name: '1,000 of `rps-15`', count: 1000, isOwn: false },
  { name: '1,000 own', count: 1000, isOwn: true },
  // A node keeps 1,000 such rule sets in memory.
  { name: '2,000 own', count: 2000, isOwn: true },
];

export async function own() {
  const rows = [['Matches', 'Database', 'Slowest other move (ms)', 'Time (s)', 'CPU (s)', 'Peak memory so far (MiB)']];
  for (const crowd of CROWDS) {
    for (const [kind, make] of Object.entries(DATABASES)) {
      if (!new RegExp(process.env.ONLY ?? '').test(`${crowd.name} ${kind}`)) continue;
      await lifeOf(crowd, await make(), (step, figures) => {
        rows.push([`${crowd.name} ${step}`, kind, ...figures]);
        console.error(rows.at(-1)?.join(' | '));
      });
    }
  }
  report('Own rules', rows);
}
