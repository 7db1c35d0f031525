// What the end of a match does to its players' lists, totals and ratings, and to the results feed.
import type { BySeat } from '../../core/match.ts';
import { finishRow } from '../../store/queries/finishes.ts';
import type { Write } from '../../store/writes.ts';
import { hasStarted, type MatchRecord, playersOf } from '../match/record.ts';
import { countsInRecord, historyWrites, outcomeOf, seatRow } from '../results/history.ts';
import { afterIdleTime, afterMatch, leaderboardPosition, type Rating, UNRATED } from '../results/ratings.ts';
import { poolOf } from '../settings/match.ts';
import { isClosed } from '../settings/pool.ts';
import type { Facts } from './facts.ts';

interface ResultPlan {
  writes: Write[];
  ratingChanges?: BySeat<number>;
}

const SCORES = { win: 1, draw: 0.5, loss: 0 };

export function planResult(match: MatchRecord, facts: Facts): ResultPlan {
  const kind = hasStarted(match) ? 'unnumbered' : 'no-result';
  const writes: Write[] = [{ kind: 'addFinish', row: finishRow({ kind, match: match.id, finishedAt: facts.now }) }];
  writes.push(...historyWrites(match, 'add'));
  const pool = poolOf(match.origin);
  if (pool !== null) writes.push({ kind: 'dropPoolMatch', row: { pool, match_id: match.id } });
  const counts = countsInRecord(match);

  for (const [at, player_id] of playersOf(match).entries()) {
    writes.push({ kind: 'dropOpenSeat', row: seatRow(match, player_id) });
    if (!counts) continue;
    const outcome = outcomeOf(match, at);
    const row = {
      player_id,
      wins: Number(outcome === 'win'),
      losses: Number(outcome === 'loss'),
      draws: Number(outcome === 'draw'),
    };
    writes.push({ kind: 'addToTotals', row });
  }

  const hasDecidedRound = match.last !== null;
  if (!counts || !match.rated || !hasDecidedRound) return { writes };
  if (pool !== null && isClosed(facts.pool(pool), facts.now)) return { writes };
  const ratings = planRatings(match, pool ?? '', facts);
  return { writes: [...writes, ...ratings.writes], ratingChanges: ratings.ratingChanges };
}

function planRatings(match: MatchRecord, pool: string, facts: Facts): ResultPlan {
  const { rules } = match;
  const players = playersOf(match);

  const before = players.map((player): Rating => {
    const stored = facts.rating(player, pool, rules);
    return stored ? afterIdleTime(stored, facts.now - (stored.played_at ?? facts.now)) : UNRATED;
  });
  const after = before.map((own, at) => afterMatch(own, before[1 - at], SCORES[outcomeOf(match, at)]));

  const writes = players.map((player_id, at): Write => {
    const position = leaderboardPosition(after[at], facts.player(player_id)?.state);
    return { kind: 'putRating', row: { player_id, pool, rules, ...after[at], position, played_at: facts.now } };
  });
  return { writes, ratingChanges: [after[0].rating - before[0].rating, after[1].rating - before[1].rating] };
}
