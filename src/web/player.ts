import { Client, hasCode } from '../client/index.ts';
import { load, save } from './storage.ts';

export interface Identity {
  id: string;
  name: string;
  token: string;
}

export const client = new Client(new URL('.', location.href));

const stored = () => load<Identity>('player');

function become(player: Identity | null): void {
  session.player = player;
  client.token = player?.token;
  save('player', player);
}

export const guestName = `guest-${1000 + Math.floor(Math.random() * 9000)}`;

/** Who is playing. Nobody is signed up until they first do something that needs it. */
export const session = { player: stored(), chosenName: '' };
client.token = session.player?.token;

/** For when the server no longer knows the token. The next player keeps the name. */
export function forgetPlayer(): void {
  session.chosenName = session.player?.name ?? session.chosenName;
  // Another tab may have started the new player already.
  become(stored()?.token === client.token ? null : stored());
}

/** Runs a request that needs a player, starting a new one if there is none or the server has forgotten it. */
export async function asPlayer<T>(request: () => Promise<T>): Promise<T> {
  const signedUp = async () => {
    if (!session.player) become(stored() ?? (await client.signUp(session.chosenName.trim() || guestName)));
    return request();
  };
  return signedUp().catch((error) => {
    if (!hasCode(error, 'unauthorized')) throw error;
    forgetPlayer();
    return signedUp();
  });
}

/** Runs a request for a returning player's own data. Null for a newcomer, or one whom the server has forgotten. */
export async function ifPlayer<T>(request: () => Promise<T>): Promise<T | null> {
  if (!session.player) return null;
  return request().catch((error) => {
    if (!hasCode(error, 'unauthorized')) throw error;
    forgetPlayer();
    return null;
  });
}
