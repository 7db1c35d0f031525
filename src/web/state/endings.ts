// Tells the player of matches and offers that have ended out of their sight, even while the page was closed.
import { whyViewerIsOut } from '../../client/group-words.ts';
import { hasCode, type Match, type Session } from '../../client/index.ts';
import { ratingNews } from '../../client/words.ts';
import { nameOfPerson, nameOfSeat } from '../words/names.ts';
import { wordsFor } from '../words/words-for.ts';
import { isSuperseded } from './crossed-challenges.ts';
import { openMatches } from './matches.ts';
import { dismiss, tell } from './news.ts';
import { onScreen } from './on-screen.ts';
import { client, session } from './session.ts';
import { Stored } from './storage.ts';

/** The ids of the player's matches against people whose end they have yet to see. */
const awaited = new Stored<string[]>('awaited', []);
/** Someone who is removed during play keeps their seat, so every visit hears of it again until the game ends. */
const seenRemovals = new Stored<string[]>('removals', []);
const MOST_REMOVALS_KEPT = 20;
const shownOffers = new Set<string>();

export function noteOfferShown(id: string): void {
  shownOffers.add(id);
}

export function noteEndSeen(id: string): void {
  if (awaited.value.includes(id)) awaited.update((ids) => ids.filter((other) => other !== id));
}

export function noteRemovalSeen(id: string): void {
  noteEndSeen(id);
  seenRemovals.update((ids) => [...new Set([...ids, id])].slice(-MOST_REMOVALS_KEPT));
}

export function forgetEndings(): void {
  awaited.value = [];
}

const isAgainstPerson = ({ you, seats }: Match) => you !== null && seats.every(({ kind }) => kind !== 'bot');
const makerOf = ({ seats: [maker] }: Match) => maker.id;

/** By its maker, the last offer that the player has been told is gone. A new one from them makes that untrue. */
const lapsedOffers = new Map<string | null, string>();

function reportOfferEnd(offer: Match): void {
  const wasShown = shownOffers.delete(offer.id);
  const isReplaced = openMatches.value.some((other) => !other.you && makerOf(other) === makerOf(offer));
  const isKnown = offer.cancelled === 'declined' || offer.id === onScreen.value?.id || isSuperseded(offer);
  if (!wasShown || isReplaced || isKnown) return;
  lapsedOffers.set(makerOf(offer), offer.id);
  tell(`The ${offer.origin} from ${nameOfPerson(offer.seats[0])} is no longer on offer.`, { subject: offer.id });
}

function reportRemoval(match: Match): void {
  const { id } = match;
  if (seenRemovals.value.includes(id)) noteEndSeen(id);
  else if (id !== onScreen.value?.id) {
    const text = `In ${nameOfSeat(match, 1)}’s group: ${whyViewerIsOut(match)}`;
    tell(text, { subject: id, isUrgent: true, onDismiss: () => noteRemovalSeen(id) });
  }
}

function reportMatchEnd(match: Match): void {
  const { id, you, round, rated, cancelled } = match;
  const hasWithdrawnIt = cancelled === 'withdrawn' && you?.seat === 1;
  if (!isAgainstPerson(match) || hasWithdrawnIt || isSuperseded(match)) {
    // Whatever was said of it while it waited is no longer true.
    dismiss(id);
    noteEndSeen(id);
    return;
  }
  if (id === onScreen.value?.id) return;
  const words = wordsFor(match);
  const wasPlayed = round > 0;
  const sentences = [
    wasPlayed && words.noticeLead(match),
    words.ending(match),
    wasPlayed && rated && ratingNews(match),
  ];
  tell(sentences.filter(Boolean).join(' '), { subject: id, onDismiss: () => noteEndSeen(id) });
}

/** A match that was open on the last visit, and is not now, has ended in between. */
async function reportMissedEnds(current: Session): Promise<void> {
  await current.ready();
  for (const id of awaited.value.filter((id) => !current.matches.has(id))) {
    try {
      const match = await client.match(id);
      if (current !== session.value) return;
      if (match.removed) reportRemoval(match);
      else if (match.result) reportMatchEnd(match);
    } catch (error) {
      if (!hasCode(error, 'not-found')) throw error;
      noteEndSeen(id);
    }
  }
}

export function reportEndings(): void {
  openMatches.subscribe((matches) => {
    const known = new Set(awaited.value);
    const added = matches.filter((match) => isAgainstPerson(match) && !known.has(match.id)).map(({ id }) => id);
    if (added.length > 0) awaited.update((ids) => [...new Set([...ids, ...added])]);
  });

  session.subscribe((current) => {
    if (!current) return;
    current.on('challenge', (offer) => dismiss(lapsedOffers.get(makerOf(offer)) ?? ''));
    current.on('start', ({ id }) => dismiss(id));
    current.on('removal', reportRemoval);
    current.on('finish', (match) => {
      if (match.removed) return reportRemoval(match);
      if (!match.you) return reportOfferEnd(match);
      reportMatchEnd(match);
    });
    // Whatever cannot be read now stays in the list for the next visit.
    reportMissedEnds(current).catch(() => {});
  });
}
