import glicko2 from 'glicko2-lite';

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
  matches: number;
}

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, matches: 0 };

const HIGHEST_VOLATILITY = 0.1;

/** Each match is a rating period of its own. `score` is 1 for a win, and half that for a draw. */
export function rated(own: Rating, opponent: Rating, score: number): Rating {
  const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, [
    [opponent.rating, opponent.deviation, score],
  ]);
  // Unbounded, the two feed each other, and over a few hundred thousand matches carry the rating off the scale.
  const [deviation, volatility] = [Math.min(rd, UNRATED.deviation), Math.min(vol, HIGHEST_VOLATILITY)];
  return { rating, deviation, volatility, matches: own.matches + 1 };
}
