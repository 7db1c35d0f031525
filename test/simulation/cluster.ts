// Two nodes in one process, on one database, each behind a link that can fail.
import { Backend } from '../../src/backend/backend.ts';
import { decode } from '../../src/backend/match/codec.ts';
import { Sqlite } from '../../src/store/sqlite.ts';
import { Store } from '../../src/store/store.ts';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const fail = () => Promise.reject(new Error('The link has failed.'));
export const HANG_MS = 2000;

/** Every state that each match has been stored in, with its time, is kept in `history`. */
export async function startCluster(onStart) {
  const database = await Sqlite.open(':memory:', () => {});
  const history = new Map();
  const nodes = [0, 1].map((index) => ({ index, backend: null, link: null, cutUntil: 0, deafUntil: 0, slips: [] }));

  async function commit(changes) {
    const written = await database.write(changes);
    for (const { kind, row } of changes.filter((_, at) => written[at]).flat()) {
      if (!/^(add|swap)Match/.test(kind)) continue;
      // Put back at the end, so that the matches are in the order of their last changes.
      const states = history.get(row.id) ?? [];
      const match = decode(row.data);
      if (states.at(-1)?.status !== 'finished') history.delete(row.id);
      history.set(row.id, [...states, { ...match, storedAt: Date.now() }]);
    }
    return written;
  }

  function driverFor(node, link) {
    const whenUp = (task) => (link.isDead || Date.now() < node.cutUntil ? fail() : task());
    const SLIPS = {
      fail,
      'commit, then fail': (changes) => commit(changes).then(fail),
      hang: () => sleep(HANG_MS).then(fail),
      'commit late': (changes) =>
        sleep(HANG_MS)
          .then(() => commit(changes))
          .then(fail),
    };
    return {
      dialect: database.dialect,
      query: (...statement) => whenUp(() => database.query(...statement)),
      probe: () => whenUp(async () => Date.now()),
      write: (changes) =>
        whenUp(() => {
          // Heartbeats are most of the writes, so a slip says which kind it waits for.
          const at = node.slips.findIndex(({ onBeat }) => onBeat === (changes[0][0].kind === 'putNode'));
          const [slip] = at < 0 || !node.backend ? [] : node.slips.splice(at, 1);
          slip?.onSlip();
          return (slip ? SLIPS[slip.how] : commit)(changes);
        }),
      peers: {
        listen: (hints) => Object.assign(link, { hints }),
        announce(hint) {
          const other = nodes[1 - node.index];
          if (Date.now() >= other.deafUntil) setTimeout(() => other.link?.hints?.changed(hint), 1);
        },
      },
      async close() {},
    };
  }

  async function start(node) {
    // As a supervisor would, it tries until the database lets it start.
    while (!node.backend) {
      node.link = { isDead: false };
      const options = { rules: [], mostUnfinished: 50, address: node.index === 0 ? 'fixed' : undefined };
      node.backend = await Backend.open(new Store(driverFor(node, node.link)), options, () => {}).catch(() =>
        sleep(250),
      );
    }
    node.backend.upkeep.start(() => {});
    onStart(node);
  }

  async function stop(node, isCrash) {
    const { backend, link } = node;
    Object.assign(node, { backend: null, link: null });
    link.isDead = isCrash;
    await backend.close();
    link.isDead = true;
  }

  for (const node of nodes) await start(node);
  return { nodes, history, database, start, stop };
}
