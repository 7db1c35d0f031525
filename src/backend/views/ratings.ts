import type * as wire from '../../protocol/types.ts';
import type { LeaderRow } from '../../store/queries/ratings.ts';
import type { RatingRow } from '../../store/rows.ts';
import { accountOf } from '../players/player.ts';
import { pointsOf } from '../results/ratings.ts';

const PROVISIONAL_DEVIATION = 110;

type Figures = Omit<wire.Leader, 'id' | 'name' | 'rank'>;

function showFigures(row: RatingRow): Figures {
  const { rating, deviation, matches } = row;
  return { rating, deviation, matches, points: pointsOf(row), provisional: deviation > PROVISIONAL_DEVIATION };
}

export function showLeader(row: LeaderRow, rank: number): wire.Leader {
  return { id: row.player_id, name: row.name, ...showFigures(row), rank };
}

export function showLeaderToStudio(row: LeaderRow, rank: number): wire.AdminLeader {
  return { ...showLeader(row, rank), account: accountOf(row) };
}

export function showRating(row: RatingRow, rank: number | null): wire.Profile['ratings'][number] {
  return { rules: row.rules, ...showFigures(row), rank };
}
