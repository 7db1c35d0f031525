import type { Write } from '../../store/writes.ts';
import type { Facts } from '../ledger/commands.ts';
import { type MatchRecord, playersOf } from '../match/record.ts';
import { rated, UNRATED } from './ratings.ts';

/** What the end of a match does to its players' lists, totals and ratings. */
export function resultWrites(match: MatchRecord, facts: Facts): Write[] {
  const { winner = null, by } = match.state.result ?? {};
  const players = playersOf(match);
  const counts = winner !== null || by === 'score';
  const ratings = counts && match.rated && match.last && players.map((id) => facts.rating(id, match.rules) ?? UNRATED);

  return players.flatMap((player_id, at) => {
    const seat = { player_id, created_at: match.createdAt, match_id: match.id };
    const score = winner === null ? 0.5 : Number(winner === at + 1);
    const writes: Write[] = [
      { kind: 'dropOpenSeat', row: seat },
      { kind: 'addPastSeat', row: seat },
    ];
    if (counts) {
      const [wins, losses, draws] = [1, 0, 0.5].map((outcome) => Number(score === outcome));
      writes.push({ kind: 'addToTotals', row: { player_id, wins, losses, draws } });
    }
    if (ratings) {
      const rating = rated(ratings[at], ratings[1 - at], score);
      writes.push({ kind: 'putRating', row: { player_id, rules: match.rules, ...rating, position: -rating.rating } });
    }
    return writes;
  });
}
