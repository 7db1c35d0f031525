// What the page alone says about a group. Its rounds and its ending are worded in client/group-words.ts.
import {
  groupHeadline,
  isViewerOnlyHosting,
  isViewerOut,
  outWord,
  pickedSeat,
  playingSeats,
  resignationNote,
  seatsIn,
  seatsMoved,
  whyViewerIsOut,
} from '../../client/group-words.ts';
import { isMyTurn, type Match, type Round } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import type { Words } from './words.ts';

export const GROUP_WORDS: Words = {
  beforeResigning: ({ pick }) => (pick === 'loser' ? 'Resigning makes you the loser.' : 'Resigning puts you out.'),
  stakes,
  ending: groupHeadline,
  afterEnding,
  noticeLead: () => 'In your group:',
  listHeading: (match) => `Group of ${playingSeats(match).length}`,
  listState,
  listProgress,
};

export function aimOf({ pick }: Pick<Match, 'pick'>): string {
  const stay = pick === 'loser' ? 'worst play on, and the others are safe' : 'best play on, and the others are out';
  return `Everyone plays at once. Those who do ${stay}. The last one left is the ${pick}.`;
}

function stakes({ seats, pick }: Match): string {
  if (seats.every(({ moved }) => !moved)) return 'If nobody moves by 0:00, nobody is picked.';
  return pick === 'loser' ? 'At 0:00, whoever has moved is safe.' : 'At 0:00, whoever has not moved is out.';
}

export function headcount(match: Match): string {
  const { length } = playingSeats(match);
  if (length === 0) return 'Waiting for people';
  return length === 1 ? '1 person is here' : `${length} people are here`;
}

export function movedCount(match: Match): string {
  const { length } = seatsMoved(match);
  return `${length} of ${seatsIn(match).length} ${length === 1 ? 'has' : 'have'} moved`;
}

/** The last round, unless the game has ended in some other way. Those whom it left in are then in no longer. */
export function roundOnShow(match: Match): Round | null {
  const { result, last } = match;
  const isDecidedByIt = pickedSeat(match) !== null && result?.by !== 'resignation';
  return !result || isDecidedByIt ? last : null;
}

function afterEnding(match: Match): string {
  const ownPart = isViewerOnlyHosting(match) ? '' : whyViewerIsOut(match);
  return `${resignationNote(match)} ${ownPart}`.trim();
}

/** The last round that the player had a part in. */
function listProgress({ you, seats, round }: Match): string {
  const seat = you && seats[you.seat - 1];
  if (seat?.outBy === 'absence') return '';
  return `round ${seat?.outBy === 'hosting' ? round : (seat?.out ?? round)}`;
}

function listState(match: Match): string {
  const { you, pick, result } = match;
  if (match.removed) return 'Removed';
  if (isViewerOnlyHosting(match)) return result ? 'Hosted' : 'Hosting';
  if (you && match.seats[you.seat - 1].outBy === 'absence') return 'Missed';
  if (isViewerOut(match)) return capitalize(outWord(match));
  if (!result) return isMyTurn(match) ? 'Your move' : 'Still in';
  if (pickedSeat(match) !== you?.seat) return 'Nobody picked';
  return pick === 'winner' ? 'Won' : 'Lost';
}
