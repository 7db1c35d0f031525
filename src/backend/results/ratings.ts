// Glicko-2, with each match as a rating period of its own.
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

/** `score` is 1 for a win, and half that for a draw. */
export function afterMatch(own: Rating, opponent: Rating, score: number): Rating {
  const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, [
    [opponent.rating, opponent.deviation, score],
  ]);
  // Unbounded, these two feed each other, and over a few hundred thousand matches they carry the rating off the scale.
  const deviation = Math.min(rd, UNRATED.deviation);
  const volatility = Math.min(vol, HIGHEST_VOLATILITY);
  return { rating, deviation, volatility, matches: own.matches + 1 };
}

/** Each whole day without a match is a rating period too, in which the deviation grows. */
export function afterIdleTime(own: Rating, idleMs: number): Rating {
  const days = Math.max(0, Math.floor(idleMs / DAY_MS));
  const grown = Math.hypot(own.deviation, Math.sqrt(days) * own.volatility * SCALE);
  return { ...own, deviation: Math.min(UNRATED.deviation, grown) };
}

/** What the player is all but sure to be worth, so that one lucky match tops no leaderboard. */
export const pointsOf = ({ rating, deviation }: Rating): number => Math.round(rating - 2 * deviation);

/** What a leaderboard is sorted by, lowest first. A player who is banned or erased is on none. */
export function leaderboardPosition(rating: Rating, playerState: string | undefined): number | null {
  // Subtracting from 0 cannot give -0, as negating would.
  return playerState === 'active' ? 0 - pointsOf(rating) : null;
}
