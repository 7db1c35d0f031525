// Who is playing. Nobody is signed up until they first do something that needs it.
import { computed, signal } from '@preact/signals';
import { Client, type NewPlayer } from '../../client/index.ts';
import { isSignUpOpen, serverUrl } from './server.ts';
import { Stored } from './storage.ts';

export const player = new Stored<NewPlayer | null>('player', null);
export const playerId = computed(() => player.value?.id);

/** Whether this browser has no player, and cannot make one. */
export const isShutOut = computed(() => !player.value && !isSignUpOpen);

export const typedName = new Stored('name', '');

/** The name of a newcomer who types none. */
export const guestName = signal(newGuestName());

function newGuestName(unlike?: string): string {
  const name = `guest-${1000 + Math.floor(Math.random() * 9000)}`;
  return name === unlike ? newGuestName(unlike) : name;
}

// A player who has been erased must not be recognised by the name of the next one.
playerId.subscribe((id) => {
  if (id === undefined) guestName.value = newGuestName(guestName.peek());
});

export async function signUp(): Promise<void> {
  const made = await new Client(serverUrl).signUp(typedName.value.trim() || guestName.value);
  // Another tab may have been quicker.
  player.update((stored) => stored ?? made);
}

export function noteName(name: string): void {
  if (player.value && player.value.name !== name) player.value = { ...player.value, name };
  // Should the server forget this player, the next one keeps the name.
  typedName.value = name;
}
