// Two nodes in one process, on one database, each behind a link that can fail.
import { Backend, unauthorized } from '../../src/backend/backend.ts';
import { Store } from '../../src/store/store.ts';
import { noAnswer, openDatabase, sleep, TIMEOUT_MS } from './database.ts';
import { Process } from './process.ts';

/** Plays a move as the server does: it is taken in at once, while its token may yet have to be looked up. */
export function playWithToken({ moves, tokens }, move, token) {
  const lookUp = async () => (await tokens.identify(token)) ?? Promise.reject(unauthorized());
  return moves.play(move, { findPlayer: () => tokens.cachedToken(token) ?? lookUp(), token });
}

/** `settings` are given to both nodes. */
export async function startCluster(onStart, settings = {}) {
  const database = await openDatabase();
  const nodes = [0, 1].map((index) => ({
    index,
    backend: null,
    link: null,
    cutUntil: 0,
    deafUntil: 0,
    slips: [],
    hintsSent: 0,
  }));

  /** What can happen to one write. */
  const SLIPS = {
    fail: noAnswer,
    'commit, then fail': (changes) => database.write(changes).then(noAnswer),
    hang: () => sleep(TIMEOUT_MS).then(noAnswer),
    'commit late': (changes) =>
      sleep(TIMEOUT_MS)
        .then(() => database.write(changes))
        .then(noAnswer),
    'hang, and land later': (changes, { ms }) => database.hang(changes, ms),
  };

  function driverFor(node, link) {
    const isCut = () => link.isDead || Date.now() < node.cutUntil;
    const whenUp = (task) => link.process.whenAwake(() => (isCut() ? noAnswer() : task()));
    function write(changes) {
      // Heartbeats are most of the writes, so a slip says which kind it waits for.
      const at = node.slips.findIndex(({ onBeat }) => onBeat === (changes[0][0].kind === 'putNode'));
      if (at < 0 || !node.backend) return database.write(changes);
      const [slip] = node.slips.splice(at, 1);
      // A change whose row is already locked is left out at once, and so does not hang.
      slip.onSlip(
        database
          .unlocked(changes)
          .flat()
          .map(({ row }) => row.id),
      );
      return SLIPS[slip.how](changes, slip);
    }
    return {
      dialect: database.sqlite.dialect,
      query: (...statement) => whenUp(() => database.query(...statement)),
      probe: () => whenUp(database.probe),
      areMatchesLocked: (madeBy) => whenUp(() => database.areMatchesLocked(madeBy)),
      write: (changes) => whenUp(() => write(changes)),
      peers: {
        listen: (hints) => Object.assign(link, { hints }),
        send(hint) {
          node.hintsSent++;
          const other = nodes[1 - node.index];
          const deliver = ({ link }) => link?.process.whenRead(() => link.hints?.hear(hint));
          if (Date.now() >= other.deafUntil) setTimeout(deliver, 1, other);
        },
      },
      async close() {},
    };
  }

  async function start(node) {
    // As a supervisor would, it tries until the database lets it start.
    while (!node.backend) {
      node.link = { isDead: false, process: new Process() };
      const address = node.index === 0 ? 'fixed' : undefined;
      const options = { rules: [], matchLimit: 50, address, keepDays: node.keepDays, ...settings };
      node.backend = await Backend.open(new Store(driverFor(node, node.link)), options, () => {}).catch(() =>
        sleep(250),
      );
    }
    node.link.process.startIntervals(() => node.backend.upkeep.start(() => {}));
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
  return { nodes, database, start, stop };
}
