import { expect, test } from 'vitest';
import { seeded } from '../../dist/core/index.js';
import { onBothStores, serve } from '../support/backend.ts';

const KILLS = Number(process.env.KILLS ?? 4);
const GESTURES = ['rock', 'paper', 'scissors'];

/** Plays on sockets until one client's frame handler kills the server. Returns what each seat was shown. */
async function playUntilKilled(server, seats, random) {
  let framesLeft = 100 + random.int(1500);
  const sockets = await Promise.all(seats.map(({ id, player }) => server.socket(id, player)));
  for (const socket of sockets) {
    let moved = 0;
    const react = () => {
      // From inside the handler: a timer would fire too late to catch an answer sent ahead of its commit.
      if (--framesLeft === 0) process.kill(server.pid, 'SIGKILL');
      const { match } = socket.frames.at(-1);
      if (match?.status !== 'playing' || match.you.gesture !== null || moved === match.round) return;
      moved = match.round;
      socket.send({ type: 'move', round: moved, gesture: GESTURES[random.int(3)] });
    };
    socket.ws.on('message', react);
    react();
  }
  await Promise.all(sockets.map(({ closed }) => closed));
  await server.stop('SIGKILL');
  return sockets.map(({ frames }) => frames.flatMap(({ match }) => match ?? []));
}

async function expectStored(client, id, shown) {
  const stored = await client.match(id);
  const rounds = (await client.listRounds(id, { limit: 1000 })).items;
  expect(rounds.map(({ round }) => round)).toEqual(Array.from({ length: stored.last?.round ?? 0 }, (_, at) => at + 1));
  expect(stored.seats.map(({ score }) => score)).toEqual(
    [1, 2].map((seat) => rounds.filter(({ winner }) => winner === seat).length),
  );
  for (const { version, last, you, round } of shown) {
    expect(stored.version).toBeGreaterThanOrEqual(version);
    if (last) expect(rounds[last.round - 1]).toEqual(last);
    if (you?.gesture) expect(rounds[round - 1]?.gestures[you.seat - 1] ?? stored.you.gesture).toBe(you.gesture);
  }
}

onBothStores((database) => {
  test(`nothing that a client was shown is lost in ${KILLS} kills`, { timeout: KILLS * 60_000 }, async () => {
    const db = await database();
    const random = seeded(1);
    let server = await serve(db, ['--no-rate-limit']);
    let seats = [];
    for (let kill = 0; kill < KILLS; kill++) {
      // Matches live through two kills, so play also carries on from what a kill has left.
      if (kill % 2 === 0) {
        const games = await Promise.all(Array.from({ length: 12 }, () => server.pair({ rounds: 1000 })));
        const house = await Promise.all(
          games.slice(0, 4).map(({ a }) => a.createMatch({ bot: 'markov', rounds: 1000 })),
        );
        seats = games.flatMap(({ a, b, id }) => [a, b].map((player) => ({ id, player })));
        seats.push(...house.map(({ id }, at) => ({ id, player: games[at].a })));
      }
      const shown = await playUntilKilled(server, seats, random);
      expect(shown.flat().some(({ last }) => last)).toBe(true);
      server = await serve(db, ['--no-rate-limit']);
      for (const [at, { id, player }] of seats.entries()) await expectStored(server.as(player), id, shown[at]);
    }
  });
});
