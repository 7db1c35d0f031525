// Players and faults, acting on a cluster. It keeps a plain log of what was sent, answered and broken.
import fc from 'fast-check';
import { vi } from 'vitest';
import { HANG_MS, startCluster } from './cluster.ts';

const GESTURES = ['rock', 'paper', 'scissors'];
const node = fc.nat(1);
const pick = fc.nat(50);
const step = (type, fields, weight = 1) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });
const clock = fc.constantFrom(2, 5, 5, 12);

export const STEP = fc.oneof(
  step('signUp', { node }),
  step('invite', { node, pick, moveSeconds: clock }, 5),
  step('bot', { node, pick, moveSeconds: clock }, 2),
  step('quick', { node, pick }, 3),
  step('challenge', { node, pick, requestId: fc.constantFrom('one', 'two', 'three') }, 3),
  step('answer', { node, pick, verb: fc.constantFrom('accept', 'accept', 'cancel') }, 2),
  step('connect', { node, pick }, 3),
  step('disconnect', { pick }, 3),
  step('arrange', { node, pick, moveSeconds: clock }, 2),
  step('ban', { node, pick, banned: fc.constantFrom(true, false, false) }),
  step('readFeed', { node, limit: fc.constantFrom(1, 3, 100) }, 3),
  step('rematch', { node, pick, seat: node }),
  step('move', { node, pick, seat: node, gesture: fc.constantFrom(...GESTURES) }, 16),
  step('moveLate', { node, pick, seat: node, early: fc.constantFrom(1, 100, 600), slip: fc.boolean() }, 5),
  step('resend', { node, pick }, 3),
  step('resign', { node, pick, seat: node }),
  step('leave', { node, pick }),
  step('wait', { ms: fc.constantFrom(1, 30, 300, 1000, 2500) }, 8),
  step(
    'slip',
    { node, how: fc.constantFrom('fail', 'commit, then fail', 'hang', 'commit late'), onBeat: fc.boolean() },
    3,
  ),
  step('cut', { nodes: fc.constantFrom([0], [1], [0, 1]), ms: fc.constantFrom(100, 1000, 4000, 8000, 35_000) }),
  step('loseHints', { node }),
  step('restart', { node, isCrash: fc.boolean(), ms: fc.constantFrom(0, 500, 6000) }),
);

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

export async function runHistory(steps) {
  const log = { players: [], moves: [], views: [], faults: [], backwards: [], sockets: [], made: [], feed: [] };
  const [watched, newest, restarts] = [new Set(), new Map(), new Set()];
  const watch = ({ backend }, id) => {
    let version = 0;
    backend.watchers.add(id, {
      show(view) {
        if (view.version < version) log.backwards.push(view.id);
        ({ version } = view);
        for (const viewer of [undefined, ...log.players]) log.views.push({ viewer, shown: view.as(viewer, 0) });
      },
    });
  };
  const cluster = await startCluster((node) => [...watched].map((id) => watch(node, id)));
  const { nodes, history } = cluster;
  const among = (items, at) => items[at % items.length];
  const matches = (status) =>
    [...history.values()].map((states) => states.at(-1)).filter((match) => match.status === status);
  const fault = (kind, node, ms) => {
    const entry = { kind, node, from: Date.now(), to: Date.now() + ms };
    log.faults.push(entry);
    return entry;
  };

  /** Sends a request without waiting for it. Gives the view, or null if it was refused or never answered. */
  async function ask(at, viewer, request) {
    const { backend, link } = nodes[at];
    const known = new Map(newest);
    const view = await (backend && request(backend.matches).catch(() => null));
    if (!view || link.isDead) return null;
    if (view.version < known.get(view.id)) log.backwards.push(view.id);
    newest.set(view.id, Math.max(view.version, newest.get(view.id) ?? 0));
    log.views.push({ viewer, shown: view.as(viewer, 0) });
    if (!watched.has(view.id)) for (const node of nodes) node.backend && watch(node, view.id);
    watched.add(view.id);
    return view;
  }

  function send(node, { match, player, round, gesture }) {
    const move = { match, player, round, gesture, node, at: Date.now(), reached: Boolean(nodes[node].backend) };
    log.moves.push(move);
    ask(node, player, (api) => api.move(player, match, round, gesture)).then((view) =>
      Object.assign(move, { acknowledged: view }),
    );
  }

  const seated = (status, { pick, seat = 0 }) => {
    const match = among(matches(status), pick);
    return { match, player: match?.seats[match.seats[seat]?.kind === 'player' ? seat : 0].id };
  };
  const act = (type, status) => (step) => {
    const { match, player } = seated(status, step);
    if (match)
      ask(step.node, player, (api) =>
        type === 'rematch' ? api.rematch(player, match.id) : api.act(type, player, match.id),
      );
  };

  /** A reader that keeps nothing but its cursor. An answer that comes after a later one is ignored. */
  const reader = {};
  async function readFeed(node, limit) {
    const { cursor } = reader;
    const page = await nodes[node].backend?.studio
      .results({ cursor, limit })
      .catch((error) => void (error.code === 'stale-cursor' && log.feed.push(error.code)));
    if (!page || cursor !== reader.cursor) return;
    reader.cursor = page.next;
    log.feed.push(...page.items.map((item) => JSON.parse(item).id));
  }

  const STEPS = {
    signUp({ node }) {
      nodes[node].backend?.players.signUp('someone').then(
        ({ id }) => log.players.push(id),
        () => {},
      );
    },
    invite({ node, pick, moveSeconds }) {
      const [host, guest] = [among(log.players, pick), among(log.players, pick + 1)];
      ask(node, host, (api) => api.create(host, { moveSeconds })).then(
        (view) => view && ask(1 - node, guest, (api) => api.act('join', guest, view.id)),
      );
    },
    bot({ node, pick, moveSeconds }) {
      const player = among(log.players, pick);
      ask(node, player, (api) => api.create(player, { bot: 'copy', moveSeconds }));
    },
    quick({ node, pick }) {
      for (const at of [0, 1])
        ask(node ^ at, among(log.players, pick + at), (api) => api.quick(among(log.players, pick + at), {}));
    },
    challenge({ node, pick, requestId }) {
      const [player, opponent] = [among(log.players, pick), among(log.players, pick + 1)];
      ask(node, player, (api) => api.create(player, { opponent, requestId, moveSeconds: 12 })).then(
        (view) => view && log.made.push({ request: `${player} ${requestId}`, id: view.id }),
      );
    },
    answer({ node, pick, verb }) {
      const { id, origin } =
        among(
          matches('waiting').filter(({ origin }) => origin.for),
          pick,
        ) ?? {};
      if (id) ask(node, origin.for, (api) => api.act(verb, origin.for, id));
    },
    connect({ node, pick }) {
      const [player, { backend }] = [among(log.players, pick), nodes[node]];
      const socket = {
        player,
        backend,
        node,
        show: (view) => log.views.push({ viewer: player, shown: view.as(player, 0) }),
      };
      const welcome = () => log.sockets.push(Object.assign(socket, { from: Date.now(), to: Infinity }));
      backend?.watchers.follow(player, socket).then(welcome, () => backend.watchers.unfollow(player, socket, false));
    },
    disconnect({ pick }) {
      const socket = among(
        log.sockets.filter(({ to, backend, node }) => to === Infinity && nodes[node].backend === backend),
        pick,
      );
      socket?.backend.watchers.unfollow(socket.player, Object.assign(socket, { to: Date.now(), hasLeft: true }), true);
    },
    arrange({ node, pick, moveSeconds }) {
      const players = [among(log.players, pick), among(log.players, pick + 1)];
      if (players[0] !== players[1])
        nodes[node].backend?.studio.arrange({ players, moveSeconds, pool: 'club', rated: true }).catch(() => {});
    },
    ban({ node, pick, banned }) {
      nodes[node].backend?.players.update(among(log.players, pick), { banned }, true).catch(() => {});
    },
    readFeed: ({ node, limit }) => void readFeed(node, limit),
    move(step) {
      const { match, player } = seated('playing', step);
      if (match) send(step.node, { match: match.id, player, round: match.state.round, gesture: step.gesture });
    },
    async moveLate(step) {
      const { match, player } = seated('playing', step);
      if (!match || match.deadline - Date.now() > 12_000) return;
      await pass(Math.max(0, match.deadline - step.early - Date.now()));
      if (step.slip) STEPS.slip({ node: step.node, how: step.pick % 2 ? 'fail' : 'hang', onBeat: false });
      send(step.node, { match: match.id, player, round: match.state.round, gesture: 'rock' });
    },
    resend: ({ node, pick }) => log.moves.length > 0 && send(node, among(log.moves, pick)),
    rematch: act('rematch', 'finished'),
    resign: act('resign', 'playing'),
    leave: act('cancel', 'waiting'),
    wait: ({ ms }) => pass(ms),
    slip({ node, how, onBeat }) {
      nodes[node].slips.push({ how, onBeat, onSlip: () => fault(onBeat ? 'beat slip' : 'slip', node, HANG_MS) });
    },
    cut({ nodes: which, ms }) {
      for (const at of which) {
        // A node that is not running has no outage, though it cannot start either.
        const { to } = fault(nodes[at].backend ? 'cut' : 'idle cut', at, ms);
        nodes[at].cutUntil = Math.max(nodes[at].cutUntil, to);
      }
    },
    loseHints: ({ node }) => Object.assign(nodes[node], { deafUntil: Date.now() + 5000 }),
    restart({ node, isCrash, ms }) {
      if (!nodes[node].backend) return;
      const entry = fault(isCrash ? 'crash' : 'stop', node, Infinity);
      for (const socket of log.sockets) if (socket.node === node) socket.to = Math.min(socket.to, Date.now());
      const restart = cluster
        .stop(nodes[node], isCrash)
        .then(() => new Promise((resolve) => setTimeout(resolve, ms)))
        .then(() => cluster.start(nodes[node]))
        .then(() => Object.assign(entry, { to: Date.now() }))
        .finally(() => restarts.delete(restart));
      restarts.add(restart);
    },
  };

  for (const node of [0, 1, 0]) STEPS.signUp({ node });
  await pass(100);
  for (const step of steps) {
    await STEPS[step.type](step);
    // Two requests in three have a moment to themselves; the others race the next.
    if (step.pick % 3) await pass(15);
  }

  // With no more faults, every clock must run out by itself.
  for (const node of nodes) node.slips.length = 0;
  const isBusy = () =>
    matches('playing').length > 0 || restarts.size > 0 || log.faults.some(({ to }) => to > Date.now());
  for (let second = 0; second < 200 && (second < 3 || isBusy()); second++) await pass(1000);
  const outcome = {
    ...log,
    history,
    profiles: [],
    rounds: new Map(),
  };
  for (const id of history.keys()) {
    nodes[0].backend.matches.rounds(undefined, id, { limit: 1000 }).then(({ items }) => outcome.rounds.set(id, items));
  }
  for (const id of log.players) nodes[0].backend.players.profile(id).then((profile) => outcome.profiles.push(profile));
  readFeed(1, 1000);
  await pass(50);
  await Promise.all([...nodes.map((node) => cluster.stop(node, false)), pass(500)]);
  await cluster.database.close();
  return outcome;
}
