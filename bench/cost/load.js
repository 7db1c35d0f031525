import { cpu, seconds, times } from '../measure.js';

const GESTURES = ['rock', 'paper', 'scissors'];

/** A match whose `round()` resolves once both players have seen the next round decided. */
export async function openMatch({ seat, servers }) {
  const idle = () => {};
  let [round, waiting, second, done] = [0, new Set(), idle, idle];
  const move = (at, announce) => seats[at].move({ round, gesture: GESTURES[Math.floor(3 * Math.random())], announce });
  const seats = await seat(
    servers.map(({ url }) => url),
    (at, { last, moved }) => {
      if (at === 1 && moved === round) second();
      if (last?.round === round && waiting.delete(at) && waiting.size === 0) done();
    },
  );
  return {
    close: () => times(2, (at) => seats[at].close()),
    /** With `apart`, the second player moves only on seeing that the first has. */
    round: (apart) =>
      new Promise((resolve) => {
        [round, waiting, done] = [round + 1, new Set([0, 1]), () => resolve(null)];
        second = () => {
          second = idle;
          move(1, false);
        };
        move(0, apart);
        if (!apart) second();
      }),
  };
}

/** Plays every match in a closed loop, and gives the cost of a round. */
export async function playRounds({ servers, database }, matches, rounds, apart = false) {
  const pids = [...servers.map(({ pid }) => pid), ...(database ? [database] : [])];
  const before = cpu(pids);
  const elapsed = await seconds(() =>
    times(matches.length, async (at) => {
      for (let round = 0; round < rounds; round++) await matches[at].round(apart);
    }),
  );
  const played = matches.length * rounds;
  return { cpu: (cpu(pids) - before) / played, rate: played / elapsed };
}

/** Runs `task` against freshly started servers, with `count` matches open. */
export async function withMatches(start, count, task) {
  const running = await start();
  const matches = await times(count, () => openMatch(running));
  try {
    return await task(running, matches);
  } finally {
    await times(matches.length, (at) => matches[at].close());
    await times(running.servers.length, (at) => running.servers[at].stop());
  }
}
