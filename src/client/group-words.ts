// What has happened in a group, and the sentences for it. The page and the terminal only lay these out.
// They are written for someone who has never read the rules, and are not part of the package's exports.
import type { Match, Round } from '../protocol/types.ts';
import { shownName } from './names.ts';
import { VOIDED } from './words.ts';

export const isGroup = ({ pick }: Match): boolean => Boolean(pick);

export const isHost = ({ you }: Match): boolean => you?.seat === 1;

/** Whether the viewer has dropped out or become safe, and so only watches. */
export const isViewerOut = ({ you, seats }: Match): boolean => Boolean(you && seats[you.seat - 1].out);

/** What a seat that is no longer in is called. */
export const outWord = ({ pick }: Match): string => (pick === 'loser' ? 'safe' : 'out');

/** Like every list of seats here, this has their numbers, which count from 1. */
export const allSeats = ({ seats }: Match): number[] => seats.map((_, at) => at + 1);

/** Those who were still in at the end of a round. With no round, those who are in now. */
export const seatsIn = (match: Match, afterRound = Infinity): number[] =>
  allSeats(match).filter((seat) => {
    const { out } = match.seats[seat - 1];
    return out === null || out > afterRound;
  });

/** Those who are still in, and have moved in the open round. */
export const seatsMoved = (match: Match): number[] => seatsIn(match).filter((seat) => match.seats[seat - 1].moved);

/** Those who went out, or became safe, in a round. */
export const seatsLeaving = (match: Match, round: number): number[] =>
  allSeats(match).filter((seat) => match.seats[seat - 1].out === round);

export const pickedSeat = ({ result }: Match): number | null => result?.winner ?? result?.loser ?? null;

/** Those who played the same gesture in a round. With a null gesture, those who were in it and made no move. */
export interface Pile {
  gesture: string | null;
  seats: number[];
  staysIn: boolean;
}

/** Who played what in a decided round. The best come first, and those who made no move last. */
export function pilesIn(match: Match, { round, gestures, nets }: Round): Pile[] {
  const piles = new Map<string | null, Pile>();
  for (const seat of seatsIn(match, round - 1)) {
    const gesture = gestures[seat - 1];
    const pile = piles.get(gesture) ?? { gesture, seats: [], staysIn: match.seats[seat - 1].out !== round };
    pile.seats.push(seat);
    piles.set(gesture, pile);
  }
  const rankOf = ({ seats: [first] }: Pile) => nets?.[first - 1] ?? -match.seats.length;
  return [...piles.values()].sort((a, b) => rankOf(b) - rankOf(a));
}

const hasOneLeft = (piles: Pile[]): boolean =>
  piles.flatMap(({ staysIn, seats }) => (staysIn ? seats : [])).length === 1;

/** What a round has done to one of its piles, in a word or two. */
export function fateOf(match: Match, pile: Pile, piles: Pile[]): string {
  if (!pile.staysIn) return outWord(match);
  if (hasOneLeft(piles)) return match.pick === 'loser' ? 'loses' : 'wins';
  return 'still in';
}

const LIST = new Intl.ListFormat('en-GB');

const gesturesOf = (piles: Pile[]): string => LIST.format(piles.map(({ gesture }) => gesture ?? ''));

/** Why those in a round stay or go. */
export function explainRound(match: Match, round: Round): string {
  const piles = pilesIn(match, round);
  const played = piles.filter(({ gesture }) => gesture !== null);
  const hasNoShows = played.length < piles.length;
  if (hasNoShows && match.pick === 'loser') return 'Time ran out, so whoever had moved is safe.';

  const noShows = hasNoShows ? ' Whoever resigned or made no move is out.' : '';
  const leaving = played.filter(({ staysIn }) => !staysIn);
  if (leaving.length === 0) return hasOneLeft(piles) ? noShows.trim() : explainDraw(played) + noShows;

  const cause = played.length === 2 ? round.reason : describeThoseStaying(match, played);
  const subject = leaving.length > 2 ? 'the rest' : gesturesOf(leaving);
  return `${cause}, so ${subject} ${leaving.length === 1 ? 'is' : 'are'} ${outWord(match)}.${noShows}`;
}

function explainDraw(played: Pile[]): string {
  if (played.length === 1) return `All played ${played[0].gesture}, so they play again.`;
  return 'Each beats as many people as they lose to, so they play again.';
}

function describeThoseStaying({ pick }: Match, played: Pile[]): string {
  const staying = played.filter(({ staysIn }) => staysIn);
  const subject = staying.length > 2 ? `${staying.length} gestures` : gesturesOf(staying);
  const verb = staying.length === 1 ? 'does' : 'do';
  return `Counting wins less losses against everyone, ${subject} ${verb} ${pick === 'loser' ? 'worst' : 'best'}`;
}

/** What is said of someone who has been banned or erased. */
export const NO_LONGER_HERE = 'no longer on this server';

/** How a finished group has ended, in one sentence: "You are the loser, by resignation." */
export function groupEnding(match: Match): string {
  const by = match.result?.by;
  if (match.evicted && by === 'resignation') return `${endingWith(match, '')} ${resignationNote(match)}`;
  return endingWith(match, by === 'score' ? '' : `, by ${by}`);
}

/**
 * The ending for a screen that gets shown around, where "you" alone would not say who: "You are the loser, coral."
 * It leaves a resignation to `resignationNote`.
 */
export function groupHeadline(match: Match): string {
  const { you, seats } = match;
  return endingWith(match, you && you.seat === pickedSeat(match) ? `, ${seats[you.seat - 1].name}` : '');
}

export function resignationNote(match: Match): string {
  const { result, pick } = match;
  if (result?.by !== 'resignation') return '';
  if (match.evicted)
    return `${result.loser ? subjectFor(match, result.loser) : 'The last rival is'} ${NO_LONGER_HERE}.`;
  return pick === 'loser' ? 'That is by resignation.' : 'The last rival resigned.';
}

const subjectFor = ({ you, seats }: Match, seat: number): string =>
  seat === you?.seat ? 'You are' : `${shownName(seats[seat - 1])} is`;

function endingWith(match: Match, afterPick: string): string {
  const { result, pick } = match;
  if (result?.by === 'cancellation') return cancellation(match);
  if (result?.by === 'abandonment') return 'Nobody moved in time, so nobody is picked.';
  const picked = pickedSeat(match);
  if (picked === null) return 'The rounds have run out, so nobody is picked.';
  return `${subjectFor(match, picked)} the ${pick}${afterPick}.`;
}

function cancellation(match: Match): string {
  if (match.cancelled === 'voided') return VOIDED;
  if (match.cancelled === 'expired') return 'The group was not started in time, and is cancelled.';
  if (match.evicted) return `${subjectFor(match, 1)} ${NO_LONGER_HERE}, so the group is cancelled.`;
  const isHostsDoing = match.cancelled === 'withdrawn' && !isHost(match);
  return isHostsDoing ? 'The host has withdrawn the group.' : 'The group is cancelled.';
}
