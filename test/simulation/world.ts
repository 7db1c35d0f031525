// Players and faults, acting on a cluster. It keeps a plain log of what was sent, answered and broken.
import { among, pass } from './choices.ts';
import { playWithToken, startCluster } from './cluster.ts';
import { faultSteps } from './faults.ts';
import { groupSteps } from './groups.ts';

const ignore = () => {};
const seenBy = (viewer, view) => ({ viewer, shown: view.shownTo(viewer, 0) });

export async function runHistory(steps) {
  const log = { players: [], moves: [], views: [], answers: [], faults: [], backwards: [], sockets: [], made: [] };
  Object.assign(log, { requests: [], evicted: new Set() });
  /** The ids that a reader of the feed was given. It starts a new list each time that its cursor is refused. */
  const feed = { lists: [[]], cursor: undefined, beganAt: Infinity };
  /** Each player's newest token, as a socket would keep it: looked up once, and then handed to the backend. */
  const tokens = new Map();
  const watched = new Set();
  const newestVersions = new Map();
  let failedOverAt = -Infinity;

  function watch({ backend }, id) {
    let version = 0;
    backend.live.watch(id, {
      rewound() {
        // A node that has missed the end of a match cannot tell retention from a failover.
        if (failedOverAt < 0 && !state.droppedAt.has(id)) log.backwards.push(id);
        version = 0;
      },
      show(view) {
        if (view.version < version) log.backwards.push(id);
        ({ version } = view);
        for (const viewer of [undefined, ...log.players]) log.views.push(seenBy(viewer, view));
      },
    });
  }
  const cluster = await startCluster((node) => [...watched].map((id) => watch(node, id)));
  const { nodes, database } = cluster;
  const { state } = database;

  const playerAt = (pick) => among(log.players, pick);
  const matches = (status) =>
    [...state.history.values()].map((states) => states.at(-1)).filter((match) => match.status === status);

  function noteAnswer(player, code) {
    if (!['ok', 'unauthorized', 'banned'].includes(code)) return;
    const since = Math.max(failedOverAt, state.rightsChangedAt.get(player.id) ?? -Infinity);
    log.answers.push({ code, truth: database.standingOf(player.token), truthAge: Date.now() - since });
  }

  /** Sends a request without waiting for it. Gives the view, or null if it was refused or never answered. */
  async function ask(at, id, request) {
    const { backend, link } = nodes[at];
    if (!backend) return null;
    const player = tokens.get(id).on(backend);
    const known = new Map(newestVersions);
    const sentAt = Date.now();
    const carryOut = () => request(backend.matches, player, backend);
    const answer = await link.process.whenRead(carryOut).catch((error) => error);
    if (link.isDead) return null;
    // A process can be paused between deciding a request and committing it, for any length of time.
    const wasInterrupted = log.faults.some(({ kind, node, from }) => kind === 'pause' && node === at && from >= sentAt);
    if (!wasInterrupted) noteAnswer(player, answer instanceof Error ? answer.code : 'ok');
    if (answer instanceof Error) return null;

    if (answer.version < known.get(answer.id) && sentAt > failedOverAt) log.backwards.push(answer.id);
    newestVersions.set(answer.id, Math.max(answer.version, newestVersions.get(answer.id) ?? 0));
    log.views.push(seenBy(id, answer));
    if (!watched.has(answer.id)) for (const node of nodes) node.backend && watch(node, answer.id);
    watched.add(answer.id);
    return answer;
  }

  async function send(node, { match, player, round, gesture }) {
    const { token, secret } = tokens.get(player);
    const reached = Boolean(nodes[node].backend);
    // A failover can take a match back to an earlier round, or to before its start, while a player is waiting to move.
    const stored = state.history.get(match)?.at(-1);
    const isEarly = !stored || stored.status === 'waiting' || round > stored.state.round;
    const move = { match, player, round, gesture, node, token, at: Date.now(), reached, isEarly };
    log.moves.push(move);
    const view = await ask(node, player, (_api, _as, backend) =>
      playWithToken(backend, { match, round, gesture }, secret),
    );
    if (view) move.acknowledgedAt = Date.now();
  }

  async function signIn(node, account) {
    const { backend } = nodes[node];
    const signedIn = await backend?.players.signIn({ account, name: 'someone' }).catch(ignore);
    if (!signedIn) return;
    const known = backend.tokens.cachedToken(signedIn.token);
    const byBackend = new WeakMap([[backend, known]]);
    // Another node has not checked the token yet, so it must ask the database before it believes it.
    const unchecked = () => ({ ...known, lastCheck: { isStored: true, generation: -1 } });
    const on = (other) => byBackend.get(other) ?? byBackend.set(other, unchecked()).get(other);
    tokens.set(signedIn.id, { account, token: known.token, secret: signedIn.token, on });
    return signedIn.id;
  }

  /** The steps choose among those who have signed in like this. */
  async function signInPlayer(node, account) {
    const id = await signIn(node, account);
    if (id && !log.players.includes(id)) log.players.push(id);
  }

  function connect(node, player) {
    const { backend } = nodes[node];
    if (!backend) return;
    const socket = { player, backend, node, show: (view) => log.views.push(seenBy(player, view)) };
    log.sockets.push(Object.assign(socket, { from: Infinity, to: Infinity }));
    const welcome = () => Object.assign(socket, { from: Date.now() });
    const hangUp = () => backend.live.unfollow(player, Object.assign(socket, { to: Date.now() }), Date.now());
    backend.live.follow(player, socket).then(welcome, hangUp);
    return socket;
  }

  const isOpen = ({ from, to, backend, node }) => from < Infinity && to === Infinity && nodes[node].backend === backend;

  function disconnect(socket) {
    if (!socket || !isOpen(socket)) return;
    socket.backend.live.unfollow(socket.player, Object.assign(socket, { to: Date.now() }), Date.now());
  }

  function seated(status, { pick, seat = 0 }) {
    const match = among(matches(status), pick);
    const players = match?.seats.filter(({ kind }) => kind === 'player') ?? [];
    return { match, player: among(players, seat)?.id };
  }

  function act(type, status, step) {
    const { match, player } = seated(status, step);
    if (!match) return;
    log.requests.push({ type, match: match.id, player, at: Date.now() });
    ask(step.node, player, (api, as) => (type === 'rematch' ? api.rematch(as, match.id) : api.act(type, as, match.id)));
  }

  function update({ node, pick }, changes) {
    if (changes.banned || changes.erase) log.evicted.add(playerAt(pick));
    nodes[node].backend?.players.update(playerAt(pick), changes).catch(ignore);
  }

  /** The reader keeps nothing but its cursor. An answer that comes after a later one is ignored. */
  async function readFeed(node, limit) {
    const { cursor } = feed;
    const page = await nodes[node].backend?.studio.results({ cursor, limit }).catch((error) => error);
    if (!page || cursor !== feed.cursor) return;
    if (page.code === 'stale-cursor') Object.assign(feed, { cursor: undefined, lists: [...feed.lists, []] });
    if (page instanceof Error) return;
    Object.assign(feed, { cursor: page.next, beganAt: Math.min(feed.beganAt, Date.now()) });
    feed.lists.at(-1).push(...page.items.map(({ id }) => id));
  }

  const { steps: faults, underWay } = faultSteps(cluster, log, () => {
    failedOverAt = Date.now();
    newestVersions.clear();
  });

  let accounts = 0;
  const season = { pool: 'season 0', number: 0, endsAt: 0 };
  const STEPS = {
    ...faults,
    ...groupSteps({ nodes, log, ask, send, signIn, playerAt, matches, connect, disconnect }),
    signUp: ({ node }) => void signInPlayer(node, `account ${accounts++}`),
    signIn: ({ node, pick }) => void signInPlayer(node, tokens.get(playerAt(pick)).account),
    ban: (step) => update(step, { banned: step.banned }),
    signOut: (step) => update(step, { signOut: true }),
    erase: (step) => update(step, { erase: true }),
    invite({ node, pick, moveSeconds, ownRules }) {
      const guest = playerAt(pick + 1);
      const join = (view) => view && ask(1 - node, guest, (api, as) => api.join(as, view.id));
      ask(node, playerAt(pick), (api, as) => api.create(as, { moveSeconds, ownRules })).then(join);
    },
    bot({ node, pick, moveSeconds, ownRules }) {
      ask(node, playerAt(pick), (api, as) => api.create(as, { bot: 'copy', moveSeconds, ownRules }));
    },
    quick({ node, pick }) {
      for (const at of [0, 1]) ask(node ^ at, playerAt(pick + at), (api, as) => api.quick(as, {}));
    },
    challenge({ node, pick, requestId }) {
      const [player, opponent] = [playerAt(pick), playerAt(pick + 1)];
      ask(node, player, (api, as) => api.create(as, { opponent, requestId, moveSeconds: 12 })).then(
        (view) => view && log.made.push({ request: `${player} ${requestId}`, id: view.id }),
      );
    },
    answer({ node, pick, verb }) {
      const offers = matches('waiting').filter(({ origin }) => origin.for);
      const { id, origin } = among(offers, pick) ?? {};
      if (id) ask(node, origin.for, (api, as) => api.act(verb, as, id));
    },
    connect: ({ node, pick }) => void connect(node, playerAt(pick)),
    disconnect: ({ pick }) => disconnect(among(log.sockets.filter(isOpen), pick)),
    arrange({ node, pick, moveSeconds }) {
      const players = [playerAt(pick), playerAt(pick + 1)];
      if (players[0] === players[1]) return;
      nodes[node].backend?.studio.arrange({ players, moveSeconds, pool: 'club', rated: true }).catch(ignore);
    },
    declare({ node, ms }) {
      if (season.endsAt <= Date.now()) season.pool = `season ${++season.number}`;
      season.endsAt = Date.now() + ms;
      const settings = { firstTo: 1, moveSeconds: 12, endsAt: new Date(season.endsAt).toISOString() };
      nodes[node].backend?.pools.put(season.pool, settings).catch(ignore);
    },
    seasonMatch({ node, pick, isQuick }) {
      const { pool } = season;
      const players = [playerAt(pick), playerAt(pick + 1)];
      if (isQuick) for (const at of [0, 1]) ask(node ^ at, players[at], (api, as) => api.quick(as, { pool }));
      else
        nodes[node].backend?.studio.arrange({ players, firstTo: 1, moveSeconds: 12, pool, rated: true }).catch(ignore);
    },
    void({ node, pick }) {
      const match = among(matches('playing'), pick);
      if (match) nodes[node].backend?.studio.void(match.id).catch(ignore);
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
    resend: ({ node, pick }) => void (log.moves.length > 0 && send(node, among(log.moves, pick))),
    rematch: (step) => act('rematch', 'finished', step),
    resign: (step) => act('resign', 'playing', step),
    leave: (step) => act('cancel', 'waiting', step),
    wait: ({ ms }) => pass(ms),
  };

  for (const node of [0, 1, 0, 1]) STEPS.signUp({ node });
  await pass(100);
  for (const step of steps) {
    await STEPS[step.type](step);
    // Two requests in three have a moment to themselves; the others race the next.
    if (step.pick % 3) await pass(15);
  }

  // With no more faults, every clock must run out by itself.
  for (const node of nodes) node.slips.length = 0;
  const isBusy = () =>
    matches('playing').length > 0 || underWay.size > 0 || log.faults.some(({ to }) => to + 8000 > Date.now());
  for (let second = 0; second < 300 && (second < 11 || isBusy()); second++) await pass(1000);

  const outcome = {
    ...log,
    unfinishedSeasons: database.unfinishedSeasons(),
    ...state,
    feed,
    profiles: [],
    rounds: new Map(),
  };
  const [{ backend }] = nodes;
  for (const node of nodes) node.backend.upkeep.stopServing();
  for (const id of state.history.keys()) {
    const keep = ({ items }) => outcome.rounds.set(id, items);
    backend.matches.rounds(undefined, id, { limit: 1000 }).then(keep, ignore);
  }
  for (const id of log.players) {
    backend.players.profile(id).then((profile) => outcome.profiles.push(profile), ignore);
    for (const node of [0, 1]) ask(node, id, (api, as) => api.create(as, {}));
  }
  readFeed(1, 1000).then(() => readFeed(1, 1000));
  await pass(200);
  for (const move of log.moves) move.hasLostRight = database.standingOf(move.token) !== 'ok';
  await Promise.all([...nodes.map((node) => cluster.stop(node, false)), pass(2000)]);
  await database.sqlite.close();
  return outcome;
}
