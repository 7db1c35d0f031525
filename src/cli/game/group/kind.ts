import { isHost, isViewerOut } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import type { Kind } from '../kind.ts';
import type { OnlineOptions } from '../online-options.ts';
import { GroupNarrator } from './narrator.ts';

export const GROUP: Kind = {
  noun: 'group',
  commands: ['quit', 'resign', 'cancel', 'start'],
  narrator: (rules, listener) => new GroupNarrator(rules, listener),
  fits,
  // A player who leaves the lobby, or is removed from it, no longer has a seat.
  isOverForPlayer: ({ result, you }) => result !== null || !you,
};

function fits(match: Match, options: OnlineOptions): boolean {
  const { pick, capacity = match.capacity, as, bot, invite, firstTo, rounds } = options;
  if (pick) return isHost(match) && match.pick === pick && match.capacity === capacity;
  const asksForPair = [as, bot, invite, firstTo, rounds].some((option) => option !== undefined);
  // Someone who asks for nothing in particular is taken back to a group only if it still needs their moves.
  return !asksForPair && !isViewerOut(match);
}

/** A match of two always has both of its seats, even while one is open, so this is true only of a group. */
export const isHostAlone = ({ status, seats }: Match): boolean => status === 'waiting' && seats.length === 1;
