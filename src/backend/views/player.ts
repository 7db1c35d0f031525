import type { Identity } from '../players/player.ts';

/** A player as others see them. Anyone may take an erased player's name, so the name alone would not tell. */
export function showPlayer(id: string, { name, state }: Identity): { id: string; name: string; erased?: true } {
  return state === 'erased' ? { id, name, erased: true } : { id, name };
}
