import { type Match, type Profile, ThrowdownError } from '../client/index.ts';
import { refusalOf } from '../client/words.ts';
import { lengthOf } from '../core/match.ts';

/** The viewer's seat first; a watcher sees seat 1 first. */
export const sides = ({ you }: Match): [number, number] => (you?.seat === 2 ? [1, 0] : [0, 1]);

export const termsOf = (match: Match): string => `${match.rules}, ${lengthOf(match)}${match.rated ? ', rated' : ''}`;

export const dateOf = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** "You win" or "champion wins". */
export const winnerIs = ({ you, seats }: Match, winner: number): string =>
  winner === you?.seat ? 'You win' : `${seats[winner - 1].name} wins`;

/** A match names the player that it is reserved for only while it waits, and they are named when they decline. */
const invitees = new Map<string, string>();

export function noteInvitee({ id, reservedFor }: Match): void {
  if (reservedFor) invitees.set(id, reservedFor.name);
}

function cancellation({ id, origin, cancelled, you }: Match): string {
  if (origin === 'quick') return `The search for an opponent ${cancelled === 'expired' ? 'lapsed' : 'was stopped'}.`;
  if (cancelled === 'expired') return `The ${origin} expired before anyone took it up.`;
  if (cancelled !== 'declined') return `The ${origin} was cancelled.`;
  return you && invitees.has(id) ? `${invitees.get(id)} declined the ${origin}.` : `The ${origin} was declined.`;
}

export function ending(match: Match): string {
  if (!match.result) return '';
  const { winner, by } = match.result;
  if (by === 'cancellation') return cancellation(match);
  if (by === 'abandonment') return 'The match was abandoned, so nobody wins.';
  if (winner === null) return 'The match is a draw.';
  return `${winnerIs(match, winner)} the match${by === 'score' ? '' : by === 'timeout' ? ' on time' : ' by resignation'}.`;
}

export function standing({ rules, rank, points, rating, deviation, provisional }: Profile['ratings'][number]): string {
  const place = rank === null ? 'outside the top 10,000' : `number ${rank}`;
  const rated = `${Math.round(rating)} ± ${Math.round(deviation)}${provisional ? ', provisional' : ''}`;
  return `You are ${place} in ${rules}, with ${points} points (rated ${rated}).`;
}

export function inWords(error: unknown): string {
  if (!(error instanceof ThrowdownError)) return 'Something went wrong. Reloading the page may help.';
  return error.code === 'offline' ? 'The server did not answer, so please try again.' : refusalOf(error);
}
