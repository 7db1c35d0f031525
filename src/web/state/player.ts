// Who is playing. Nobody is signed up until they first do something that needs it.
import { computed, signal } from '@preact/signals';
import { Client, type NewPlayer } from '../../client/index.ts';
import { isSignUpOpen, serverUrl } from './server.ts';
import { Stored } from './storage.ts';

export interface StoredPlayer extends NewPlayer {
  /** The token before this one, from when a new private link is made until the server has ended the old one. */
  formerToken?: string;
}

export const player = new Stored<StoredPlayer | null>('player', null);
export const playerId = computed(() => player.value?.id);

/** Set from when the server refuses this browser's token until that has been acknowledged. */
export const wasSignedOut = new Stored('signed-out', false);

/** Whether this browser has no player, and cannot make one. */
export const isShutOut = computed(() => !player.value && !isSignUpOpen);

/** What a newcomer has typed. It is emptied once they are a player, so that no later player inherits it. */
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
  typedName.value = '';
}

export function noteName({ id, name }: { id: string; name: string }): void {
  player.update((stored) => (stored?.id === id ? { ...stored, name } : stored));
}

/** The server has refused this token. That means nothing if this browser has meanwhile stored another. */
export function noteRefusedToken(token: string | undefined): void {
  player.update((stored) => {
    if (!stored || stored.token !== token) return stored;
    const { id, name, formerToken } = stored;
    // A late request with the former token may have ended the new one, rather than the other way round.
    if (formerToken) return { id, name, token: formerToken };
    typedName.value = '';
    wasSignedOut.value = true;
    return null;
  });
}
