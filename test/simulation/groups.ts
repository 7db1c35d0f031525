// The steps of a history that only a group has. Each notes in the log who asked for what, and what came of it.
import { among, pass } from './choices.ts';

const GESTURES = ['rock', 'paper', 'scissors'];

/** `world` has the means to send requests, and to choose among the players and the matches. */
export function groupSteps({ nodes, log, ask, send, signIn, playerAt, matches, connect, disconnect }) {
  /** Players who do nothing but fill large groups. */
  const crowd = [];
  const groups = (...statuses) => statuses.flatMap(matches).filter(({ state }) => state.format.pick);
  const wasPlayed = ({ startedAt }) => startedAt !== null;

  async function askAndNote(node, fields, request) {
    const entry = { ...fields, at: Date.now() };
    log.requests.push(entry);
    const view = await ask(node % 2, entry.player, request);
    if (view) Object.assign(entry, { answeredAt: Date.now(), answer: view.shownTo(undefined, 0) });
  }

  async function scan(node, player, code) {
    const at = Date.now();
    const { backend, link } = nodes[node % 2];
    if (!backend) return;
    const id = await link.process.whenRead(() => backend.matches.idWithInvite(code)).catch((error) => error);
    if (link.isDead || id instanceof Error) return;
    log.requests.push({ type: 'find', code, at, answeredAt: Date.now(), answer: { id } });
    if (id) ask(node % 2, player, (api, as) => api.join(as, id, true));
  }

  async function gather({ node, pick, picks, moveSeconds, capacity, hostPlays = true }, guests) {
    const settings = { pick: picks, moveSeconds, capacity, hostPlays };
    const host = playerAt(pick);
    const view = await ask(node, host, (api, as) => api.create(as, settings));
    if (!view) return;
    log.requests.push({ type: 'create', match: view.id, hostPlays });
    const { invite } = view.shownTo(host, 0).you;
    for (const [at, guest] of guests.entries()) scan(node + at + 1, guest, invite);
  }

  /** Asks in the name of one of the seats of a group, if there is any such group. */
  function askOfGroup(type, candidates, { node, pick, seat = 0 }, detailsOf, request) {
    const group = among(candidates, pick);
    if (!group) return;
    const fields = { type, match: group.id, player: among(group.seats, seat).id, ...detailsOf(group) };
    askAndNote(node, fields, (api, as) => request(api, as, fields));
  }

  return {
    group: (step) =>
      void gather(
        step,
        [1, 2, 3].map((at) => playerAt(step.pick + at)),
      ),
    async room({ size, ...step }) {
      for (let at = crowd.length; at < size - 1; at++) {
        signIn(at % 2, `guest ${at}`).then((id) => id && !crowd.includes(id) && crowd.push(id));
      }
      await pass(100);
      gather({ ...step, capacity: size }, crowd.slice(0, size - 1));
    },
    start: (step) =>
      askOfGroup(
        'start',
        groups('waiting'),
        step,
        () => ({}),
        (api, as, { match }) => api.act('start', as, match),
      ),
    hurry: (step) =>
      askOfGroup(
        'hurry',
        groups('playing'),
        step,
        ({ state }) => ({ round: state.round }),
        (api, as, { match, round }) => api.hurry(as, match, round),
      ),
    remove: (step) =>
      askOfGroup(
        'remove',
        groups('waiting', 'playing').filter(({ seats }) => seats.length > 1),
        step,
        ({ seats }) => ({ removed: among(seats.slice(1), step.target).id }),
        (api, as, { match, removed }) => api.remove(as, match, removed),
      ),
    /** The seats that are in play at once, on both nodes, but for the last `silent` of them. */
    moveTogether({ node, pick, silent, gestures }) {
      const group = among(groups('playing'), pick);
      if (!group) return;
      const { round, out } = group.state;
      const stillIn = group.seats.filter((_, at) => out[at] === null);
      for (const [at, { id: player }] of stillIn.slice(0, stillIn.length - silent).entries()) {
        const gesture = GESTURES['rps'.indexOf(among(gestures, at))];
        send((node + at) % 2, { match: group.id, player, round, gesture });
      }
    },
    /** Everyone who has sat in a game asks at once, on both nodes. It need not be the newest game. */
    anotherGo({ node, pick, askers = Infinity }) {
      const game = among(groups('finished').filter(wasPlayed), pick);
      for (const [at, { id: player }] of game?.seats.slice(0, askers).entries() ?? []) {
        const fields = { type: 'rematch', match: game.id, code: game.origin.code, player };
        askAndNote(node + at, fields, (api, as) => api.rematch(as, game.id));
      }
    },
    /** All of the players try a group's code, whether they have been removed or not. */
    scan({ node, pick }) {
      const code = among(groups('waiting', 'playing', 'finished'), pick)?.origin.code;
      for (const [at, player] of code ? log.players.entries() : []) scan(node + at, player, code);
    },
    /** The host of a waiting group closes the page, and is gone for long enough to be shown as away. */
    async hostGoes({ node, pick }) {
      const host = among(groups('waiting'), pick)?.seats[0].id;
      if (!host) return;
      const socket = connect(node, host);
      await pass(100);
      disconnect(socket);
      await pass(6000);
    },
  };
}
