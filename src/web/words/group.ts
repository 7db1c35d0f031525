// What the page says about a group. It is written for someone who has never read the rules.
import type { Match, Round } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';

/** Those who played the same gesture in a round. With a null gesture, those who were in it and made no move. */
export interface Pile {
  gesture: string | null;
  /** The indexes of their seats, with the viewer's first. */
  seats: number[];
  staysIn: boolean;
}

const LIST = new Intl.ListFormat('en-GB');

export const listOf = (items: string[]): string => LIST.format(items);

export const pickedSeat = ({ result }: Match): number | null => result?.winner ?? result?.loser ?? null;

export const isViewerOut = ({ you, seats }: Match): boolean => you !== null && seats[you.seat - 1].out !== null;

export const outIs = ({ pick }: Match): string => (pick === 'loser' ? 'safe' : 'out');

export function aimOf({ pick }: Match): string {
  const stay = pick === 'loser' ? 'worst play on, and the others are safe' : 'best play on, and the others are out';
  return `Everyone plays at once. Those who do ${stay}. The last one left is the ${pick}.`;
}

/** The best come first. */
export function pilesIn({ seats, you }: Match, { round, gestures, nets }: Round): Pile[] {
  const piles = new Map<string | null, Pile>();
  for (const [at, { out }] of seats.entries()) {
    if (out !== null && out < round) continue;
    const gesture = gestures[at];
    const pile = piles.get(gesture) ?? { gesture, seats: [], staysIn: out !== round };
    piles.set(gesture, pile);
    if (at + 1 === you?.seat) pile.seats.unshift(at);
    else pile.seats.push(at);
  }
  const rankOf = (pile: Pile) => nets?.[pile.seats[0]] ?? -seats.length;
  return [...piles.values()].sort((a, b) => rankOf(b) - rankOf(a));
}

const hasOneLeft = (piles: Pile[]): boolean =>
  piles.flatMap(({ staysIn, seats }) => (staysIn ? seats : [])).length === 1;

/** What a round has done to one of its piles, in a word or two. */
export function fateOf(match: Match, pile: Pile, piles: Pile[]): string {
  if (!pile.staysIn) return outIs(match);
  if (hasOneLeft(piles)) return match.pick === 'loser' ? 'loses' : 'wins';
  return 'still in';
}

/** Why those in a round stay or go. */
export function explain(match: Match, round: Round): string {
  const piles = pilesIn(match, round);
  const played = piles.filter(({ gesture }) => gesture !== null);
  const hasNoShows = played.length < piles.length;
  if (hasNoShows && match.pick === 'loser') return 'Time ran out, so whoever had moved is safe.';

  const noShows = hasNoShows ? ' Whoever resigned or made no move is out.' : '';
  if (played.every(({ staysIn }) => staysIn)) return hasOneLeft(piles) ? noShows.trim() : explainDraw(played) + noShows;

  const leaving = played.filter(({ staysIn }) => !staysIn).map(({ gesture }) => gesture ?? '');
  const subject = leaving.length > 2 ? 'the rest' : listOf(leaving);
  const consequence = `${subject} ${leaving.length === 1 ? 'is' : 'are'} ${outIs(match)}`;
  if (played.length === 2) return `${round.reason}, so ${consequence}.${noShows}`;
  return `${capitalize(describeThoseStaying(match, played))}, so ${consequence}.${noShows}`;
}

function explainDraw(played: Pile[]): string {
  if (played.length === 1) return `All played ${played[0].gesture}, so they play again.`;
  return 'Each beats as many people as they lose to, so they play again.';
}

function describeThoseStaying({ pick }: Match, played: Pile[]): string {
  const staying = played.filter(({ staysIn }) => staysIn).map(({ gesture }) => gesture ?? '');
  const subject = staying.length > 2 ? `${staying.length} gestures` : listOf(staying);
  const verb = staying.length === 1 ? 'does' : 'do';
  return `counting wins less losses against everyone, ${subject} ${verb} ${pick === 'loser' ? 'worst' : 'best'}`;
}

/** How a group that has been played has ended. */
export function groupEnding(match: Match): string {
  const picked = pickedSeat(match);
  if (picked === null)
    return match.result?.by === 'abandonment' ? 'Nobody moved, so nobody is picked.' : 'Nobody is picked.';
  const { name } = match.seats[picked - 1];
  return picked === match.you?.seat ? `You are the ${match.pick}, ${name}.` : `${name} is the ${match.pick}.`;
}

/** What will happen if the clock runs out with the group as it is. */
export function groupStakes({ seats, pick }: Match): string {
  if (seats.every(({ moved }) => !moved)) return 'If nobody moves by 0:00, nobody is picked.';
  return pick === 'loser' ? 'At 0:00, whoever has moved is safe.' : 'At 0:00, whoever has not moved is out.';
}

/** What else there is to say of a group that has ended. */
export function groupNews({ rematch, seats, result, pick }: Match): string {
  if (rematch) return `${seats[rematch.offeredBy - 1].name} is hosting another go.`;
  if (result?.by !== 'resignation') return '';
  return pick === 'loser' ? 'That is by resignation.' : 'The last rival resigned.';
}
