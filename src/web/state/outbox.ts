// A move is kept here from the tap until the server has stored it, so a reload or another screen cannot lose it.
import { hasCode, type Match } from '../../client/index.ts';
import { inWords } from '../words/problems.ts';
import { tell } from './news.ts';
import { session } from './session.ts';
import { Stored } from './storage.ts';

interface Move {
  match: string;
  round: number;
  gesture: string;
}

/** A bot answers at once, so a player may tap ahead of a slow network, until this many moves are unanswered. */
export const MOST_UNANSWERED = 5;

/** Each match's moves are in the order of their rounds. */
const moves = new Stored<Move[]>('moves', []);
const matchesBeingSent = new Set<string>();

const movesIn = (id: string) => moves.value.filter((move) => move.match === id);

/** The gestures that have been tapped for this view's round and for later ones. */
export const unsentGestures = ({ id, round }: Match): string[] =>
  movesIn(id)
    .filter((move) => move.round >= round)
    .map((move) => move.gesture);

/** Plays in the first round, from this view's on, that has no move yet. */
export function send(match: Match, gesture: string): void {
  const round = match.round + unsentGestures(match).length;
  moves.update((kept) => [...kept, { match: match.id, round, gesture }]);
}

export function forgetMoves(): void {
  moves.value = [];
}

/** A move is sent only once the one before it is answered, since that answer holds the bot's next commitment. */
async function sendInOrder(id: string): Promise<void> {
  matchesBeingSent.add(id);
  for (let [move] = movesIn(id); move; [move] = movesIn(id)) {
    const { round } = move;
    const canGoOn = await deliver(move);
    moves.update((kept) => kept.filter((other) => other.match !== id || (canGoOn && other.round !== round)));
  }
  matchesBeingSent.delete(id);
}

/** Resolves to whether the match can take a further move. */
async function deliver({ match, round, gesture }: Move): Promise<boolean> {
  const used = session.value;
  try {
    const answer = await used?.move(match, round, gesture);
    return answer?.status === 'playing';
  } catch (error) {
    const hasTokenChanged = hasCode(error, 'closed') || hasCode(error, 'unauthorized');
    // A move is forgotten when the player changes, so one that is still kept is sent with the same player's new token.
    if (hasTokenChanged && session.value !== used && movesIn(match).length > 0) return deliver(movesIn(match)[0]);
    if (!hasTokenChanged)
      tell(`Your move in round ${round}, ${gesture}, was not sent. ${inWords(error)}`, { isUrgent: true });
    return false;
  }
}

/** Starts with whatever the last visit left behind. Sending a move twice is safe, so every tab may try. */
export function keepSending(): void {
  moves.subscribe((kept) => {
    for (const { match } of kept) if (!matchesBeingSent.has(match)) sendInOrder(match);
  });
}
