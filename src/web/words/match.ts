import type { Match, Profile } from '../../client/index.ts';
import { VOIDED } from '../../client/words.ts';
import { lengthOf } from '../../core/format.ts';
import { groupEnding, groupStakes } from './group.ts';

/** The indexes of the seats, with the viewer's first. A watcher sees seat 1 first. */
export const sides = ({ you }: Match): [number, number] => (you?.seat === 2 ? [1, 0] : [0, 1]);

export const termsOf = (match: Match): string => `${match.rules}, ${lengthOf(match)}${match.rated ? ', rated' : ''}`;

/** "You win" or "champion wins". */
export const winnerIs = ({ you, seats }: Match, winner: number): string =>
  winner === you?.seat ? 'You win' : `${seats[winner - 1].name} wins`;

function cancellation({ origin, cancelled, pick }: Match, invitee: string | undefined): string {
  if (cancelled === 'voided') return VOIDED;
  if (pick) return cancelled === 'expired' ? 'The group was not started in time.' : 'The group was called off.';
  if (origin === 'quick') return `The search for an opponent ${cancelled === 'expired' ? 'lapsed' : 'was stopped'}.`;
  if (cancelled === 'expired') return `The ${origin} expired before anyone took it up.`;
  if (cancelled !== 'declined') return `The ${origin} was cancelled.`;
  return invitee ? `${invitee} declined the ${origin}.` : `The ${origin} was declined.`;
}

const HOW_WON = { score: '', timeout: ' on time', resignation: ' by resignation' };

/** `invitee` is the name of the player that the viewer had offered the match to. */
export function ending(match: Match, invitee?: string): string {
  if (!match.result) return '';
  const { winner, by } = match.result;
  if (by === 'cancellation') return cancellation(match, invitee);
  if (match.pick) return groupEnding(match);
  if (by === 'abandonment') return 'The match was abandoned, so nobody wins.';
  if (winner === null) return 'The match is a draw.';
  return `${winnerIs(match, winner)} the match${HOW_WON[by]}.`;
}

/** What will happen if the clock runs out with the match as it is. */
export function stakesOf(match: Match): string {
  if (match.pick) return groupStakes(match);
  const { seats, you } = match;
  if (seats.some((seat) => seat.excused)) return 'At 0:00 the match is abandoned: nobody wins.';
  if (seats.every((seat) => !seat.moved)) return 'If nobody moves by 0:00, nobody wins.';
  if (!you) return 'At 0:00, whoever has not moved loses.';
  return seats[you.seat - 1].moved ? 'At 0:00 you win, unless they move.' : 'At 0:00 you lose, unless you move.';
}

export function standing({ rules, rank, points, rating, deviation, provisional }: Profile['ratings'][number]): string {
  const place = rank === null ? 'outside the top 10,000' : `number ${rank}`;
  const rated = `${Math.round(rating)} ± ${Math.round(deviation)}${provisional ? ', provisional' : ''}`;
  return `You are ${place} in ${rules}, with ${points} points (rated ${rated}).`;
}
