// The headline: server CPU for a whole match, which is made, joined, and played for four rounds.
import { setTimeout } from 'node:timers/promises';
import { cpu, median, report, seconds, times } from '../measure.js';
import { chosen, compare, WHOLE } from './contenders.js';

const ROUNDS = 4;
const GESTURES = ['rock', 'paper', 'scissors'];
const think = () => setTimeout(500 + 3000 * Math.random());

/** Flat out, the second player moves on seeing that the first has. At human pace each thinks for themselves. */
async function playMatch({ seat, servers }, table, isHuman) {
  let [round, waiting, second, done] = [0, new Set(), () => {}, () => {}];
  const seats = await seat(
    servers.map(({ url }) => url),
    (at, { last, moved }) => {
      if (at === 1 && moved === round) second();
      if (last?.round === round && waiting.delete(at) && waiting.size === 0) done();
    },
    Object.assign(table, { rounds: ROUNDS }),
  );
  const move = (at) =>
    seats[at]?.move({ round, gesture: GESTURES[Math.floor(3 * Math.random())], announce: isHuman || at === 0 });
  for (round = 1; round <= ROUNDS; round++) {
    waiting = new Set(seats.keys());
    await new Promise((resolve) => {
      done = () => resolve(null);
      second = () => {
        second = () => {};
        if (!isHuman) move(1);
      };
      if (isHuman) times(2, (at) => think().then(() => move(at)));
      else move(0);
    });
  }
  await times(seats.length, (at) => seats[at].close());
}

/** Keeps so many matches going, and gives the cost of those that end after the warm-up. */
async function measure(start, { atOnce, warmUp, span, isHuman = false }) {
  const running = await start();
  const pids = [...running.servers.map(({ pid }) => pid), ...(running.database ? [running.database] : [])];
  const tables = Array.from({ length: atOnce }, () => ({ latencies: [], close() {} }));
  let [played, going] = [0, true];
  times(atOnce, async (at) => {
    // People do not all begin in the same instant.
    if (isHuman) await setTimeout((warmUp * 1000 * at) / atOnce);
    while (going) await playMatch(running, tables[at], isHuman).then(() => played++);
  }).catch((error) => going && Promise.reject(error));
  await setTimeout(warmUp * 1000);
  for (const table of tables) table.latencies = [];
  const before = { cpu: cpu(pids), played };
  const elapsed = await seconds(() => setTimeout(span * 1000));
  const result = {
    cpu: (cpu(pids) - before.cpu) / (played - before.played),
    rate: (played - before.played) / elapsed,
    latency: median(tables.flatMap(({ latencies }) => latencies)),
  };
  going = false;
  // Matches at human pace are cut short; the others end by themselves.
  if (!isHuman) await setTimeout(500);
  for (const table of tables) table.close();
  await times(running.servers.length, (at) => running.servers[at].stop());
  return result;
}

async function table(title, names, pace) {
  const result = await compare(names, (name) => measure(WHOLE[name], pace));
  report(title, [
    ['Server', 'CPU a match (µs)', '× Colyseus', 'Matches a second', 'Move to answer, median (ms)'],
    ...names.map((name) => [
      name,
      Math.round(result(name, 'cpu')),
      (result(name, 'cpu') / result('Colyseus', 'cpu')).toFixed(2),
      Math.round(result(name, 'rate')),
      result(name, 'latency').toFixed(1).replace('NaN', ''),
    ]),
  ]);
}

const headline = () => chosen(WHOLE).filter((name) => ['Colyseus', 'SQLite', 'PostgreSQL'].includes(name));

export async function whole() {
  await table('Flat out', chosen(WHOLE), { atOnce: 50, warmUp: 8, span: 5 });
  await table('A lone match', headline(), { atOnce: 1, warmUp: 1, span: 1 });
}

export function human() {
  return table('At human pace', headline(), { atOnce: 1000, warmUp: 12, span: 15, isHuman: true });
}
