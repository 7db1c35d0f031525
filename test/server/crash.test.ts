import { expect, test } from 'vitest';
import { isMyTurn } from '../../src/client/index.ts';
import { seeded } from '../../src/core/index.ts';
import { onBothStores, serve, sqlite, tools } from '../support/backend.ts';
import { openEvening } from '../support/evening.ts';

const KILLS = Number(process.env.KILLS ?? 1);
const GESTURES = ['rock', 'paper', 'scissors'];

/** Each kind of socket: how a seat opens one, and what its move must say besides the round and the gesture. */
const SOCKETS = {
  "the player's socket": { open: (server, { player }) => server.connect(player), address: (match) => ({ match }) },
  "a match's socket": { open: (server, { id, player }) => server.socket(id, player), address: () => ({}) },
};

/** Plays on sockets until one client's frame handler kills the server. Returns what each seat was shown. */
async function playUntilKilled(server, { open, address }, seats, random) {
  let framesLeft = 100 + random.int(1500);
  const sockets = await Promise.all(seats.map((seat) => open(server, seat)));
  const viewsOf = (at) => sockets[at].frames.flatMap(({ match }) => (match?.id === seats[at].id ? match : []));
  for (const [at, socket] of sockets.entries()) {
    let moved = 0;
    const play = (match) => {
      if (match?.id !== seats[at].id || !isMyTurn(match) || moved === match.round) return;
      moved = match.round;
      // A group that nearly always draws lasts until the kill, and still loses a seat now and then.
      const gesture = match.pick && random.int(200) > 0 ? GESTURES[moved % 3] : GESTURES[random.int(3)];
      socket.send({ type: 'move', ...address(match.id), round: moved, gesture });
    };
    socket.ws.on('message', () => {
      // From inside the handler: a timer would fire too late to catch an answer sent ahead of its commit.
      if (--framesLeft === 0) process.kill(server.pid, 'SIGKILL');
      play(socket.frames.at(-1).match);
    });
    play(viewsOf(at).at(-1));
  }
  await Promise.all(sockets.map(({ closed }) => closed));
  await server.stop('SIGKILL');
  return seats.map((_, at) => viewsOf(at));
}

async function expectStored(client, id, shown) {
  const stored = await client.match(id);
  const rounds = (await client.listRounds(id, { limit: 1000 })).items;
  expect(rounds.map(({ round }) => round)).toEqual(Array.from({ length: stored.last?.round ?? 0 }, (_, at) => at + 1));
  expect(stored.seats.map(({ score }) => score)).toEqual(
    stored.seats.map((_, at) => (stored.pick ? 0 : rounds.filter(({ winner }) => winner === at + 1).length)),
  );
  for (const { version, last, you, round } of shown) {
    expect(stored.version).toBeGreaterThanOrEqual(version);
    if (last) expect(rounds[last.round - 1]).toEqual(last);
    if (you?.gesture) expect(rounds[round - 1]?.gestures[you.seat - 1] ?? stored.you.gesture).toBe(you.gesture);
  }
}

onBothStores((database) => {
  const options = { timeout: KILLS * 120_000 };
  // An answer that is sent ahead of its commit shows best on PostgreSQL, so a short run tries one kind on SQLite.
  const isOneEnough = database === sqlite && tools.postgres && KILLS === 1;
  const kinds = isOneEnough ? ["the player's socket"] : Object.keys(SOCKETS);
  test.for(kinds)(`nothing that was shown on %s is lost in ${KILLS} kills`, options, async (kind) => {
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
        for (const pick of ['winner', 'loser']) {
          const { id, players } = await server.group(5, { pick, capacity: 5, moveSeconds: 3600 });
          seats.push(...players.map((player) => ({ id, player })));
        }
      }
      // An evening is played over HTTP, so there is nothing to gain from one beside each kind of socket.
      const evening = kind === "the player's socket" ? await openEvening(server) : null;
      await evening?.playGame();
      const [shown] = await Promise.all([
        playUntilKilled(server, SOCKETS[kind], seats, random),
        evening?.playUntilServerIsGone(),
      ]);
      expect(shown.flat().some(({ last }) => last)).toBe(true);
      server = await serve(db, ['--no-rate-limit']);
      for (const [at, { id, player }] of seats.entries()) await expectStored(server.as(player), id, shown[at]);
      await evening?.expectStored(server);
    }
  });
});
