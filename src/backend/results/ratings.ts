import glicko2 from 'glicko2-lite';

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
  matches: number;
}

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, matches: 0 };

const HIGHEST_VOLATILITY = 0.1;
/** Glicko-2 works on ratings divided by this. */
const SCALE = 173.7178;
export const DAY_MS = 86_400_000;

/** Each match is a rating period of its own. `score` is 1 for a win, and half that for a draw. */
export function rated(own: Rating, opponent: Rating, score: number): Rating {
  const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, [
    [opponent.rating, opponent.deviation, score],
  ]);
  // Unbounded, the two feed each other, and over a few hundred thousand matches carry the rating off the scale.
  const [deviation, volatility] = [Math.min(rd, UNRATED.deviation), Math.min(vol, HIGHEST_VOLATILITY)];
  return { rating, deviation, volatility, matches: own.matches + 1 };
}

/** Each whole day without a match is a rating period too, in which the deviation grows. */
export function rusted(own: Rating, idleMs: number): Rating {
  const days = Math.max(0, Math.floor(idleMs / DAY_MS));
  return {
    ...own,
    deviation: Math.min(UNRATED.deviation, Math.hypot(own.deviation, Math.sqrt(days) * own.volatility * SCALE)),
  };
}

/** What the player is all but sure to be worth, so that one lucky match tops no leaderboard. */
export const pointsOf = ({ rating, deviation }: Rating): number => Math.round(rating - 2 * deviation);

/** Where a rating sorts on its leaderboard: nowhere, for a player who may not play. */
export const positionOf = (rating: Rating, { state }: { state: string }): number | null =>
  state === 'active' ? 0 - pointsOf(rating) : null;
