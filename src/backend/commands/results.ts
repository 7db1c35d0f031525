// What the end of a match does to its players' lists, totals and ratings, and to the results feed.
import type { BySeat } from '../../core/match.ts';
import { finishRow } from '../../store/queries/finishes.ts';
import type { Write } from '../../store/writes.ts';
import { hasStarted, isGroup, type MatchRecord, playersOf } from '../match/record.ts';
import { afterIdleTime, afterMatch, leaderboardPosition, type Rating, UNRATED } from '../results/ratings.ts';
import { poolOf } from '../rules/settings.ts';
import type { Facts } from './facts.ts';

interface ResultPlan {
  writes: Write[];
  ratingChanges?: BySeat<number>;
}

const SCORES = { win: 1, draw: 0.5, loss: 0 };

/** The key of a player's row among the open or the past seats. */
export function seatRow(match: MatchRecord, player: string) {
  return { player_id: player, created_at: match.createdAt, match_id: match.id };
}

export function planResult(match: MatchRecord, facts: Facts): ResultPlan {
  const kind = hasStarted(match) ? 'unnumbered' : 'no-result';
  const writes: Write[] = [{ kind: 'addFinish', row: finishRow({ kind, match: match.id, finishedAt: facts.now }) }];
  const counts = countsInRecord(match);

  for (const [at, player_id] of playersOf(match).entries()) {
    const seat = seatRow(match, player_id);
    writes.push({ kind: 'dropOpenSeat', row: seat }, { kind: 'addPastSeat', row: seat });
    if (!counts) continue;
    const outcome = outcomeOf(match, at);
    const totals = {
      wins: Number(outcome === 'win'),
      losses: Number(outcome === 'loss'),
      draws: Number(outcome === 'draw'),
    };
    writes.push({ kind: 'addToTotals', row: { player_id, ...totals } });
  }

  const hasDecidedRound = match.last !== null;
  if (!counts || !match.rated || !hasDecidedRound) return { writes };
  const ratings = planRatings(match, facts);
  return { writes: [...writes, ...ratings.writes], ratingChanges: ratings.ratingChanges };
}

/** A match that was abandoned or cancelled is no draw, and a group counts for nobody. */
function countsInRecord(match: MatchRecord): boolean {
  const { result } = match.state;
  return result !== null && !isGroup(match) && (result.winner !== null || result.by === 'score');
}

/** For the seat at this index. */
function outcomeOf({ state: { result } }: MatchRecord, at: number): keyof typeof SCORES {
  if (!result?.winner) return 'draw';
  return result.winner === at + 1 ? 'win' : 'loss';
}

function planRatings(match: MatchRecord, facts: Facts): ResultPlan {
  const { rules } = match;
  const pool = poolOf(match.origin) ?? '';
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
