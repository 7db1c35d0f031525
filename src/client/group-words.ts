// What has happened in a group, and the sentences for it. The page and the terminal only lay these out.
// They are written for someone who has never read the rules, and are not part of the package's exports.
import type { Match, Round } from '../protocol/types.ts';
import { seatName } from './names.ts';
import { REMOVED, VOIDED } from './words.ts';

export const isGroup = ({ pick }: Match): boolean => Boolean(pick);

export const isHost = ({ you }: Match): boolean => you?.seat === 1;

export const hostOnlyHosts = ({ seats }: Match): boolean => seats[0].outBy === 'hosting';

export const isViewerOnlyHosting = (match: Match): boolean => isHost(match) && hostOnlyHosts(match);

/** Whether it was withdrawn, or expired, before its start. */
export const wasCalledOff = ({ result, round }: Match): boolean => result !== null && round === 0;

/** Whether the others could start the group, since its host plays and has gone. */
export const mayStartWithoutHost = (match: Match): boolean =>
  match.status === 'waiting' && match.seats[0].away && !hostOnlyHosts(match);

/** Whether the viewer has dropped out or become safe, and so only watches. */
export const isViewerOut = ({ you, seats }: Match): boolean => Boolean(you && seats[you.seat - 1].out);

/** What a seat that is no longer in is called. */
export const outWord = ({ pick }: Match): string => (pick === 'loser' ? 'safe' : 'out');

/** Like every list of seats here, this has their numbers, which count from 1. */
export const allSeats = ({ seats }: Match): number[] => seats.map((_, at) => at + 1);

/** The seats that take part: all but that of a host who only hosts, or who was left behind. */
export const playingSeats = (match: Match): number[] =>
  allSeats(match).filter((seat) => !['hosting', 'absence'].includes(match.seats[seat - 1].outBy ?? ''));

/** Those who were still in at the end of a round. With no round, those who are in now. */
export const seatsIn = (match: Match, afterRound = Infinity): number[] =>
  playingSeats(match).filter((seat) => {
    const { out } = match.seats[seat - 1];
    return out === null || out > afterRound;
  });

/** Those who are still in, and have moved in the open round. */
export const seatsMoved = (match: Match): number[] => seatsIn(match).filter((seat) => match.seats[seat - 1].moved);

/** Those who went out, or became safe, in a round. */
export const seatsLeaving = (match: Match, round: number): number[] =>
  playingSeats(match).filter((seat) => match.seats[seat - 1].out === round);

/** Those who resigned or were removed while a round was open. */
export const seatsDeparting = (match: Match, round: number): number[] =>
  seatsLeaving(match, round).filter((seat) => ['resignation', 'removal'].includes(match.seats[seat - 1].outBy ?? ''));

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
  const departed = new Set(seatsDeparting(match, round));
  for (const seat of seatsIn(match, round - 1)) {
    if (departed.has(seat)) continue;
    const { out } = match.seats[seat - 1];
    const gesture = gestures[seat - 1];
    const pile = piles.get(gesture) ?? { gesture, seats: [], staysIn: out !== round };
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

export const peopleIn = (piles: Pile[]): number => piles.reduce((sum, { seats }) => sum + seats.length, 0);

/** Who stays after a round and why, in one sentence with numbers. */
export function explainRound(match: Match, round: Round): string {
  const piles = pilesIn(match, round);
  const staying = piles.filter(({ staysIn }) => staysIn);
  const [stay, leave] = [peopleIn(staying), peopleIn(piles) - peopleIn(staying)];
  const cause = causeOf(match, round, piles);
  if (leave === 0) return `${cause}, so ${stay === 2 ? 'both' : `all ${stay}`} play again.`;
  const what = staying.length > 1 ? 'those' : staying[0].gesture;
  const who = staying[0].gesture === null ? 'without one' : `with ${what}`;
  const stayers = stay === 1 ? `the one ${who} is left` : `the ${stay} ${who} stay in`;
  return `${cause}, so ${stayers} and ${leave} ${leave === 1 ? 'is' : 'are'} ${outWord(match)}.`;
}

function causeOf(match: Match, round: Round, piles: Pile[]): string {
  const played = piles.filter(({ gesture }) => gesture !== null);
  const noShows = peopleIn(piles) - peopleIn(played);
  if (noShows === 0) return causeAmong(match, round, played);
  const madeNoMove = `${noShows} made no move`;
  const isAllThatMatters = match.pick === 'loser' || played.every(({ staysIn }) => staysIn);
  return isAllThatMatters ? madeNoMove : `${causeAmong(match, round, played)}, and ${madeNoMove}`;
}

function causeAmong({ pick }: Match, { reason, nets }: Round, played: Pile[]): string {
  const staying = played.filter(({ staysIn }) => staysIn);
  if (played.length === 1) return `Everyone played ${played[0].gesture}`;
  if (staying.length === played.length) return 'Each wins as often as they lose';
  if (played.length === 2) return reason;

  const subject = staying.length > 2 ? `${staying.length} gestures` : gesturesOf(staying);
  const margin = Math.abs(nets?.[staying[0].seats[0] - 1] ?? 0);
  const [rank, doing, opposite] = pick === 'loser' ? ['worst', 'losing', 'win'] : ['best', 'winning', 'lose'];
  const [verb, doesOpposite] = staying.length === 1 ? ['does', `it ${opposite}s`] : ['do', `they ${opposite}`];
  return `Against everyone, ${subject} ${verb} ${rank}, ${doing} ${margin} more than ${doesOpposite}`;
}

/** Why the viewer takes no more part, or nothing if they are still in or have no seat. */
export function whyViewerIsOut(match: Match): string {
  if (match.removed) return REMOVED;
  const seat = match.you && match.seats[match.you.seat - 1];
  if (!seat?.out) return '';
  if (seat.outBy === 'hosting') return 'You only host.';
  if (seat.outBy === 'absence') return 'You were away, so the others started without you.';
  if (seat.outBy === 'timeout') return `You are out: you made no move in round ${seat.out}.`;
  if (seat.outBy === 'resignation') return `You are out: you resigned in round ${seat.out}.`;
  if (match.pick === 'loser') return `You became safe in round ${seat.out}.`;
  return seat.outBy ? `You are out: others did better in round ${seat.out}.` : `You went out in round ${seat.out}.`;
}

/** What is said of someone who has been banned or erased. */
export const NO_LONGER_HERE = 'no longer on this server';

/** How a finished group has ended, in one sentence: "You are the loser, by resignation." */
export function groupEnding(match: Match): string {
  const by = match.result?.by;
  if ((match.evicted && by === 'resignation') || hasEndedByRemoval(match))
    return `${endingWith(match, '')} ${resignationNote(match)}`;
  return endingWith(match, by === 'score' ? '' : `, by ${by}`);
}

/**
 * The ending for a screen that gets shown around, where "you" alone would not say who: "You are the loser, coral."
 * It leaves a resignation to `resignationNote`.
 */
export function groupHeadline(match: Match): string {
  const { you } = match;
  return endingWith(match, you && you.seat === pickedSeat(match) ? `, ${seatName(match, you.seat)}` : '');
}

export function resignationNote(match: Match): string {
  const { result, pick } = match;
  if (result?.by !== 'resignation') return '';
  if (match.evicted)
    return `${result.loser ? subjectFor(match, result.loser) : 'The last rival is'} ${NO_LONGER_HERE}.`;
  if (hasEndedByRemoval(match)) return 'The host has removed the last rival.';
  return pick === 'loser' ? 'That is by resignation.' : 'The last rival resigned.';
}

/** A removal that leaves one seat in has a resignation's result, but has put every other seat of that round out by itself. */
function hasEndedByRemoval(match: Match): boolean {
  if (match.result?.by !== 'resignation') return false;
  const reasons = seatsLeaving(match, match.round).map((seat) => match.seats[seat - 1].outBy);
  return reasons.length > 0 && reasons.every((reason) => reason === 'removal');
}

const subjectFor = (match: Match, seat: number): string =>
  seat === match.you?.seat ? 'You are' : `${seatName(match, seat)} is`;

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
