// What the page alone says about a group. Its rounds and its ending are worded in client/group-words.ts.
import { groupHeadline, isViewerOut, outWord, pickedSeat, resignationNote } from '../../client/group-words.ts';
import { isMyTurn, type Match } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import { nameOfPerson } from './names.ts';
import type { Words } from './words.ts';

export const GROUP_WORDS: Words = {
  joinButton: 'Join the group',
  rematchButton: 'Another go',
  beforeJoining: aimOf,
  beforeResigning: ({ pick }) => (pick === 'loser' ? 'Resigning makes you the loser.' : 'Resigning puts you out.'),
  stakes,
  ending: groupHeadline,
  afterEnding: resignationNote,
  rematchNote,
  noticeLead: () => 'In your group:',
  listHeading: ({ seats }) => `Group of ${seats.length}`,
  listState,
  listProgress: ({ round }) => `round ${round}`,
};

export function aimOf({ pick }: Match): string {
  const stay = pick === 'loser' ? 'worst play on, and the others are safe' : 'best play on, and the others are out';
  return `Everyone plays at once. Those who do ${stay}. The last one left is the ${pick}.`;
}

function stakes({ seats, pick }: Match): string {
  if (seats.every(({ moved }) => !moved)) return 'If nobody moves by 0:00, nobody is picked.';
  return pick === 'loser' ? 'At 0:00, whoever has moved is safe.' : 'At 0:00, whoever has not moved is out.';
}

function rematchNote({ rematch, seats }: Match): string {
  return rematch ? `${nameOfPerson(seats[rematch.offeredBy - 1])} is hosting another go.` : '';
}

function listState(match: Match): string {
  const { you, pick, result } = match;
  if (isViewerOut(match)) return capitalize(outWord(match));
  if (!result) return isMyTurn(match) ? 'Your move' : 'Still in';
  if (pickedSeat(match) !== you?.seat) return 'Nobody picked';
  return pick === 'winner' ? 'Won' : 'Lost';
}
