// A group's game that is called off leads nowhere, since the next one is made from the last that was played.
// No view names that earlier game, so a browser that came from it keeps a note.
import type { Match } from '../../client/index.ts';
import { Stored } from './storage.ts';

const MOST_KEPT = 20;

const notes = new Stored<{ id: string; earlier: string }[]>('earlier-games', []);

export const gameBefore = (id: string): string | undefined => notes.value.find((kept) => kept.id === id)?.earlier;

export function noteGameBefore(id: string, earlier: string): void {
  if (id !== earlier && !gameBefore(id)) notes.update((kept) => [...kept, { id, earlier }].slice(-MOST_KEPT));
}

/** The game from which a watcher reaches this one and all that follow, even if this one is called off. */
export const gameToWatch = ({ id, round }: Match): string => (round === 0 ? (gameBefore(id) ?? id) : id);
