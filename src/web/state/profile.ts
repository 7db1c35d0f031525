// The player as the server has them. Their other devices, and the server's owner, can change that too.
import { effect } from '@preact/signals';
import { Known } from './known.ts';
import { noteName, playerId } from './player.ts';
import { client, ifPlayer, isBanned, session } from './session.ts';

/** It is null for a newcomer, and for a player who is banned. */
export const profile = new Known(() => ifPlayer(() => client.me()));

export async function rename(name: string): Promise<void> {
  noteName(await client.rename(name));
  // A read that is under way has the old name, and a new one takes its place.
  profile.refresh();
}

export function followProfile(): void {
  // A new session comes once the client has the new player's token, and not before.
  session.subscribe(() => (profile.peek()?.id === playerId.peek() ? profile.refresh() : profile.forget()));
  isBanned.subscribe(() => profile.refresh());
  effect(() => {
    const { value: me } = profile.loaded;
    if (me) noteName(me);
  });
}
