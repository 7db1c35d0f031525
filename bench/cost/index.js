import { setTimeout } from 'node:timers/promises';
import Database from 'libsql';
import { inTurn, median, memory, quantile, report, seconds, times } from '../measure.js';
import { CONTENDERS, newFile, onSqlite } from './contenders.js';
import { openMatch, playRounds, withMatches } from './load.js';
import { overSockets } from './players.js';

const RUNS = Number(process.env.RUNS ?? 3);
const names = Object.keys(CONTENDERS).filter((name) => new RegExp(process.env.ONLY ?? '').test(name));

/** Interleaved, so that a noisy minute falls on everyone. Gives a function that looks up a median. */
async function compare(contenders, measure) {
  const runs = await inTurn(RUNS, () => inTurn(contenders.length, (at) => measure(contenders[at])));
  return (contender, key) => median(runs.map((run) => run[contenders.indexOf(contender)]?.[key] ?? Number.NaN));
}

export async function cost() {
  const result = await compare(names, (name) =>
    withMatches(CONTENDERS[name], 100, async (running, matches) => {
      await playRounds(running, matches, 50);
      const together = await playRounds(running, matches, 200);
      const apart = await playRounds(running, matches, 200, true);
      const latencies = await inTurn(500, () => seconds(() => matches[0].round()));
      return {
        ...together,
        apart: apart.cpu,
        apartRate: apart.rate,
        p50: quantile(latencies, 0.5),
        p99: quantile(latencies, 0.99),
      };
    }),
  );
  const ratio = (name, peer, key) => (result(name, key) / result(peer, key)).toFixed(2);
  report('Moves together', [
    ['Server', 'CPU a round (µs)', '× Colyseus', '× boardgame.io', 'Rounds a second', 'p50 (ms)', 'p99 (ms)'],
    ...names.map((name) => [
      name,
      Math.round(result(name, 'cpu')),
      ratio(name, 'Colyseus', 'cpu'),
      ratio(name, 'boardgame.io', 'cpu'),
      Math.round(result(name, 'rate')),
      ...['p50', 'p99'].map((key) => (1000 * result(name, key)).toFixed(2)),
    ]),
  ]);
  report('Moves apart', [
    ['Server', 'CPU a round (µs)', '× Colyseus', 'Rounds a second'],
    ...names.map((name) => [
      name,
      Math.round(result(name, 'apart')),
      ratio(name, 'Colyseus', 'apart'),
      Math.round(result(name, 'apartRate')),
    ]),
  ]);
}

export async function idle() {
  const some = ['bare ws', 'Colyseus', 'SQLite, sockets'];
  const result = await compare(some, (name) =>
    withMatches(CONTENDERS[name], 10, async (running, matches) => {
      const [{ pid }] = running.servers;
      const before = memory(pid);
      await inTurn(100, async () => matches.push(...(await times(50, () => openMatch(running)))));
      await setTimeout(5000);
      return { each: (memory(pid) - before) / 10_000 };
    }),
  );
  report('10,000 idle sockets', [
    ['Server', 'Resident KiB a socket', '× Colyseus'],
    ...some.map((name) => [
      name,
      result(name, 'each').toFixed(1),
      (result(name, 'each') / result('Colyseus', 'each')).toFixed(2),
    ]),
  ]);
}

/** Copies one real match, as if finished, a million times, with its two seats and three rounds. */
async function millionMatches() {
  const file = newFile();
  await withMatches(onSqlite(overSockets, file), 1, (running, matches) => playRounds(running, matches, 3));
  const db = new Database(file);
  db.exec(`pragma cache_size = -1000000;
    with recursive n(i) as (select 1 union all select i + 1 from n where i < 1000000)
    insert into matches select substr(replace(hex(randomblob(12)), '0', 'x'), 1, 22), 9, 'finished', i, null, 0, null, null,
      (select data from matches limit 1) from n;
    insert into seats select value || (created_at % 50000), created_at, matches.id, null, 'win' from matches, json_each('["a","b"]')
      where status = 'finished';
    pragma wal_checkpoint(truncate)`);
  db.close();
  return file;
}

export async function growth() {
  const files = { none: undefined, million: await millionMatches() };
  const result = await compare(Object.keys(files), (name) =>
    withMatches(onSqlite(overSockets, files[name]), 100, async (running, matches) => {
      // Other matches warm the server up, so that the early rounds are not charged for that.
      await playRounds(running, matches, 100);
      const fresh = await times(100, () => openMatch(running));
      matches.push(...fresh);
      const [, early, , late] = await inTurn(4, (at) => playRounds(running, fresh, [9, 100, 790, 100][at]));
      return { early: early.cpu, late: late.cpu };
    }),
  );
  const base = result('none', 'early');
  const row = (label, value) => [label, Math.round(value), (value / base).toFixed(2)];
  report('Growth, on SQLite with sockets', [
    ['Case', 'CPU a round (µs)', '× the first row'],
    row('Rounds 10 to 109', base),
    row('Rounds 900 to 999', result('none', 'late')),
    row('Rounds 10 to 109, with a million stored matches', result('million', 'early')),
  ]);
}
