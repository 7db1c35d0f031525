// What the page says about a match of two.
import { isMyTurn, type Match } from '../../client/index.ts';
import { opponentOf, ratingNews, VOIDED } from '../../client/words.ts';
import { capitalize } from '../../core/names.ts';
import { sides, winnerIs } from './match.ts';
import type { Words } from './words.ts';

export const PAIR_WORDS: Words = {
  joinButton: 'Join the match',
  rematchButton: 'Rematch',
  beforeJoining: () => 'Joining takes the seat and starts the clock.',
  beforeResigning: () => 'Resigning loses the match.',
  stakes,
  ending,
  afterEnding: (match) => (match.you ? ratingNews(match) : ''),
  noticeLead: (match) => `Against ${opponentOf(match).name}:`,
  listHeading,
  listState,
  listProgress,
};

function stakes({ seats, you }: Match): string {
  if (seats.some((seat) => seat.excused)) return 'At 0:00 the match is abandoned: nobody wins.';
  if (seats.every((seat) => !seat.moved)) return 'If nobody moves by 0:00, nobody wins.';
  if (!you) return 'At 0:00, whoever has not moved loses.';
  return seats[you.seat - 1].moved ? 'At 0:00 you win, unless they move.' : 'At 0:00 you lose, unless you move.';
}

const HOW_WON = { score: '', timeout: ' on time', resignation: ' by resignation' };

function ending(match: Match, invitee?: string): string {
  if (!match.result) return '';
  const { winner, by } = match.result;
  if (by === 'cancellation') return cancellation(match, invitee);
  if (by === 'abandonment') return 'The match was abandoned, so nobody wins.';
  if (winner === null) return 'The match is a draw.';
  return `${winnerIs(match, winner)} the match${HOW_WON[by]}.`;
}

function cancellation({ origin, cancelled }: Match, invitee: string | undefined): string {
  if (cancelled === 'voided') return VOIDED;
  if (origin === 'quick') return `The search for an opponent ${cancelled === 'expired' ? 'lapsed' : 'was stopped'}.`;
  if (cancelled === 'expired') return `The ${origin} expired before anyone took it up.`;
  if (cancelled !== 'declined') return `The ${origin} was cancelled.`;
  return invitee ? `${invitee} declined the ${origin}.` : `The ${origin} was declined.`;
}

/** The other player's name, or what kind of match it is if there is none yet. */
function listHeading(match: Match): string {
  const { you, seats, reservedFor, origin } = match;
  const name = you ? (opponentOf(match).name ?? reservedFor?.name) : seats[0].name;
  return name ?? (origin === 'quick' ? 'Quick match' : capitalize(origin));
}

function listState(match: Match): string {
  const { you, result } = match;
  if (!result) return isMyTurn(match) ? 'Your move' : 'Their move';
  if (result.winner) return result.winner === you?.seat ? 'Won' : 'Lost';
  return result.by === 'score' ? 'Drawn' : 'Abandoned';
}

function listProgress(match: Match): string {
  const scores = sides(match).map((at) => match.seats[at].score);
  return scores.join('–');
}
