import { setTimeout } from 'node:timers/promises';
import { signUp, socket } from '../api.js';
import { inTurn, memory, quantile, report, seconds, times } from '../measure.js';
import { CONTENDERS, chosen, compare, WHOLE } from './contenders.js';
import { openMatch, playRounds, withMatches } from './load.js';

export async function cost() {
  const names = chosen(CONTENDERS);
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

/** How much each of 10,000 sockets adds to a server's resident memory, once `open` has opened them. */
async function growthOf({ servers: [{ pid }] }, open) {
  const before = memory(pid);
  await open();
  await setTimeout(5000);
  return { each: (memory(pid) - before) / 10_000 };
}

const inMatches = (start) => () =>
  withMatches(start, 10, (running, matches) =>
    growthOf(running, () => inTurn(100, async () => matches.push(...(await times(50, () => openMatch(running)))))),
  );

const IDLE = {
  'bare ws': inMatches(CONTENDERS['bare ws']),
  Colyseus: inMatches(CONTENDERS.Colyseus),
  "Players' sockets": () =>
    withMatches(WHOLE.SQLite, 10, async (running) => {
      const [{ url }] = running.servers;
      const tokens = await inTurn(100, () => signUp(url, 100));
      const hello = async (token) => (await socket(`${url}/v1/socket`, () => {})).send({ type: 'hello', token });
      return growthOf(running, () => inTurn(100, (at) => Promise.all(tokens[at].map(hello))));
    }),
  "Players' sockets, with the sign-ups and a match for each two": inMatches(WHOLE.SQLite),
  "Matches' sockets, with the same": inMatches(CONTENDERS['SQLite, sockets']),
};

export async function idle() {
  const result = await compare(Object.keys(IDLE), (name) => IDLE[name]());
  report('10,000 idle sockets', [
    ['Sockets', 'Resident KiB a socket', '× Colyseus'],
    ...Object.keys(IDLE).map((name) => [
      name,
      result(name, 'each').toFixed(1),
      (result(name, 'each') / result('Colyseus', 'each')).toFixed(2),
    ]),
  ]);
}

export async function growth() {
  const names = chosen(CONTENDERS).filter((name) => name.startsWith('SQLite, sockets'));
  const result = await compare(names, (name) =>
    withMatches(CONTENDERS[name], 100, async (running, matches) => {
      // Other matches warm the server up, so that the early rounds are not charged for that.
      await playRounds(running, matches, 100);
      const fresh = await times(100, () => openMatch(running));
      matches.push(...fresh);
      const [, early, , late] = await inTurn(4, (at) => playRounds(running, fresh, [9, 100, 790, 100][at]));
      return { early: early.cpu, late: late.cpu };
    }),
  );
  report('Long matches', [
    ['Server', 'CPU a round, from 10 to 109 (µs)', 'From 900 to 999'],
    ...names.map((name) => [name, ...['early', 'late'].map((key) => result(name, key).toFixed(1))]),
  ]);
}
