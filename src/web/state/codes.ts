// A view has a group's code only until the start, but the code goes on leading to the group's newest game.
import { Stored } from './storage.ts';

const MOST_KEPT = 20;

const codes = new Stored<{ id: string; code: string }[]>('codes', []);

export const codeOf = (id: string): string | undefined => codes.value.find((kept) => kept.id === id)?.code;

/** A code that was typed is kept as the server writes it, since this browser may come to show it to a room. */
export function noteCode(id: string, typed: string | null | undefined): void {
  const code = typed?.toUpperCase().replace(/[ -]/g, '');
  if (code && !codeOf(id)) codes.update((kept) => [...kept, { id, code }].slice(-MOST_KEPT));
}
