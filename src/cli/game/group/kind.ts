import { hostOnlyHosts, isHost, isViewerOnlyHosting, isViewerOut } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import type { Kind } from '../kind.ts';
import type { OnlineOptions } from '../online-options.ts';
import { GroupNarrator } from './narrator.ts';

export const GROUP: Kind = {
  noun: 'group',
  commands: ['quit', 'resign', 'cancel', 'start', 'hurry', 'people', 'remove', 'again'],
  narrator: (rules, listener) => new GroupNarrator(rules, listener),
  fits,
  // A player who leaves the lobby, or is removed from it, no longer has a seat. One who is removed later keeps it.
  isOverForPlayer: ({ result, you, removed }) => result !== null || !you || Boolean(removed),
};

function fits(match: Match, options: OnlineOptions): boolean {
  const { pick, capacity = match.capacity, hostOnly = false, as, bot, invite, firstTo, rounds } = options;
  const isAsAsked = match.pick === pick && match.capacity === capacity && hostOnlyHosts(match) === hostOnly;
  if (pick) return isHost(match) && isAsAsked;
  const asksForPair = [as, bot, invite, firstTo, rounds].some((option) => option !== undefined);
  // Someone who asks for nothing in particular is taken back to a group only if it still needs them.
  return !asksForPair && (!isViewerOut(match) || isViewerOnlyHosting(match));
}
