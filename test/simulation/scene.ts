// Two simulated nodes for a test that tells one story, where the random histories check only what must always hold.
import { onTestFinished, vi } from 'vitest';
import { playWithToken, startCluster } from './cluster.ts';
import { faultSteps } from './faults.ts';
import { startAfresh } from './setup.ts';

export const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** Lets time pass until a promise has settled. */
export async function done(promise) {
  let isSettled = false;
  Promise.allSettled([promise]).then(() => (isSettled = true));
  while (!isSettled) await vi.advanceTimersToNextTimerAsync();
  return promise;
}

export const codeOf = (promise) =>
  done(promise).then(
    () => 'accepted',
    (error) => error.code,
  );

/** Keeps the views that it is shown, as a socket would send them. */
export function subscriber() {
  const seen = [];
  return { seen, show: (view) => seen.push(view.shownTo(undefined, 0)), rewound: () => seen.push('rewound') };
}

/** Node 0 has a fixed address, and node 1 a new one each time that it starts. */
export async function scene(settings) {
  startAfresh();
  const cluster = await done(startCluster(() => {}, settings));
  const { nodes, database } = cluster;
  const { steps: faults } = faultSteps(cluster, { faults: [], sockets: [], moves: [] }, () => {});
  onTestFinished(() => database.sqlite.close());
  // By now each has heard of the other.
  await pass(1);

  const on = (node) => nodes[node].backend;
  const stored = (id) => database.state.history.get(id);

  /** A player whose token both nodes have seen. `as[node]` is what that node knows them by. */
  async function player() {
    const { id, token } = await done(on(0).players.signUp('someone'));
    return { id, token, as: await done(Promise.all(nodes.map(({ backend }) => backend?.tokens.identify(token)))) };
  }

  /** A match that starts now. */
  async function pair(asked = { moveSeconds: 5 }) {
    const [a, b] = [await player(), await player()];
    const { id } = await done(on(0).matches.create(a.as[0], asked));
    await done(on(0).matches.join(b.as[0], id));
    return { a, b, id };
  }

  const move = (node, { token }, match, gesture = 'rock', round = 1) =>
    nodes[node].link.process.whenRead(() => playWithToken(on(node), { match, round, gesture }, token));

  return {
    nodes,
    database,
    faults,
    on,
    player,
    pair,
    move,
    stop: (node) => done(cluster.stop(nodes[node], false)),
    kill: (node) => done(cluster.stop(nodes[node], true)),
    start: (node) => done(cluster.start(nodes[node])),
    health: (node) => codeOf(on(node).checkHealth()),
    match: (id) => stored(id).at(-1),
    /** How a match has ended, or else its round and how often its deadline has been reset. */
    fate(id) {
      const { state } = stored(id).at(-1);
      const resets = new Set(stored(id).flatMap(({ wasExtended, deadline }) => (wasExtended && deadline) || []));
      return state.result?.by ?? `round ${state.round}, reset ${resets.size} times`;
    },
    /** A match in which seat 1 has moved, so that seat 2 would lose on time. */
    async halfPlayed(moveSeconds = 5) {
      const game = await pair({ moveSeconds });
      await done(move(0, game.a, game.id));
      return game;
    },
  };
}
