// A group's start, rounds and end, laid out as lines.
import {
  explainRound,
  groupEnding,
  isViewerOnlyHosting,
  isViewerOut,
  NO_LONGER_HERE,
  outWord,
  type Pile,
  pilesIn,
  playingSeats,
  seatsDeparting,
  seatsIn,
  whyViewerIsOut,
} from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import { seatName } from '../../../client/names.ts';
import { capitalize } from '../../../core/names.ts';
import type { Seat } from '../../../core/seats.ts';
import { STILL_RUNNING } from '../narrator.ts';
import { clock } from '../status.ts';
import { isCrowd, MOST_NAMED, namesOf, namesOrCount } from './people.ts';

export function openingLines(match: Match): string[] {
  const noShow = match.pick === 'loser' ? 'stays in, while those who moved are safe' : 'is out';
  return [
    `The group has started: ${namesOrCount(match, playingSeats(match))}. The last one in is the ${match.pick}. Ctrl-C stops.`,
    `Each round has a clock of ${clock(match.moveSeconds)}; whoever lets it run out ${noShow}.`,
    ...ownTagLines(match),
  ];
}

/** A crowd is not listed, so someone who has a namesake in it would not otherwise learn their own tag. */
function ownTagLines(match: Match): string[] {
  const { you, seats } = match;
  if (!you || !isCrowd(playingSeats(match))) return [];
  const shown = seatName(match, you.seat);
  return shown === seats[you.seat - 1].name ? [] : [`In this group, you are ${shown}.`];
}

/** Tells of one of `seatsDeparting`, unless the viewer hears of it in some other way. */
export function departureLines(match: Match, seat: Seat): string[] {
  const { out, outBy, erased } = match.seats[seat - 1];
  if (outBy === 'removal') return isViewerOnlyHosting(match) ? [] : ['The host has removed a player.'];
  // Where a loser is sought, a resignation ends the match, and so the ending tells of it.
  if (match.pick === 'loser') return [];
  // An eviction that has ended the group is of one of those who left in its last round, but no view says which.
  const hasEviction = match.evicted && out === match.round;
  const isGone = erased || (hasEviction && seatsDeparting(match, match.round).length === 1);
  const otherwise = hasEviction ? 'has left' : 'has resigned';
  return [`${namesOf(match, [seat])} ${isGone ? `is ${NO_LONGER_HERE}` : otherwise}, and is out.`];
}

/** A decided round. Those who departed during it are left out. */
export function roundLines(match: Match, round: Round): string[] {
  const lineOf = (label: string, seats: Seat[]) =>
    seats.length > 0 ? [`${label}: ${namesOrCount(match, seats)}`] : [];
  const seatsOf = (some: Pile[]) => some.flatMap(({ seats }) => seats).sort((a, b) => a - b);
  const piles = pilesIn(match, round).sort((a, b) => a.seats[0] - b.seats[0]);
  const played = piles.filter(({ gesture }) => gesture !== null);
  // A large rule set can make a hundred piles, and then only those that stay in get a line each.
  const shown = isCrowd(played) ? played.filter(({ staysIn }) => staysIn).slice(0, MOST_NAMED) : played;
  const gone = lineOf(capitalize(outWord(match)), seatsOf(piles.filter(({ staysIn }) => !staysIn)));
  const details = [
    ...shown.flatMap(({ gesture, seats }) => lineOf(gesture as string, seats)),
    ...lineOf('Other gestures', seatsOf(played.filter((pile) => !shown.includes(pile)))),
    ...lineOf('Did not move', seatsOf(piles.filter(({ gesture }) => gesture === null))),
    [...gone, `Still in: ${namesOrCount(match, seatsIn(match, round.round))}.`].join('. '),
  ];
  return [`Round ${round.round}: ${explainRound(match, round)}`, ...details.map((line) => `  ${line}`)];
}

/** The last words, whether the group has ended or the player has stopped. */
export function closingLine(match: Match): string {
  const { you, result, status, removed } = match;
  if (removed) return whyViewerIsOut(match);
  if (!you) return 'You have left the group.';
  if (result) return groupEnding(match);
  if (isViewerOnlyHosting(match)) return 'The group carries on. Run this again to go back to hosting it.';
  if (status === 'waiting') return 'You keep your seat. Run this again to wait for the start, or to cancel.';
  return isViewerOut(match) ? 'Stopped watching. The others play on.' : STILL_RUNNING;
}
