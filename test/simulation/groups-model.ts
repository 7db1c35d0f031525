// The promises about groups: hurries, why a seat is out, removals, and one code for a chain of games.

const HURRY_MS = 5000;

const requestsOf = ({ requests }, type, match) =>
  requests.filter((request) => request.type === type && (match === undefined || request.match === match));
const hostOf = ({ seats }) => seats[0].id;
const seatOf = ({ seats }, player) => seats.findIndex(({ id }) => id === player);
const onlyHosts = ({ state }) => state.outBy?.[0] === 'hosting';
const groupsIn = ({ history }) => [...history.values()].filter(([{ state }]) => state.format.pick);

/** Whether an answer stands. A failover takes back whatever was committed while its standby lagged. */
const stands = ({ faults }, { at, answeredAt }) =>
  answeredAt !== undefined &&
  !faults.some(({ kind, from, to }) => kind === 'failover' && from <= answeredAt && to >= at);

export const mayHaveResigned = (log, match, player) =>
  log.evicted.has(player) || requestsOf(log, 'resign', match).some((request) => request.player === player);

export const wasToBeRemoved = (log, match, player) =>
  requestsOf(log, 'remove', match).some(({ removed }) => removed === player);

/** Whether a round's deadline was moved between two states, other than to make up for an outage. */
export const isHurried = (before, after) =>
  before.status === 'playing' &&
  after.status === 'playing' &&
  after.state.round === before.state.round &&
  after.deadline !== before.deadline &&
  !after.wasExtended;

function* hurriesAreTheHosts(log) {
  for (const states of log.history.values()) {
    const hurries = requestsOf(log, 'hurry', states[0].id);
    const isAllowed = ({ player }) => onlyHosts(states[0]) && player === hostOf(states[0]);
    for (const [at, after] of states.entries()) {
      if (at === 0 || !isHurried(states[at - 1], after)) continue;
      const setAt = after.deadline - HURRY_MS;
      const isCause = (hurry) => isAllowed(hurry) && hurry.round === after.state.round && hurry.at <= setAt;
      if (!hurries.some(isCause) || setAt > after.storedAt)
        yield 'A deadline moved, and not to 5 seconds after a hurry.';
    }
    for (const hurry of hurries.filter(({ answer }) => answer)) {
      const { round, deadline } = hurry.answer;
      if (!isAllowed(hurry)) yield 'Someone hurried a round who may not.';
      const isStillLong = round === hurry.round && Date.parse(deadline) > hurry.answeredAt + HURRY_MS;
      if (isStillLong) yield 'A hurry left more than 5 seconds.';
    }
  }
}

/** Whether the log bears out each reason for which the seat at this index may have gone out between two states. */
function reasonsBorneOut(log, before, after, at) {
  const { id, seats, state } = after;
  const round = log.rounds.get(id)?.[state.out[at] - 1];
  const nets = round?.nets.filter((net) => net !== null) ?? [];
  const wantsWinner = state.format.pick === 'winner';
  const hadNoShow = round?.gestures.some((gesture, seat) => gesture === null && before.state.out[seat] === null);
  const net = round?.nets[at] ?? null;
  const isOutplayed = wantsWinner ? net < Math.max(...nets) : hadNoShow || net > Math.min(...nets);
  const isStart = at === 0 && state.out[at] === 1 && before.status === 'waiting';
  const hasGuestStarted = requestsOf(log, 'start', id).some(({ player }) => player !== hostOf(after));
  return {
    score: (net !== null && isOutplayed) || (!wantsWinner && state.result?.by === 'resignation'),
    timeout: wantsWinner && round && net === null && before.deadline <= after.storedAt,
    resignation: wantsWinner && net === null && mayHaveResigned(log, id, seats[at].id),
    removal: onlyHosts(after) && net === null && wasToBeRemoved(log, id, seats[at].id),
    absence: isStart && before.absences[0] && hasGuestStarted,
  };
}

function* outByIsTrue(log) {
  for (const states of groupsIn(log)) {
    const [{ id }] = states;
    const [asked] = requestsOf(log, 'create', id);
    if (asked && asked.hostPlays === onlyHosts(states[0])) yield 'A host plays, or does not, against their wish.';
    for (const [index, after] of states.entries()) {
      const { out, outBy = out.map(() => null), result } = after.state;
      const picked = result?.winner ?? result?.loser;
      if (picked && out[picked - 1] !== null) yield 'A seat that is out was picked.';
      const before = states[index - 1];
      for (const [at, why] of before ? outBy.entries() : []) {
        if ((why === null) !== (out[at] === null)) yield 'A seat has just one of out and outBy.';
        if (before.state.out[at] !== null) {
          if (out[at] !== before.state.out[at] || why !== before.state.outBy?.[at]) yield 'A going out was rewritten.';
        } else if (why && !log.droppedAt.has(id) && !reasonsBorneOut(log, before, after, at)[why]) {
          yield `A seat is out by ${why}, which is not what happened.`;
        }
      }
    }
  }
}

/** Each game that has this code, oldest first. A first game is never passed over, since there is none before it. */
function gamesWith(log, code) {
  const games = groupsIn(log).filter(([{ origin }]) => origin.code === code);
  const described = games.map((states) => {
    const [{ id, origin, createdAt, storedAt: madeAt }] = states;
    const calledOff = origin.of && states.find(({ status, startedAt }) => status === 'finished' && startedAt === null);
    return { id, states, createdAt, madeAt, passedOverAt: calledOff?.storedAt ?? Infinity };
  });
  return described.sort((a, b) => a.createdAt - b.createdAt);
}

function* theRemovedStayOut(log) {
  for (const removal of requestsOf(log, 'remove').filter((request) => stands(log, request))) {
    const { match, player, removed, answeredAt } = removal;
    const [first] = log.history.get(match);
    if (player !== hostOf(first)) yield 'Someone who is not the host has removed a player.';
    // Naming someone who has already left is no removal.
    const hasCancelled = requestsOf(log, 'cancel', match).some((request) => request.player === removed);
    if (hasCancelled || log.evicted.has(removed)) continue;

    for (const game of gamesWith(log, first.origin.code).filter(({ createdAt }) => createdAt >= first.createdAt)) {
      const since = game.states.filter(({ storedAt }, at) => storedAt > answeredAt || at === game.states.length - 1);
      for (const stored of since.filter((state) => hostOf(state) === player && seatOf(state, removed) >= 0)) {
        const keepsOldSeat = game.id === match && stored.state.out[seatOf(stored, removed)] !== null;
        if (!keepsOldSeat) yield 'A removed player is in a game of the same host.';
      }
    }
    const name = removal.answer.seats[seatOf(removal.answer, removed)]?.name ?? 'removed player';
    if (name !== 'removed player') yield "A removed player's name is shown.";
  }
}

function* removedGesturesStayHidden({ views }) {
  for (const { shown } of views) {
    const { seats, last, you } = shown;
    for (const [at, { out, outBy, moved }] of seats.entries()) {
      if (outBy !== 'removal') continue;
      const isInRound = last?.round >= out && last.gestures[at] !== null;
      if (moved || isInRound || (you?.seat === at + 1 && you.gesture)) yield "A removed seat's gesture was shown.";
    }
  }
}

function* gamesFormOneChain(log) {
  for (const states of groupsIn(log).filter(([{ origin }]) => origin.of)) {
    const [next] = states;
    const last = log.history.get(next.origin.of).at(-1);
    if (last.status !== 'finished' || last.startedAt === null) yield 'A next game follows one that was not played.';
    const inherited = (game) => `${[game.origin.code, game.capacity, onlyHosts(game) && hostOf(game)]}`;
    if (inherited(next) !== inherited(last)) yield 'A next game has another code, capacity or way of hosting.';

    const earlier = gamesWith(log, next.origin.code).filter(({ createdAt }) => createdAt < next.createdAt);
    const newest = earlier.findLast(({ passedOverAt }) => passedOverAt > next.storedAt);
    if (newest?.id !== last.id) yield 'A game has two next games.';

    const hasEveryone = (game) => last.seats.every(({ id }) => seatOf(game, id) >= 0);
    const isOverdue = (game) => game.status === 'waiting' && !onlyHosts(game) && hasEveryone(game);
    if (states.some(isOverdue)) yield 'A next game waits although everyone is in.';
  }
}

function* onlyTheHostStarts(log) {
  for (const states of groupsIn(log).filter(([first]) => onlyHosts(first))) {
    const game = states.at(-1);
    const hasAsked = requestsOf(log, 'start', game.id).some(({ player }) => player === hostOf(game));
    if (game.startedAt !== null && (!hasAsked || game.seats.length < 3)) yield 'A hosted game started too soon.';
  }
}

/** A look-up or a rematch must come to a game that was the newest at some moment while it was under way. */
function* codesLeadToTheNewest(log) {
  for (const { code, at, answeredAt, answer } of log.requests.filter((one) => one.code && stands(log, one))) {
    const games = gamesWith(log, code);
    if (answer.id === undefined) {
      const mayHaveEnded = games.length === 0 || games.some(({ id }) => log.droppedAt.get(id) <= answeredAt);
      if (!mayHaveEnded) yield 'A code has ended too soon.';
      continue;
    }
    const index = games.findIndex(({ id }) => id === answer.id);
    const wasThereAllAlong = ({ madeAt, passedOverAt }) => madeAt < at && passedOverAt > answeredAt;
    if (index < 0 || games[index].passedOverAt < at || games.slice(index + 1).some(wasThereAllAlong)) {
      yield 'A code or a rematch led to a game that was not the newest.';
    }
  }
}

export const GROUP_CHECKS = [
  hurriesAreTheHosts,
  outByIsTrue,
  theRemovedStayOut,
  removedGesturesStayHidden,
  gamesFormOneChain,
  onlyTheHostStarts,
  codesLeadToTheNewest,
];
