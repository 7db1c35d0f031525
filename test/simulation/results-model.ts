// The promises about what is left when matches end: records, ratings, seasons and the results feed.
import { afterMatch, UNRATED } from '../../src/backend/results/ratings.ts';

export function* resultsAgree({ history, profiles }) {
  const totals = new Map(profiles.map(({ id }) => [id, { wins: 0, losses: 0, draws: 0 }]));
  for (const states of history.values()) {
    const { status, state, seats, ownRules } = states.at(-1);
    if (status === 'playing') yield 'A match never ended.';
    if (new Set(states.flatMap(({ state }) => (state.result ? JSON.stringify(state) : []))).size > 1)
      yield 'A match ended twice.';
    for (const [at, seat] of state.result?.winner && !state.format.pick && !ownRules ? seats.entries() : []) {
      // A player who has been erased has no profile.
      if (totals.has(seat.id)) totals.get(seat.id)[state.result.winner === at + 1 ? 'wins' : 'losses']++;
    }
  }
  for (const { id, wins, losses, draws } of profiles) {
    if (`${Object.values(totals.get(id))}` !== `${[wins, losses, draws]}`)
      yield "A player's totals disagree with the matches.";
  }
}

export function* ratingsAgree({ history, profiles }) {
  const model = new Map();
  const keys = ({ origin, seats }) => seats.map(({ id }) => `${origin.pool ?? ''} ${id}`);
  const isNear = (a, b) => Math.abs(a - b) < 1e-6;
  function rate(match) {
    const before = keys(match).map((key) => model.get(key) ?? UNRATED);
    const after = before.map((own, at) =>
      afterMatch(own, before[1 - at], Number(match.state.result.winner === at + 1)),
    );
    return after.every(({ rating }, at) => isNear(rating - before[at].rating, match.ratingChanges?.[at])) && after;
  }
  const left = [...history.values()]
    .map((states) => states.find(({ status }) => status === 'finished'))
    .filter(
      (match) =>
        match?.rated && !JSON.stringify(match.origin).includes('season') && match.last && match.state.result.winner,
    );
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
      ['club', poolRatings.filter(({ pool }) => pool === 'club')],
    ]) {
      const { rating, matches } = model.get(`${pool} ${id}`) ?? UNRATED;
      if (stored.matches !== matches || !isNear(stored.rating, rating)) yield 'A rating disagrees with the matches.';
    }
  }
}

export function* finalMeansFinal({ ratedWhenFinal, unfinishedSeasons }) {
  if (ratedWhenFinal.length > 0) yield 'A match changed a leaderboard that was final.';
  if (unfinishedSeasons.length > 0) yield 'A season never became final.';
}

export function* feedIsExact({ history, feed, droppedAt, faults }) {
  const isResult = ({ status, startedAt }) => status === 'finished' && startedAt !== null;
  const results = [...history.keys()].filter((id) => isResult(history.get(id).at(-1)));
  const read = feed.lists.at(-1);
  const wasRefused = feed.lists.length > 1;
  const mayBeUnread = (id) => droppedAt.has(id) && (wasRefused || droppedAt.get(id) <= feed.beganAt);
  if (results.some((id) => !read.includes(id) && !mayBeUnread(id))) yield 'The feed has missed a result.';
  if (read.some((id, at) => !results.includes(id) || read.indexOf(id) < at)) yield 'The feed has a result too many.';
  const hasLostResults = droppedAt.size > 0 || faults.some(({ kind }) => kind === 'failover');
  if (wasRefused && !hasLostResults) yield 'A cursor was refused with nothing lost.';
}
