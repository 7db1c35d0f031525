// Who is playing, and their socket. Nobody is signed up until they first do something that needs it.
import { Client, hasCode, type NewPlayer, type Session, ThrowdownError } from '../client/index.ts';
import { dismissAll, tell } from './news.ts';
import { redraw } from './redraw.ts';
import { Kept } from './storage.ts';

export const client = new Client(new URL('.', location.href));
/** For what anyone may read, which so works whatever has become of the player's token. */
export const visitor = new Client(client.url);

export const player = new Kept<NewPlayer | null>('player', null, connect);
export const typedName = new Kept('name', '');
export const guestName = `guest-${1000 + Math.floor(Math.random() * 9000)}`;
export let session: Session | undefined;

export const isBanned = (): boolean => hasCode(session?.error, 'banned');

/** Keeps the session in step with the player, whichever tab has changed them. */
function connect(): void {
  if (client.token === player.value?.token && !isBanned()) return;
  client.token = player.value?.token;
  const [old, opened] = [session, client.token ? client.connect({ checkMs: 4000, resends: false }) : undefined];
  opened?.subscribe(() => (opened === session && hasCode(opened.error, 'unauthorized') ? forget() : redraw()));
  session = opened;
  old?.close();
}
connect();

/** For when the server no longer knows the token. */
function forget(): void {
  tell('This server no longer knows your player. Your next match starts a new one.');
  player.update((stored) => (stored?.token === client.token ? null : stored));
}

/** Runs a request that needs a player, starting a new one if there is none or the server has forgotten it. */
export async function asPlayer<T>(request: (session: Session) => Promise<T>): Promise<T> {
  const attempt = async () => {
    // A ban may have been lifted.
    connect();
    if (!session) {
      const made = await new Client(client.url).signUp(typedName.value.trim() || guestName);
      // Another tab may have been quicker.
      player.update((stored) => stored ?? made);
    }
    // On a silent network, a request could get through when the player had long since moved on.
    if (!session?.online) throw new ThrowdownError('offline', 'The server cannot be reached.');
    return request(session);
  };
  const { token } = client;
  return attempt().catch((error) => {
    if (!hasCode(error, 'unauthorized')) throw error;
    if (client.token === token) forget();
    return attempt();
  });
}

/** Reads a returning player's own data. Null for a newcomer, and for one who is banned or forgotten. */
export async function ifPlayer<T>(request: () => Promise<T>): Promise<T | null> {
  if (!player.value) return null;
  return request().catch((error) => {
    if (hasCode(error, 'unauthorized') || hasCode(error, 'banned')) return null;
    throw error;
  });
}

/** Reads what anyone may, as the player if the server will have them. */
export const asAnyone = async <T>(request: (client: Client) => Promise<T>): Promise<T> =>
  (await ifPlayer(() => request(client))) ?? request(visitor);

export function noteName(name: string): void {
  if (player.value && player.value.name !== name) player.value = { ...player.value, name };
  // Should the server forget this player, the next one keeps the name.
  typedName.value = name;
}

export async function erase(): Promise<void> {
  // On a copy, since `connect` goes by the token that `client` has.
  await new Client(client.url, client).erase();
  typedName.value = '';
  player.value = null;
  dismissAll();
}
