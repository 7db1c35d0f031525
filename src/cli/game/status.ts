// How an online match stands, in words.
import type { Match } from '../../client/index.ts';
import { seatName } from '../../client/names.ts';
import { opponentOf, secondsLeft } from '../../client/words.ts';

export interface Standing {
  match: Match;
  /** How long ago the server showed `match`. */
  ageMs: number;
  online: boolean;
  /** The requests that the server has not yet answered, such as "Sending rock…". */
  pending: string[];
}

export const OFFLINE = 'The server cannot be reached; trying again…';

export const opponentName = (match: Match): string => seatName(match, match.you?.seat === 2 ? 1 : 2);

export const absence = (match: Match): string =>
  `${opponentName(match)} has gone away, and has until the clock runs out to come back.`;

/** The lines at the head of the prompt. */
export function statusOf(standing: Standing): string[] {
  const { match, online, pending } = standing;
  const notice = !online ? [OFFLINE] : opponentOf(match).away ? [absence(match)] : [];
  return [headline(standing), ...pending, ...notice];
}

function headline(standing: Standing): string {
  const { match, ageMs, online } = standing;
  const { status, round, you } = match;
  if (status === 'waiting') {
    if (!you?.invite) return online ? 'Nobody has joined yet.' : 'Not in touch with the queue.';
    return inviteClock(standing);
  }
  const seconds = secondsLeft(match, ageMs);
  const played = you?.gesture ? `you played ${you.gesture}; ` : '';
  const left = `${clock(seconds)} ${played ? `for ${opponentName(match)}` : 'left'} to move`;
  return `Round ${round}: ${played}${seconds > 0 ? left : lateness(standing)}.`;
}

export function inviteClock(standing: Standing): string {
  const seconds = secondsLeft(standing.match, standing.ageMs);
  return seconds > 0 ? `The invite stands for ${clock(seconds)}.` : `Invite: ${lateness(standing)}.`;
}

/** The server puts a deadline off after an outage, so only it can say that time has run out. */
export const lateness = ({ online }: Standing): string =>
  online ? 'the clock has run out; waiting for the server to rule' : 'the clock is unknown until the server is back';

export function clock(seconds: number): string {
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, '0');
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}`;
}
