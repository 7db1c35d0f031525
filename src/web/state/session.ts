// The player's connection to the server, which follows the player whichever tab has changed them.
import { computed, signal } from '@preact/signals';
import { Client, hasCode, type Session, ThrowdownError } from '../../client/index.ts';
import { tell } from './news.ts';
import { player, signUp } from './player.ts';
import { isSignUpOpen, serverUrl, visitor } from './server.ts';
import { askToKeepStorage } from './storage.ts';

/** A person is watching, so a silent network is looked for in every match, and a failed action is theirs to repeat. */
const SESSION_OPTIONS = { checkMs: 4000, resends: false };
const BAN_CHECK_MS = 5000;

export const client = new Client(serverUrl);
export const session = signal<Session | undefined>(undefined);
export const isSessionOffline = signal(false);
export const isBanned = signal(false);

function connect(): void {
  const old = session.peek();
  const opened = client.token ? client.connect(SESSION_OPTIONS) : undefined;
  opened?.subscribe(() => {
    if (opened !== session.peek()) return;
    isSessionOffline.value = !opened.online && !opened.error;
    if (hasCode(opened.error, 'banned')) isBanned.value = true;
    if (hasCode(opened.error, 'unauthorized')) forgetPlayer();
  });
  isSessionOffline.value = false;
  session.value = opened;
  old?.close();
}

computed(() => player.value?.token).subscribe((token) => {
  client.token = token;
  connect();
  isBanned.value = false;
  if (token) askToKeepStorage();
});

/** This is for when the server no longer knows the token. */
function forgetPlayer(): void {
  tell(`This server no longer knows your player.${isSignUpOpen ? ' Your next match starts a new one.' : ''}`);
  player.update((stored) => (stored?.token === client.token ? null : stored));
}

/** Reconnects if the ban has been lifted, and otherwise throws the server's refusal. */
async function checkBan(): Promise<void> {
  const { token } = client;
  await client.me().catch((error) => {
    if (hasCode(error, 'unauthorized') && client.token === token) forgetPlayer();
    throw error;
  });
  if (!isBanned.peek()) return;
  connect();
  isBanned.value = false;
}

// A banned player has no socket, so the end of the ban has to be asked for.
let banTimer: ReturnType<typeof setInterval> | undefined;
isBanned.subscribe((isOn) => {
  clearInterval(banTimer);
  if (isOn) banTimer = setInterval(() => document.hidden || checkBan().catch(() => {}), BAN_CHECK_MS);
});

/** Runs a request that needs a player, starting a new one if there is none or the server has forgotten it. */
export async function asPlayer<T>(request: (session: Session) => Promise<T>): Promise<T> {
  const attempt = async () => {
    if (isBanned.value) await checkBan();
    if (!session.value) await signUp();
    // On a silent network, a request could get through when the player had long since moved on.
    if (!session.value?.online) throw new ThrowdownError('offline', 'The server cannot be reached.');
    return request(session.value);
  };
  const { token } = client;
  return attempt().catch((error) => {
    if (hasCode(error, 'banned')) isBanned.value = true;
    if (!hasCode(error, 'unauthorized')) throw error;
    if (client.token === token) forgetPlayer();
    return attempt();
  });
}

/** Reads a returning player's own data. Gives null for a newcomer, and for one who is banned or forgotten. */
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
