// A move is kept here from the tap until the server has stored it, so a reload or another screen cannot lose it.
import { hasCode, type Match } from '../client/index.ts';
import { tell } from './news.ts';
import { session } from './player.ts';
import { Kept } from './storage.ts';
import { inWords } from './words.ts';

interface Move {
  match: string;
  round: number;
  gesture: string;
}

const moves = new Kept<Move[]>('moves', [], flush);
const underWay = new Set<string>();
const turnOf = ({ match, round }: Move) => `${match} ${round}`;

/** A gesture that was tapped on the opening screen, while its match is still being made. */
export const opening = new Kept<string | null>('opening', null);

export const beingSent = ({ id, round }: Match): string | undefined =>
  moves.value.find((move) => move.match === id && move.round === round)?.gesture;

export function send({ id, round }: Match, gesture: string): void {
  moves.update((kept) => [...kept, { match: id, round, gesture }]);
}

/** Sending a move twice is safe, so every tab may try. */
function flush(): void {
  for (const move of moves.value) if (!underWay.has(turnOf(move))) deliver(move);
}

async function deliver(move: Move): Promise<void> {
  const { match, round, gesture } = move;
  underWay.add(turnOf(move));
  await session?.move(match, round, gesture).catch((error) => {
    // The player has changed, which is news enough.
    if (hasCode(error, 'closed') || hasCode(error, 'unauthorized')) return;
    tell(`Your move in round ${round}, ${gesture}, was not sent. ${inWords(error)}`);
  });
  moves.update((kept) => kept.filter((other) => turnOf(other) !== turnOf(move)));
  underWay.delete(turnOf(move));
}

/** Deals with whatever the last visit left behind. */
export function resumeSending(): void {
  flush();
  if (!opening.value) return;
  tell(`Your opening move, ${opening.value}, was not sent.`);
  opening.value = null;
}
