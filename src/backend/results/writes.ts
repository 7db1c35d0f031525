import type { BySeat } from '../../core/match.ts';
import type { Write } from '../../store/writes.ts';
import type { Facts } from '../ledger/commands.ts';
import { type MatchRecord, playersOf } from '../match/record.ts';
import { rated, UNRATED } from './ratings.ts';

/** What the end of a match does to its players' lists, totals and ratings. */
export function resultOf(match: MatchRecord, facts: Facts): { rows: Write[]; ratingChanges?: BySeat<number> } {
  const { winner = null, by } = match.state.result ?? {};
  const players = playersOf(match);
  const counts = winner !== null || by === 'score';
  const scoreOf = (at: number) => (winner === null ? 0.5 : Number(winner === at + 1));
  const rows: Write[] = [];
  for (const [at, player_id] of players.entries()) {
    const seat = { player_id, created_at: match.createdAt, match_id: match.id };
    rows.push({ kind: 'dropOpenSeat', row: seat }, { kind: 'addPastSeat', row: seat });
    const [wins, losses, draws] = [1, 0, 0.5].map((outcome) => Number(scoreOf(at) === outcome));
    if (counts) rows.push({ kind: 'addToTotals', row: { player_id, wins, losses, draws } });
  }
  if (!(counts && match.rated && match.last)) return { rows };

  const before = players.map((id) => facts.rating(id, match.rules) ?? UNRATED);
  const [first, second] = players.map((player_id, at) => {
    const after = rated(before[at], before[1 - at], scoreOf(at));
    rows.push({ kind: 'putRating', row: { player_id, rules: match.rules, ...after, position: -after.rating } });
    return after.rating - before[at].rating;
  });
  return { rows, ratingChanges: [first, second] };
}
