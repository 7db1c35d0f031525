// What the page and the terminal both say. It is not part of the package's exports.
import type { Match } from '../protocol/types.ts';
import type { ThrowdownError } from './http/errors.ts';

/** A bot does not mind waiting. */
export const BOT_MOVE_SECONDS = 86_400;

export const opponentOf = ({ seats, you }: Match) => seats[you?.seat === 2 ? 0 : 1];

/** By the server's clock, since this device's may be wrong. `ageMs` is how long ago the server showed the match. */
export const secondsLeft = ({ deadline, serverTime }: Match, ageMs: number): number =>
  Math.ceil((Date.parse(deadline ?? '') - Date.parse(serverTime) - ageMs) / 1000);

/** What a finished match of two did to the player's rating, or why it did nothing. */
export function ratingNews({ you, seats, rated, ownRules, origin, result, last }: Match): string {
  if (result?.by === 'cancellation') return '';
  const change = you && seats[you.seat - 1].ratingChange;
  if (change !== null) return `Your rating: ${change < 0 ? '-' : '+'}${Math.abs(Math.round(change))}.`;
  if (ownRules) return 'A match under own rules counts in no record.';
  if (seats[1].kind === 'bot') return 'A match against a bot is not rated.';
  if (origin === 'rematch') return 'A rematch is not rated.';
  if (!rated) return 'Not rated: only standard quick matches are.';
  if (result?.by === 'abandonment') return 'No rating changes when a match is abandoned.';
  // Its season had ended, or it ended under data format 1, which did not keep the change.
  return last ? '' : 'No rating changes, since no round was played.';
}

export const VOIDED = 'The match was voided by whoever runs this server, so it does not count.';

export const OWN_INVITE = 'That is your own invite. Send it to a friend.';

export const REMOVED = 'The host has removed you from this group.';

const REFUSALS: Record<string, string> = {
  removed: REMOVED,
  banned: 'You are banned from this server.',
  'sign-up-closed': 'Sign-up is closed on this server: its players come through its own game.',
  'match-full': 'That invite has already been used: its match has started.',
  withdrawn: 'That invite was cancelled.',
  voided: VOIDED,
  declined: 'That invite was declined.',
  expired: 'That invite has expired.',
};

/** A refusal as a player is told of it. */
export const refusalOf = ({ cancelled, code, message, matchId }: ThrowdownError): string =>
  matchId ? message : (REFUSALS[cancelled ?? code] ?? message);
