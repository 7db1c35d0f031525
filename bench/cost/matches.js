// Keeps whole matches going against running servers. A match is made, joined, and played for four rounds.
import { setTimeout } from 'node:timers/promises';
import { cpu, median, seconds, times } from '../measure.js';

const ROUNDS = 4;
const GESTURES = ['rock', 'paper', 'scissors'];

/**
 * With `thinkMs`, each player thinks for a time in that range before they move. Without it, the second player moves on
 * seeing that the first has.
 */
async function playMatch(seat, table, thinkMs) {
  let [round, waiting, second, done, lastMoveAt] = [0, new Set(), () => {}, () => {}, 0];
  const seats = await seat(
    table.urls,
    (at, { last, moved }) => {
      if (at === 1 && moved === round) second();
      if (last?.round === round && waiting.delete(at) && waiting.size === 0) done();
    },
    table,
  );
  const move = (at) => {
    lastMoveAt = performance.now();
    const gesture = GESTURES[Math.floor(3 * Math.random())];
    return seats[at].move({ round, gesture, announce: Boolean(thinkMs) || at === 0 });
  };
  const think = () => setTimeout(thinkMs[0] + (thinkMs[1] - thinkMs[0]) * Math.random());
  for (round = 1; round <= ROUNDS; round++) {
    waiting = new Set(seats.keys());
    await new Promise((resolve) => {
      done = () => resolve(null);
      second = () => {
        second = () => {};
        if (!thinkMs) move(1);
      };
      if (thinkMs) times(2, (at) => think().then(() => move(at)));
      else move(0);
    });
    table.reveals.push(performance.now() - lastMoveAt);
  }
  await times(seats.length, (at) => seats[at].close());
}

/** Keeps so many matches going, and gives the cost of those that end after the warm-up. */
export async function measureMatches(start, pace) {
  const { atOnce, warmUp, span, thinkMs } = pace;
  const { seat, servers, database } = await start();
  const tables = Array.from({ length: atOnce }, (_, at) => {
    // With several nodes, each match's players are on two that are next to each other.
    const urls = [at, at + 1].map((node) => servers[node % servers.length].url);
    return { urls, rounds: ROUNDS, latencies: [], reveals: [], close() {} };
  });
  let [played, going] = [0, true];
  times(atOnce, async (at) => {
    // People do not all begin in the same instant.
    if (thinkMs) await setTimeout((Math.min(warmUp, (ROUNDS * thinkMs[1]) / 1000) * 1000 * at) / atOnce);
    while (going) await playMatch(seat, tables[at], thinkMs).then(() => played++);
  }).catch((error) => going && Promise.reject(error));
  await setTimeout(warmUp * 1000);

  for (const table of tables) Object.assign(table, { latencies: [], reveals: [] });
  const read = () => ({ played, nodes: cpu(servers.map(({ pid }) => pid)), database: database ? cpu([database]) : 0 });
  const before = read();
  const elapsed = await seconds(() => setTimeout(span * 1000));
  const after = read();
  const each = (part) => (after[part] - before[part]) / (after.played - before.played);
  const result = {
    cpu: each('nodes') + each('database'),
    nodesCpu: each('nodes'),
    databaseCpu: each('database'),
    rate: (after.played - before.played) / elapsed,
    latency: median(tables.flatMap(({ latencies }) => latencies)),
    reveal: median(tables.flatMap(({ reveals }) => reveals)),
  };

  going = false;
  // Matches in which the players think are cut short; the others end by themselves.
  if (!thinkMs) await setTimeout(500);
  for (const table of tables) table.close();
  await times(servers.length, (at) => servers[at].stop());
  return result;
}
