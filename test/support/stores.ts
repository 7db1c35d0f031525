import { onTestFinished } from 'vitest';
import { Backend } from '../../src/backend/backend.ts';
import { openStore } from '../../src/store/open.ts';
import { Store } from '../../src/store/store.ts';

export const times = (length, task) => Promise.all(Array.from({ length }, (_, at) => task(at)));

/**
 * A backend with no server around it. `count` has its commits and its queries, and
 * `hooks` run before each of them.
 */
export async function countedBackend(db, options = {}) {
  const { driver } = await openStore(db, () => {});
  const counts = { commits: 0, queries: 0 };
  const hooks = { write(_changes) {}, query(..._statement) {} };
  const store = new Store({
    dialect: driver.dialect,
    close: () => driver.close(),
    probe: () => driver.probe(),
    // Other nodes' reports are read, but no hints go out.
    peers: driver.peers && { listen() {}, send() {} },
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
    move: (player, match, round, gesture) => backend.moves.play({ match, round, gesture }, player),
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
