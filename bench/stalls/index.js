// Bursts that stay within the default limits, and what each does to a bystander.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { fillWithFormat1, runSql } from '../../test/support/history.js';
import { addressOf, call, pair, signUp, socket } from '../api.js';
import { DATABASES, farAway } from '../databases.js';
import { cpu, inTurn, memory, report, scratch, seconds, serve, times } from '../measure.js';
import { longestMove } from './bystander.js';

const LONG = { rounds: 1000, moveSeconds: 3600 };
const ADMIN_KEY = 'k'.repeat(32);
const start = (db) => serve(db, ['--trust-proxy', '127.0.0.1'], { RPS_ADMIN_KEY: ADMIN_KEY });
const done = async (task) => `done in ${(await seconds(task)).toFixed(2)} s`;
const served = async (count, task) => {
  const answers = await Promise.allSettled(Array.from({ length: count }, (_, at) => task(at)));
  return `${answers.filter(({ status }) => status === 'fulfilled').length} served`;
};

/** Matches against the champion, so many rounds in. Gives a function that plays a round of each. */
async function champions({ url }, db, count, rules, rounds) {
  const settings = { ...LONG, rules, bot: 'random' };
  const tokens = await signUp(url, count);
  const { gestures } = await call(`${url}/v1/rules/${rules}`, 'GET');
  const ids = await times(count, async (at) => (await call(`${url}/v1/matches`, 'POST', tokens[at], settings)).id);
  let round = 0;
  const play = (through) => {
    round++;
    const move = () => ({ gesture: gestures[Math.floor(Math.random() * gestures.length)] });
    return times(count, (at) =>
      call(`${through}/v1/matches/${ids[at]}/rounds/${round}/move`, 'PUT', tokens[at], move()),
    );
  };
  await inTurn(rounds, () => play(url));
  // A cheap bot has played so far, which spares minutes of waiting.
  await runSql(db, `update matches set data = replace(data, '"random"', '"champion"')`);
  return play;
}

/** A rule file of over 4 MiB, with long names, long verbs and random winners. */
function largestGame() {
  const names = Array.from({ length: 255 }, (_, at) => `gesture ${at} `.padEnd(48, 'x'));
  const beats = Object.fromEntries(names.map((name) => [name, {}]));
  for (const [at, first] of names.entries()) {
    for (const second of names.slice(0, at)) {
      const [winner, loser] = Math.random() < 0.5 ? [first, second] : [second, first];
      beats[winner][loser] = 'v'.repeat(100);
    }
  }
  return { beats };
}

/** Matches whose deadline is moved, in the database, to a few seconds after the next server has started. */
const sharedDeadline = (count) => async (server, db) => {
  const [token] = await signUp(server.url, 1);
  const create = () => call(`${server.url}/v1/matches`, 'POST', token, { bot: 'random', moveSeconds: 1000 });
  await inTurn(count / 100, () => times(100, create));
  const deadline = Date.now() + 10_000;
  const clock = (time) => `'[' || ${time} || ',1000000,false,' || ${time} || ']'`;
  await runSql(
    db,
    `update matches set check_at = ${deadline}, data = replace(data, ${clock('check_at')}, ${clock(deadline)})`,
  );
  return async ({ url }) => {
    await setTimeout(deadline - Date.now());
    const playing = async () => (await call(`${url}/v1/matches?status=playing&limit=1`, 'GET', token)).items;
    while ((await playing()).length > 0) await setTimeout(50);
    return `the last ${((Date.now() - deadline) / 1000).toFixed(2)} s late`;
  };
};

/**
 * Each case prepares on one server, and gives the burst, which is run against the next.
 * @type {Record<string, { far?: boolean, only?: string, history?: number, prepare: Function }>}
 */
const CASES = {
  '300 sign-ups, on a disk that takes 20 ms to sync': {
    only: 'SQLite',
    prepare: () => async (server) => {
      const log = join(scratch, 'syncs');
      const syncs = 'fsync,fdatasync';
      const args = ['-o', log, '-e', `trace=${syncs}`, '-e', `inject=${syncs}:delay_exit=20000`, '-p', `${server.pid}`];
      const strace = spawn('strace', args);
      await once(strace.stderr, 'data');
      const time = await done(() => signUp(server.url, 300));
      await (strace.kill() && once(strace, 'exit'));
      return `${time}, ${readFileSync(log, 'utf8').match(/sync\(/g)?.length} syncs`;
    },
  },
  '400 invites': {
    far: true,
    async prepare({ url }) {
      const tokens = await signUp(url, 10);
      return ({ url }) => done(() => times(400, (at) => call(`${url}/v1/matches`, 'POST', tokens[at % 10], {})));
    },
  },
  '100 players ask for a quick match': {
    far: true,
    async prepare({ url }) {
      const tokens = await signUp(url, 100);
      return ({ url }) => done(() => times(100, (at) => call(`${url}/v1/matches/quick`, 'POST', tokens[at], {})));
    },
  },
  '5,000 sockets return after a restart': {
    far: true,
    async prepare({ url }) {
      const tokens = await signUp(url, 5000);
      const matches = await times(2500, (at) => pair(url, tokens.slice(2 * at), LONG));
      const hello = (url, at) =>
        new Promise((resolve, reject) => {
          const heard = ({ match, code }) => (code ? reject(code) : match?.you && resolve(null));
          socket(`${url}/v1/matches/${matches[at >> 1].id}/socket`, heard, addressOf(at)).then(
            ({ send }) => send({ type: 'hello', token: tokens[at] }),
            reject,
          );
        });
      return ({ url }) => served(5000, (at) => hello(url, at));
    },
  },
  '500 deadlines fall together': {
    far: true,
    async prepare({ url }) {
      const tokens = await signUp(url, 10);
      return async ({ url }) => {
        const lateness = await times(500, async (at) => {
          const match = await call(`${url}/v1/matches`, 'POST', tokens[at % 10], { bot: 'random', moveSeconds: 3 });
          await call(`${url}/v1/matches/${match.id}?after=${match.version}`, 'GET');
          return Date.now() - Date.parse(match.deadline);
        });
        return `the last ${(Math.max(...lateness) / 1000).toFixed(2)} s late`;
      };
    },
  },
  '5,000 matches share one deadline': { prepare: sharedDeadline(5000) },
  '20,000 matches share one deadline': { prepare: sharedDeadline(20_000) },
  "A match's row is locked for 5 s": {
    only: 'PostgreSQL',
    async prepare({ url }, db) {
      const tokens = await signUp(url, 2);
      const { id } = await pair(url, tokens, LONG);
      return async ({ url }) => {
        const holder = new pg.Client(db);
        await holder.connect();
        await holder.query(`begin; select from matches where id = '${id}' for update`);
        setTimeout(5000).then(() => holder.end());
        return done(() => call(`${url}/v1/matches/${id}/rounds/1/move`, 'PUT', tokens[0], { gesture: 'rock' }));
      };
    },
  },
  'One player asks for 1,000 matches, 400 times': {
    history: 20_000,
    prepare:
      (_, __, { players }) =>
      ({ url }) =>
        served(400, () => call(`${url}/v1/matches?limit=1000`, 'GET', players.a.token)),
  },
  'One player asks for 100 matches, 500 times': {
    history: 20_000,
    prepare:
      (_, __, { players }) =>
      ({ url }) =>
        served(500, () => call(`${url}/v1/matches`, 'GET', players.a.token)),
  },
  'One address asks for the leaderboard 2,000 times': {
    history: 20_000,
    prepare:
      () =>
      ({ url }) =>
        served(2000, () => call(`${url}/v1/rules/classic/leaderboard`, 'GET', null, null, addressOf(0))),
  },
  'One address asks for `rps-101` 2,000 times': {
    prepare:
      () =>
      ({ url }) =>
        served(2000, () => call(`${url}/v1/rules/rps-101`, 'GET', null, null, addressOf(0))),
  },
  'A game of 255 gestures is published, and a bot plays it': {
    prepare:
      () =>
      async ({ url }) => {
        const [token] = await signUp(url, 1);
        const publish = () => call(`${url}/v1/admin/rules/huge`, 'PUT', ADMIN_KEY, largestGame());
        const play = () => call(`${url}/v1/matches`, 'POST', token, { rules: 'huge', bot: 'champion' });
        return `published in ${(await seconds(publish)).toFixed(2)} s, solved in ${(await seconds(play)).toFixed(2)} s`;
      },
  },
  ...Object.fromEntries(
    [120, 1000].map((count) => [
      `${count} champions at round 200`,
      {
        only: 'SQLite',
        async prepare(server, db) {
          const play = await champions(server, db, count, 'classic', 200);
          return async ({ url, pid }) => {
            await play(url);
            const before = cpu([pid]);
            await inTurn(Math.ceil(10_000 / count), () => play(url));
            return `${Math.round((cpu([pid]) - before) / count / Math.ceil(10_000 / count))} µs a move`;
          };
        },
      },
    ]),
  ),
  '590 champions are rebuilt at round 100 of `rps-101`': {
    only: 'SQLite',
    async prepare(server, db) {
      const play = await champions(server, db, 590, 'rps-101', 100);
      return async ({ url, pid }) => {
        const before = memory(pid);
        return `${await done(() => play(url))}, ${Math.round((memory(pid, 'VmHWM') - before) / 1024)} MiB more`;
      };
    },
  },
};

export async function stalls() {
  const rows = [['Burst', 'Database', 'Slowest other move (ms)', 'The same on a new connection', 'The burst itself']];
  for (const [name, { far, only, history, prepare }] of Object.entries(CASES)) {
    for (const [kind, make] of Object.entries(DATABASES)) {
      if ((only ?? kind) !== kind || !new RegExp(process.env.ONLY ?? '').test(`${name} ${kind}`)) continue;
      const db = await make();
      const released = history && (await fillWithFormat1(db, history));
      const first = await serve(db);
      const burst = await prepare(first, db, released);
      const bystanders = await times(2, async (at) => {
        const tokens = await signUp(first.url, 2);
        return { tokens, id: (await pair(first.url, tokens, LONG)).id, keepAlive: at === 0 };
      });
      await first.stop();
      const isFar = far && kind === 'PostgreSQL';
      const server = await start(isFar ? await farAway(db) : db);
      const [kept, fresh] = bystanders.map((bystander) => ({ ...bystander, url: server.url }));
      let [result, onNew] = ['', 0];
      const onKept = await longestMove(kept, async () => {
        onNew = await longestMove(fresh, async () => {
          result = await burst(server);
        });
      });
      await server.stop();
      rows.push([name, isFar ? `${kind}, 20 ms away` : kind, `${Math.round(onKept)}`, `${Math.round(onNew)}`, result]);
      console.error(rows.at(-1)?.join(' | '));
    }
  }
  report('Bursts', rows);
}
