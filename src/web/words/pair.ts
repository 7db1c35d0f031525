// What the page says about a match of two.
import { NO_LONGER_HERE } from '../../client/group-words.ts';
import { isMyTurn, type Match } from '../../client/index.ts';
import { opponentOf, ratingNews, VOIDED } from '../../client/words.ts';
import { capitalize } from '../../core/names.ts';
import { playerId } from '../state/player.ts';
import { sides, winnerIs } from './match.ts';
import { nameOfOpponent, nameOfPerson, nameOfSeat } from './names.ts';
import type { Words } from './words.ts';

export const PAIR_WORDS: Words = {
  beforeResigning: () => 'Resigning loses the match.',
  stakes,
  ending,
  afterEnding: (match) => (match.you ? ratingNews(match) : ''),
  noticeLead: (match) => `Against ${nameOfOpponent(match)}:`,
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

function ending(match: Match): string {
  if (!match.result) return '';
  const { winner, by } = match.result;
  if (by === 'cancellation') return cancellation(match);
  if (by === 'abandonment') return 'The match was abandoned, so nobody wins.';
  if (winner === null) return 'The match is a draw.';
  if (!match.evicted) return `${winnerIs(match, winner)} the match${HOW_WON[by]}.`;
  const loser = winner === 1 ? 2 : 1;
  const who = loser === match.you?.seat ? 'You are' : `${nameOfSeat(match, loser)} is`;
  return `${winnerIs(match, winner)} the match. ${who} ${NO_LONGER_HERE}.`;
}

function cancellation(match: Match): string {
  const { origin, cancelled, evicted, offeredTo, seats } = match;
  if (cancelled === 'voided') return VOIDED;
  if (origin === 'quick') return `The search for an opponent ${cancelled === 'expired' ? 'lapsed' : 'was stopped'}.`;
  const offer = offeredTo ? `The ${origin} ${whoseOffer(match, offeredTo)}` : `The ${origin}`;
  if (cancelled === 'expired') return `${offer} expired before anyone took it up.`;
  const decliner = cancelled === 'declined' ? offeredTo : undefined;
  if (evicted) return `${nameOfPerson(decliner ?? seats[0])} is ${NO_LONGER_HERE}, so the ${origin} is off.`;
  if (!decliner) return `${offer} was cancelled.`;
  if (decliner.id === playerId.value) return `You declined the ${origin} ${whoseOffer(match, decliner)}.`;
  return `${nameOfPerson(decliner)} declined the ${origin}.`;
}

const whoseOffer = ({ seats: [maker] }: Match, invitee: NonNullable<Match['offeredTo']>): string =>
  invitee.id === playerId.value ? `from ${nameOfPerson(maker)}` : `to ${nameOfPerson(invitee)}`;

/** The other player's name, or what kind of match it is if there is none yet. */
function listHeading(match: Match): string {
  const { you, seats, reservedFor, offeredTo, origin } = match;
  if (match.round > 0) return nameOfOpponent(match);
  const other = you ? (reservedFor ?? offeredTo ?? opponentOf(match)) : seats[0];
  return nameOfPerson(other) || (origin === 'quick' ? 'Quick match' : capitalize(origin));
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
