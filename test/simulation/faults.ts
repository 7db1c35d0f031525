// The steps of a history that break something. Each notes in the log what it broke, and for how long.
import { sleep, TIMEOUT_MS } from './database.ts';

/** How long retention keeps a finished match, on a node that has been told to drop them. */
export const KEEP_MS = 5000;
const FAILOVER_MS = 1000;

const lockUntil = (locks, key, time) => locks.set(key, Math.max(time, locks.get(key) ?? 0));

/** `underWay` has the faults that have yet to end. */
export function faultSteps(cluster, log, onFailover) {
  const { nodes, database } = cluster;
  const underWay = new Set();
  let isStandbyDetached = false;

  function fault(kind, node, ms, more) {
    const entry = { kind, node, from: Date.now(), to: Date.now() + ms, ...more };
    log.faults.push(entry);
    return entry;
  }

  /** The history does not end before this has. */
  function inBackground(task) {
    underWay.add(task);
    task.finally(() => underWay.delete(task));
  }

  const isRunning = (node) => nodes[node].backend && !nodes[node].link.process.isPaused;

  function cut(which, ms) {
    for (const at of which) {
      // A node that is not running has no outage, though it cannot start either.
      const { to } = fault(nodes[at].backend ? 'cut' : 'idle cut', at, ms);
      nodes[at].cutUntil = Math.max(nodes[at].cutUntil, to);
    }
  }

  async function restart({ node, isCrash, ms }) {
    const entry = fault(isCrash ? 'crash' : 'stop', node, Infinity);
    for (const socket of log.sockets) if (socket.node === node) socket.to = Math.min(socket.to, Date.now());
    await cluster.stop(nodes[node], isCrash);
    await sleep(ms);
    await cluster.start(nodes[node]);
    entry.to = Date.now();
  }

  async function failOver(lagMs) {
    isStandbyDetached = true;
    const promote = database.detachStandby();
    const lost = fault('failover', null, lagMs + FAILOVER_MS);
    await sleep(lagMs);
    promote();
    isStandbyDetached = false;
    onFailover();
    log.made = [];
    for (const move of log.moves) move.mayBeLost ||= !(move.acknowledgedAt < lost.from);
    cut([0, 1], FAILOVER_MS);
    await sleep(FAILOVER_MS);
    for (const { link } of nodes) link?.hints?.reconnected();
  }

  const STEPS = {
    slip({ node, how, onBeat }) {
      nodes[node].slips.push({ how, onBeat, onSlip: () => fault(onBeat ? 'beat slip' : 'slip', node, TIMEOUT_MS) });
    },
    hangCommit({ node, ms }) {
      const onSlip = (rows) => fault('hung commit', node, ms, { rows });
      nodes[node].slips.push({ how: 'hang, and land later', ms, onBeat: false, onSlip });
    },
    loseStandby({ ms }) {
      const { to } = fault('standby away', null, ms);
      database.faults.standbyAwayUntil = Math.max(database.faults.standbyAwayUntil, to);
    },
    fillDisk({ ms, onlyForMoves }) {
      const { to } = fault(onlyForMoves ? 'moves fail' : 'disk full', null, ms);
      const until = onlyForMoves ? 'fullForMovesUntil' : 'fullUntil';
      database.faults[until] = Math.max(database.faults[until], to);
    },
    pause({ node, ms }) {
      if (!isRunning(node)) return;
      fault('pause', node, ms);
      nodes[node].link.process.pause(ms);
    },
    lockRows({ pick, isEveryRow, ms }) {
      const unfinished = [...database.state.history].filter(([, states]) => states.at(-1).status !== 'finished');
      const rows = unfinished.map(([id]) => id).filter((_, at) => isEveryRow || at === pick % unfinished.length);
      const { to } = fault('row lock', null, ms, { rows });
      for (const id of rows) lockUntil(database.locked.rows, `matches ${id}`, to);
    },
    lockTable({ table, ms }) {
      lockUntil(database.locked.tables, table, fault('table lock', null, ms, { table }).to);
    },
    failOver: ({ lagMs }) => void (isStandbyDetached || inBackground(failOver(lagMs))),
    cut: ({ nodes: which, ms }) => cut(which, ms),
    loseHints: ({ node }) => void Object.assign(nodes[node], { deafUntil: Date.now() + 5000 }),
    restart: (step) => void (isRunning(step.node) && inBackground(restart(step))),
    retain({ node }) {
      nodes[node].keepDays = KEEP_MS / 86_400_000;
      STEPS.restart({ node, isCrash: false, ms: 0 });
    },
  };
  return { steps: STEPS, underWay };
}
