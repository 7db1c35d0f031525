// The promises, checked against the log of one history. Each function gives the breaches that it finds.

import { TABLES_FOR_MOVES } from '../../src/store/writes.ts';
import { KEEP_MS } from './faults.ts';
import { GROUP_CHECKS, isHurried, mayHaveResigned, wasToBeRemoved } from './groups-model.ts';
import { feedIsExact, finalMeansFinal, ratingsAgree, resultsAgree } from './results-model.ts';

const SILENCE_MS = 30_000;
/** Enough for a heartbeat, a retry and a sweep. */
const SLACK_MS = 2000;
const RECONNECT_MS = 3000;
const RIGHTS_MS = 5000;

const seatOf = ({ seats }, player) => seats.findIndex((seat) => seat?.id === player);
const overlapping = (faults, from, to) => faults.filter((fault) => fault.from <= to && fault.to >= from);
/** How long each kind of a node's own fault must last to be an outage. */
const OUTAGE_MS = { crash: 0, cut: 1000, pause: 3000 };
const isOutage = ({ kind, from, to }) => to - from >= OUTAGE_MS[kind];
const isGroup = ({ state }) => Boolean(state.format.pick);

/** Whether a deadline was enforced between two states. A group may go on, with a round that lacks someone who was in. */
function isTimeout(before, after) {
  if (before.status !== 'playing') return false;
  if (['timeout', 'abandonment'].includes(after.state.result?.by)) return true;
  const hasDecidedIt = isGroup(after) && after.last?.round === before.state.round;
  const isNoShow = (gesture, at) => gesture === null && before.state.out[at] === null && !after.mayHaveLeft[at];
  return hasDecidedIt && after.last.gestures.some(isNoShow);
}

/** Whether a fault can keep a node from committing. One with no node is the database's own. */
const hinders = (fault, node) => fault.node === null || fault.node === node || fault.kind === 'hung commit';

/** Each match in which somebody lost or was put out on time, as it was just before. */
function* timedOut(history) {
  for (const states of history.values()) {
    for (const [at, after] of states.entries()) {
      if (at > 0 && isTimeout(states[at - 1], after)) yield { ...states[at - 1], endedAt: after.storedAt, after };
    }
  }
}

function* acknowledgedMovesStand({ moves, history, rounds, droppedAt }) {
  for (const { match, player, round, gesture } of moves.filter((move) => move.acknowledgedAt && !move.mayBeLost)) {
    if (droppedAt.has(match)) continue;
    const last = history.get(match).at(-1);
    const stored = (rounds.get(match)[round - 1]?.gestures ?? last.state.pending)[seatOf(last, player)];
    const hasLeft =
      stored === null && last.mayHaveLeft[seatOf(last, player)] && last.state.out?.[seatOf(last, player)] === round;
    if (stored !== gesture && !hasLeft) yield `An acknowledged ${gesture} in round ${round} is stored as ${stored}.`;
  }
  for (const [id, items] of rounds) {
    const { state, last } = history.get(id).at(-1);
    const winsOf = (seat) => (state.format.pick ? 0 : items.filter(({ winner }) => winner === seat).length);
    const scores = state.scores.map((_, at) => winsOf(at + 1));
    if (items.length !== (last?.round ?? 0) || `${scores}` !== `${state.scores}`) yield 'A round is lost or doubled.';
  }
}

function* onlyThoseWhoMayAct({ answers }) {
  for (const { code, truth } of answers.filter(({ truthAge }) => truthAge > RIGHTS_MS)) {
    if (code === 'ok' && truth !== 'ok') yield `Someone acted who had been ${truth} for over 5 seconds.`;
    if (code !== 'ok' && truth === 'ok') yield `Someone was refused as ${code}, against the database's word.`;
  }
}

function* retentionSparesTheYoung({ history, droppedAt }) {
  for (const [id, at] of droppedAt) {
    const { finishedAt } = history.get(id).at(-1);
    if (finishedAt === null || at < finishedAt + KEEP_MS) yield 'Retention dropped a match too soon.';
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

/** The moves that reached a node in time for the round in which a match was lost, and are not in it. */
const uncounted = (match, moves, rightsChangedAt) =>
  moves.filter((move) => {
    const isInTime = move.match === match.id && move.round === match.state.round && move.at <= match.deadline;
    const hadRight = !move.hasLostRight && !rightsChangedAt.has(move.player);
    const at = seatOf(match, move.player);
    // A commit can hold both a move and the deadline's ruling.
    const { last, state } = match.after;
    const gestures = last?.round === move.round ? last.gestures : state.pending;
    const isMissing = gestures[at] === null && !match.state.out?.[at] && !match.mayHaveLeft[at];
    return isInTime && !move.isEarly && move.reached && !move.mayBeLost && hadRight && isMissing;
  });

/** Promise 1. */
function* movesInTimeCount({ history, moves, faults, rightsChangedAt }) {
  for (const match of timedOut(history)) {
    for (const move of uncounted(match, moves, rightsChangedAt)) {
      const own = faults.filter((fault) => hinders(fault, move.node));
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

/** Promise 2, for a node that has died or lost its link. */
function* outagesCostNoMatch({ history, faults }) {
  // An outage lasts, as far as anyone waits for it, from when its node fell silent.
  const began = (fault) =>
    Math.min(
      ...overlapping(faults, fault.from - SLACK_MS, fault.from).map((one) =>
        one.from < fault.from ? began(one) : fault.from,
      ),
    );
  for (const { deadline, wasExtended } of timedOut(history)) {
    const out = faults.filter((fault) => isOutage(fault) && fault.from < deadline && deadline < fault.to);
    if (new Set(out.map(({ node }) => node)).size === 2) yield 'A match was lost while no node served.';
    if (!wasExtended && out.some((fault) => deadline < began(fault) + SILENCE_MS - SLACK_MS)) {
      yield 'A match was lost in an outage.';
    }
  }
}

/** Promise 2, for a database that answers but cannot store moves. */
function* databaseFaultsCostNoMatch({ history, moves, faults, rightsChangedAt }) {
  for (const match of timedOut(history)) {
    const { id, deadline, endedAt } = match;
    for (const fault of faults.filter(({ from, to }) => from < deadline && deadline < to - SLACK_MS)) {
      // Only a node that is running can notice these faults.
      const others = overlapping(faults, fault.from - SILENCE_MS, endedAt).filter((other) => other !== fault);
      if (others.some(({ kind }) => ['crash', 'stop', 'cut', 'pause'].includes(kind)) && fault.kind !== 'failover')
        continue;
      const hasTried = uncounted(match, moves, rightsChangedAt).some(({ at }) => at > fault.from);
      const isUnfair = {
        'standby away': true,
        failover: true,
        'disk full': others.length === 0,
        'moves fail': hasTried,
        'hung commit': fault.rows?.includes(id),
        'row lock': (hasTried || others.length === 0) && fault.rows?.includes(id),
        'table lock': TABLES_FOR_MOVES.includes(fault.table) && fault.to - fault.from > 2 * SLACK_MS,
      };
      if (isUnfair[fault.kind]) yield `A match was lost on time to a fault: ${fault.kind}.`;
    }
  }
}

/** Promise 3, and the way in which a deadline is reset. */
function* clocksKeepRunning({ history, faults }) {
  for (const states of history.values()) {
    for (const [at, after] of states.entries()) {
      const before = states[at - 1];
      if (before?.status !== 'playing') continue;
      const { deadline, wasExtended } = before;
      const isSameRound = after.state.round === before.state.round;
      const isExtended =
        after.status === 'playing' && isSameRound && after.deadline !== deadline && !isHurried(before, after);
      if (!isTimeout(before, after) && !isExtended) continue;

      const near = overlapping(faults, deadline - SILENCE_MS - 2 * RECONNECT_MS, after.storedAt);
      // One slip, or one clean stop while the other node serves, is no excuse for anything.
      const isCalm = near.length <= 1 && near.every(({ kind }) => /slip|stop|idle/.test(kind));
      if (after.storedAt < deadline - (isExtended ? RECONNECT_MS : 0)) yield 'A deadline was acted on early.';
      if (isCalm && isExtended) yield 'A deadline was extended with no outage.';
      if (isCalm && after.storedAt > deadline + SLACK_MS + (near[0]?.kind === 'slip' ? SLACK_MS : 0))
        yield 'A deadline was late.';
      if (!isExtended) continue;
      if (after.deadline < deadline || after.version <= before.version) yield 'A reset was early, or not visible.';
      if (after.allowedMs !== after.moveSeconds * 1000) yield 'A reset gave the wrong time.';
      // Several slips in a row are the database's fault, for all that their node can tell.
      const hasNodeServed = [0, 1].some((node) => !near.some((fault) => hinders(fault, node)));
      if (wasExtended && hasNodeServed && near.filter(({ kind }) => kind === 'slip').length < 2)
        yield 'A deadline was extended twice while a node served.';
    }
  }
}

function* presenceIsTrue({ history, sockets, faults }) {
  for (const states of history.values()) {
    for (const [at, { absences, seats, storedAt }] of states.entries()) {
      for (const [seat, absence] of absences.entries()) {
        if (!absence?.isAway || states[at - 1].absences[seatOf(states[at - 1], seats[seat].id)]?.isAway) continue;
        const own = sockets.filter(({ player }) => player === seats[seat].id);
        const isCutOff = ({ node }) =>
          overlapping(faults, absence.since - SILENCE_MS, absence.since).some((fault) => hinders(fault, node));
        if (!own.some((socket) => socket.to <= storedAt - 5000 || isCutOff(socket)))
          yield 'Someone is away who lost no socket.';
        const isCalm = overlapping(faults, absence.since - SLACK_MS, storedAt).length === 0;
        if (isCalm && own.some(({ from, to }) => from < storedAt - 3500 && to > storedAt))
          yield 'Someone is away with a socket open.';
      }
    }
  }
}

function* seatsAreRight({ history, made, droppedAt }) {
  const kept = made.filter(({ id }) => !droppedAt.has(id));
  const ids = new Map(kept.map(({ request, id }) => [request, id]));
  if (kept.some(({ request, id }) => ids.get(request) !== id)) yield 'One requestId made two matches.';
  for (const { origin, seats } of [...history.values()].flat()) {
    if (origin.for && seats[1] && seats[1].id !== origin.for) yield "Someone has taken another's seat.";
  }
}

/** Whoever has ever asked to resign, lost their rights, or been named in a removal, is let off making a move. */
function withLeavers(log) {
  const marked = (states) => {
    const { id, seats } = states.at(-1);
    const mayHaveLeft = seats.map(
      (seat) => isGroup(states[0]) && (mayHaveResigned(log, id, seat.id) || wasToBeRemoved(log, id, seat.id)),
    );
    // The seats are only looked at after the start, when they no longer change.
    return states.map((match) => ({ ...match, mayHaveLeft }));
  };
  return { ...log, history: new Map([...log.history].map(([id, states]) => [id, marked(states)])) };
}

const CHECKS = [
  acknowledgedMovesStand,
  viewsHideAndRise,
  movesInTimeCount,
  outagesCostNoMatch,
  databaseFaultsCostNoMatch,
  clocksKeepRunning,
  onlyThoseWhoMayAct,
  retentionSparesTheYoung,
  resultsAgree,
  ratingsAgree,
  finalMeansFinal,
  presenceIsTrue,
  seatsAreRight,
  feedIsExact,
  ...GROUP_CHECKS,
];

export function breaches(log) {
  const marked = withLeavers(log);
  return CHECKS.flatMap((check) => [...check(marked)]);
}
