import type * as wire from '../../protocol/types.ts';
import type { RatingRow } from '../../store/rows.ts';
import { pointsOf } from '../results/ratings.ts';

const PROVISIONAL_DEVIATION = 110;

type Figures = Omit<wire.Leader, 'id' | 'name' | 'rank'>;

function showFigures(row: RatingRow): Figures {
  const { rating, deviation, matches } = row;
  return { rating, deviation, matches, points: pointsOf(row), provisional: deviation > PROVISIONAL_DEVIATION };
}

export function showLeader(row: RatingRow & { name: string }, rank: number): wire.Leader {
  return { id: row.player_id, name: row.name, ...showFigures(row), rank };
}

export function showRating(row: RatingRow, rank: number | null): wire.Profile['ratings'][number] {
  return { rules: row.rules, ...showFigures(row), rank };
}
