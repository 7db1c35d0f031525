import glicko2 from 'glicko2-lite';
import type { Rating, StoredMatch, Write } from '../store/records.ts';

/** How the step from `before` to `after` changes the ratings, if it does. Each match is a rating period of its own. */
export function ratingChange(before: StoredMatch | null, after: StoredMatch): Write['rate'] {
  const { result } = after.state;
  if (!after.rated || !result || before?.state.result || !after.last || result.by === 'abandonment') return undefined;
  const score = result.winner === null ? 0.5 : Number(result.winner === 1);
  return ([first, second]) => [rated(first, second, score), rated(second, first, 1 - score)];
}

function rated(own: Rating, opponent: Rating, score: number): Rating {
  const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, [
    [opponent.rating, opponent.deviation, score],
  ]);
  return { rating, deviation: rd, volatility: vol, matches: own.matches + 1 };
}
