import { onTestFinished } from 'vitest';
import { Backend } from '../../src/backend/backend.ts';
import { openStore } from '../../src/store/open.ts';
import { Store } from '../../src/store/store.ts';

export const times = (length, task) => Promise.all(Array.from({ length }, (_, at) => task(at)));

/**
 * A store whose `hooks` run before each commit and each query, and whose `counts` say how many there have been.
 * With `isShared`, even SQLite looks like a database that other nodes may change. `peers.listener` is what hears them.
 */
export async function hookedStore(db, { isShared = false } = {}) {
  const { driver } = await openStore(db, () => {});
  const counts = { commits: 0, queries: 0 };
  const hooks = { write(_changes) {}, query(..._statement) {} };
  // Other nodes' reports are read, but no hints go out.
  const peers = { listen: (listener) => Object.assign(peers, { listener }), send() {} };
  const store = new Store({
    dialect: driver.dialect,
    close: () => driver.close(),
    probe: () => driver.probe(),
    areMatchesLocked: driver.areMatchesLocked?.bind(driver),
    peers: driver.peers || isShared ? peers : undefined,
    async query(...statement) {
      counts.queries++;
      await hooks.query(...statement);
      return driver.query(...statement);
    },
    async write(changes) {
      counts.commits++;
      await hooks.write(changes);
      return driver.write(changes);
    },
  });
  return { store, driver, hooks, counts, peers };
}

/** Whatever calls `wait` is held until the test calls `open`. `reached` resolves once something waits. */
export function gate() {
  const gate = {};
  const opened = new Promise((open) => Object.assign(gate, { open }));
  gate.reached = new Promise((reach) => {
    gate.wait = () => {
      reach();
      return opened;
    };
  });
  return gate;
}

/** A backend on such a store, with no server around it and no timers. */
export async function countedBackend(db, options = {}, { isShared = false } = {}) {
  const { store, driver, hooks, counts } = await hookedStore(db, { isShared });
  const clock = { time: Date.UTC(2030, 0, 1) };
  const settings = { rules: [], matchLimit: 50, now: () => clock.time, ...options };
  // The node takes the clock's word for how much time has passed, so a leap of it is a pause of the process.
  settings.elapsed = settings.now;
  const backend = await Backend.open(store, settings, () => {});
  const close = backend.close.bind(backend);
  let closing = null;
  backend.close = () => (closing ??= close());
  onTestFinished(backend.close);
  const { matches } = backend;
  const player = async () => backend.tokens.cachedToken((await backend.players.signUp('someone')).token);
  return {
    backend,
    matches,
    /** `player` may be a promise, as for a move that waits for its turn. */
    move: (player, match, round, gesture) =>
      backend.moves.play({ match, round, gesture }, { findPlayer: () => player }),
    store,
    driver,
    hooks,
    clock,
    player,
    /** What a task takes of the database. */
    async count(task) {
      Object.assign(counts, { commits: 0, queries: 0 });
      await task();
      return { ...counts };
    },
    async pair(settings = {}) {
      const [a, b] = await times(2, player);
      const { id } = await matches.create(a, settings);
      await matches.join(b, id);
      return { a, b, id };
    },
    see: async (id, viewer) => (await matches.read(viewer, id)).shownTo(viewer?.id, clock.time),
    async pass(seconds) {
      for (let left = seconds; left > 0; left--) {
        clock.time += 1000;
        await backend.upkeep.runNow();
      }
    },
  };
}
