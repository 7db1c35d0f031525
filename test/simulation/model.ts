// The promises, checked against the log of one history. Each function gives the breaches that it finds.
import { rated, UNRATED } from '../../src/backend/results/ratings.ts';

const SILENCE_MS = 30_000;
/** Enough for a heartbeat, a retry and a sweep. */
const SLACK_MS = 2000;
const RECONNECT_MS = 3000;

const seatOf = ({ seats }, player) => seats.findIndex((seat) => seat?.id === player);
const overlapping = (faults, from, to) => faults.filter((fault) => fault.from <= to && fault.to >= from);
const isOutage = ({ kind, from, to }) => kind === 'crash' || (kind === 'cut' && to - from >= 1000);

function* acknowledgedMovesStand({ moves, history, rounds }) {
  for (const { match, player, round, gesture } of moves.filter((move) => move.acknowledged)) {
    const last = history.get(match).at(-1);
    const stored = (rounds.get(match)[round - 1]?.gestures ?? last.state.pending)[seatOf(last, player)];
    if (stored !== gesture) yield `An acknowledged ${gesture} in round ${round} is stored as ${stored}.`;
  }
  for (const [id, items] of rounds) {
    const { state, last } = history.get(id).at(-1);
    const scores = [1, 2].map((seat) => items.filter(({ winner }) => winner === seat).length);
    if (items.length !== (last?.round ?? 0) || `${scores}` !== `${state.scores}`) yield 'A round is lost or doubled.';
  }
}

function* viewsHideAndRise({ views, moves, backwards }) {
  if (backwards.length > 0) yield 'A version went down.';
  for (const { viewer, shown } of views) {
    const { you, last, ...rest } = shown;
    const isOwn = ({ match, player, round, gesture }) =>
      match === shown.id && player === viewer && round === shown.round && gesture === you.gesture;
    if (/"(rock|paper|scissors)"/.test(JSON.stringify(rest)) || (you?.gesture && !moves.some(isOwn))) {
      yield "A view showed another's gesture.";
    }
    if (last && shown.status === 'playing' && last.round >= shown.round) yield 'A view showed an open round.';
  }
}

/** Promise 1. */
function* movesInTimeCount({ history, moves, faults }) {
  for (const [id, states] of history) {
    const end = states.findIndex(({ status }) => status === 'finished');
    if (!['timeout', 'abandonment'].includes(states[end]?.state.result.by)) continue;
    const { deadline, state } = states[end - 1];
    for (const move of moves.filter(
      ({ match, round, at }) => match === id && round === state.round && at <= deadline,
    )) {
      if (!move.reached || state.pending[seatOf(states[end], move.player)] !== null) continue;
      const own = faults.filter(({ node }) => node === move.node);
      // The first moment from which its node was well for long enough.
      const well = [move.at, ...own.map(({ to }) => to + 1)]
        .filter((time) => time >= move.at && overlapping(own, time, time + SLACK_MS).length === 0)
        .reduce((a, b) => Math.min(a, b));
      const before = overlapping(own, move.at - SILENCE_MS, well);
      const died = overlapping(own, move.at, well).some(({ kind }) => kind === 'crash' || kind === 'stop');
      const since = Math.min(move.at, ...before.map(({ from }) => from));
      if (!died && well + SLACK_MS < since + SILENCE_MS) yield 'A move that came in time did not count.';
    }
  }
}

/** Promises 2 and 3. */
function* deadlinesAreFair({ history, faults }) {
  for (const states of history.values()) {
    for (const [at, after] of states.entries()) {
      const before = states[at - 1];
      if (before?.status !== 'playing' || after.state.round !== before.state.round) continue;
      const { deadline, wasPutOff } = before;
      const isTimeout = ['timeout', 'abandonment'].includes(after.state.result?.by);
      const isPutOff = after.status === 'playing' && after.deadline !== deadline;
      if (!isTimeout && !isPutOff) continue;

      // An outage lasts, as far as anyone waits for it, from when its node fell silent.
      const began = (fault) =>
        Math.min(
          ...overlapping(faults, fault.from - SLACK_MS, fault.from).map((one) =>
            one.from < fault.from ? began(one) : fault.from,
          ),
        );
      const out = faults.filter((fault) => isOutage(fault) && fault.from < deadline && deadline < fault.to);
      const near = overlapping(faults, deadline - SILENCE_MS - 2 * RECONNECT_MS, after.storedAt);
      // One slip, or one clean stop while the other node serves, is no excuse for anything.
      const isCalm = near.length === 0 || (near.length === 1 && !['cut', 'crash'].includes(near[0].kind));
      if (after.storedAt < deadline) yield 'A deadline was acted on early.';
      if (isCalm && isPutOff) yield 'A deadline was put off with no outage.';
      if (isCalm && after.storedAt > deadline + SLACK_MS + (near[0]?.kind === 'slip' ? SLACK_MS : 0))
        yield 'A deadline was late.';
      if (isTimeout && new Set(out.map(({ node }) => node)).size === 2) yield 'A match was lost while no node served.';
      if (isTimeout && !wasPutOff && out.some((fault) => deadline < began(fault) + SILENCE_MS - SLACK_MS)) {
        yield 'A match was lost in an outage.';
      }
      if (!isPutOff) continue;
      if (after.deadline < deadline || after.version <= before.version) yield 'A reset was early, or not visible.';
      if (after.span !== after.moveSeconds * 1000) yield 'A reset gave the wrong time.';
      if (wasPutOff && new Set(near.map(({ node }) => node)).size < 2)
        yield 'A deadline was put off twice while a node served.';
    }
  }
}

function* resultsAgree({ history, profiles }) {
  const totals = new Map(profiles.map(({ id }) => [id, { wins: 0, losses: 0, draws: 0 }]));
  for (const states of history.values()) {
    const { status, state, seats } = states.at(-1);
    if (status === 'playing') yield 'A match never ended.';
    if (new Set(states.flatMap(({ state }) => (state.result ? JSON.stringify(state) : []))).size > 1)
      yield 'A match ended twice.';
    for (const [at, seat] of state.result?.winner ? seats.entries() : []) {
      if (seat.kind === 'player') totals.get(seat.id)[state.result.winner === at + 1 ? 'wins' : 'losses']++;
    }
  }
  for (const { id, wins, losses, draws } of profiles) {
    if (`${Object.values(totals.get(id))}` !== `${[wins, losses, draws]}`)
      yield "A player's totals disagree with the matches.";
  }
}

function* ratingsAgree({ history, profiles }) {
  const model = new Map();
  const keys = ({ origin, seats }) => seats.map(({ id }) => `${origin.pool ?? ''} ${id}`);
  const isNear = (a, b) => Math.abs(a - b) < 1e-6;
  function rate(match) {
    const before = keys(match).map((key) => model.get(key) ?? UNRATED);
    const after = before.map((own, at) => rated(own, before[1 - at], Number(match.state.result.winner === at + 1)));
    return after.every(({ rating }, at) => isNear(rating - before[at].rating, match.ratingChanges?.[at])) && after;
  }
  const left = [...history.values()]
    .map((states) => states.find(({ status }) => status === 'finished'))
    .filter((match) => match?.rated && match.last && match.state.result.winner);
  while (left.length > 0) {
    // Those that ended in one commit may have been rated in any order.
    const next = left.findIndex((match) => match.storedAt === left[0].storedAt && rate(match));
    if (next < 0) return yield "A match's rating change follows from no earlier ratings.";
    const [match] = left.splice(next, 1);
    for (const [at, rating] of rate(match).entries()) model.set(keys(match)[at], rating);
  }
  for (const { id, ratings, poolRatings } of profiles) {
    for (const [pool, [stored = UNRATED]] of [
      ['', ratings],
      ['club', poolRatings],
    ]) {
      const { rating, matches } = model.get(`${pool} ${id}`) ?? UNRATED;
      if (stored.matches !== matches || !isNear(stored.rating, rating)) yield 'A rating disagrees with the matches.';
    }
  }
}

function* presenceIsTrue({ history, sockets, faults }) {
  for (const states of history.values()) {
    for (const [at, { absences, seats, storedAt }] of states.entries()) {
      for (const [seat, absence] of absences.entries()) {
        if (!absence?.isAway || states[at - 1].absences[seat]?.isAway) continue;
        const own = sockets.filter(({ player }) => player === seats[seat].id);
        if (!own.some(({ hasLeft, to }) => hasLeft && to <= storedAt - 5000))
          yield 'Someone is away who closed no socket.';
        const isCalm = overlapping(faults, absence.since - SLACK_MS, storedAt).length === 0;
        if (isCalm && own.some(({ from, to }) => from < storedAt - 3500 && to > storedAt))
          yield 'Someone is away with a socket open.';
      }
    }
  }
}

function* feedIsExact({ history, feed }) {
  const results = [...history.values()]
    .map((states) => states.at(-1))
    .filter(({ status, seats }) => status === 'finished' && seats[1]);
  if (`${feed.toSorted()}` !== `${results.map(({ id }) => id).sort()}`)
    yield 'The feed has missed or repeated a result.';
}

function* seatsAreRight({ history, made }) {
  const ids = new Map(made.map(({ request, id }) => [request, id]));
  if (made.some(({ request, id }) => ids.get(request) !== id)) yield 'One requestId made two matches.';
  for (const { origin, seats } of [...history.values()].flat()) {
    if (origin.for && seats[1] && seats[1].id !== origin.for) yield "Someone has taken another's seat.";
  }
}

export const breaches = (log) =>
  [
    acknowledgedMovesStand,
    viewsHideAndRise,
    movesInTimeCount,
    deadlinesAreFair,
    resultsAgree,
    ratingsAgree,
    presenceIsTrue,
    seatsAreRight,
    feedIsExact,
  ].flatMap((check) => [...check(log)]);
