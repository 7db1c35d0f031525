// Which of the matches that are off the screen need the player.
import { computed } from '@preact/signals';
import { isGroup, isViewerOnlyHosting } from '../../client/group-words.ts';
import { isMyTurn, type Match } from '../../client/index.ts';
import { opponentOf } from '../../client/words.ts';
import { openMatches } from './matches.ts';
import { onScreen } from './on-screen.ts';
import { route } from './route.ts';

export const soonestFirst = (a: Match, b: Match): number => Date.parse(a.deadline ?? '') - Date.parse(b.deadline ?? '');
export const newestFirst = (a: Match, b: Match): number => b.createdAt.localeCompare(a.createdAt);

const offScreen = computed(() => openMatches.value.filter(({ id }) => id !== route.value.argument));

/** The matches in which a person waits for the player's move. A bot does not mind waiting. */
export const turns = computed(() =>
  offScreen.value.filter((match) => isMyTurn(match) && opponentOf(match).kind !== 'bot').sort(soonestFirst),
);

const isBeforeRoom = computed(() => onScreen.value !== undefined && isViewerOnlyHosting(onScreen.value.match));

/** The challenges and rematches that wait for an answer. On a projector, one would bring a removed name back. */
export const offers = computed(() =>
  isBeforeRoom.value ? [] : offScreen.value.filter(({ you }) => !you).sort(newestFirst),
);

/** The player's own waits for one opponent, which may turn into a match at any moment. */
export const waits = computed(() => offScreen.value.filter(isWaitForOpponent));

function isWaitForOpponent(match: Match): boolean {
  const { you, status, origin } = match;
  return you !== null && !isGroup(match) && status === 'waiting' && ['quick', 'rematch'].includes(origin);
}

export const title = computed(() => {
  const shown = onScreen.value?.match;
  if (turns.value.length > 0 || (shown && isMyTurn(shown))) return 'Your move · Throwdown';
  const offer = openMatches.value.findLast(({ you }) => !you);
  return offer ? `A ${offer.origin} awaits you · Throwdown` : 'Throwdown';
});
