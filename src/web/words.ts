import type { Match } from '../client/index.ts';

/** The viewer's seat first; a watcher sees seat 1 first. */
export const sides = ({ you }: Match): [number, number] => (you?.seat === 2 ? [1, 0] : [0, 1]);

/** "You win" or "champion wins". */
export const winnerIs = ({ you, seats }: Match, winner: number): string =>
  winner === you?.seat ? 'You win' : `${seats[winner - 1].name} wins`;

export function ending(match: Match): string {
  if (!match.result) return '';
  const { winner, by } = match.result;
  if (by === 'cancellation') return 'The match was cancelled before anyone joined.';
  if (by === 'abandonment') return 'Nobody moved in time, so nobody wins.';
  if (winner === null) return 'The match is a draw.';
  return `${winnerIs(match, winner)} the match${by === 'score' ? '' : by === 'timeout' ? ' on time' : ' by resignation'}.`;
}
