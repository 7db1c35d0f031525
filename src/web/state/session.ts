// The player's connection to the server, which follows the player whichever tab has changed them.
import { computed, signal } from '@preact/signals';
import { Client, hasCode, type Session, ThrowdownError } from '../../client/index.ts';
import { refreshAll } from './known.ts';
import { dismiss, dismissRefusals, tell } from './news.ts';
import { noteRefusedToken, player, signUp, wasSignedOut } from './player.ts';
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
  const { token } = client;
  const opened = token ? client.connect(SESSION_OPTIONS) : undefined;
  opened?.on('finish', ({ you }) => you && refreshAll());
  opened?.subscribe(() => {
    if (opened !== session.peek()) return;
    if (opened.online && isSessionOffline.peek()) refreshAll();
    isSessionOffline.value = !opened.online && !opened.error;
    if (hasCode(opened.error, 'banned')) isBanned.value = true;
    if (hasCode(opened.error, 'unauthorized')) noteRefusedToken(token);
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

const SIGNED_OUT = 'This browser has been signed out: the server no longer knows your player by its link.';

/** Every tab says so, on every visit, until the player has acknowledged it in one. */
export function reportSignOut(): void {
  const subject = 'signed out';
  const text = `${SIGNED_OUT} Open a newer private link${isSignUpOpen ? ', or play on as a new player' : ''}.`;
  wasSignedOut.subscribe((isSo) => {
    if (isSo) tell(text, { subject, isUrgent: true, onDismiss: () => (wasSignedOut.value = false) });
    else dismiss(subject);
  });
}

/** Reconnects if the ban has been lifted, and otherwise throws the server's refusal. */
async function checkBan(): Promise<void> {
  const { token } = client;
  await client.me().catch((error) => {
    if (hasCode(error, 'unauthorized')) noteRefusedToken(token);
    throw error;
  });
  if (!isBanned.peek()) return;
  connect();
  isBanned.value = false;
  dismissRefusals();
}

// A banned player has no socket, so the end of the ban has to be asked for.
let banTimer: ReturnType<typeof setInterval> | undefined;
isBanned.subscribe((isOn) => {
  clearInterval(banTimer);
  if (isOn) banTimer = setInterval(() => document.hidden || checkBan().catch(() => {}), BAN_CHECK_MS);
});

/** Runs a request that needs a player, starting a new one if there is none. */
export async function asPlayer<T>(request: (session: Session) => Promise<T>): Promise<T> {
  if (isBanned.value) await checkBan();
  if (!session.value) await signUp();
  // On a silent network, a request could get through when the player had long since moved on.
  if (!session.value?.online) throw new ThrowdownError('offline', 'The server cannot be reached.');
  const { token } = client;
  return request(session.value).catch((error) => {
    if (hasCode(error, 'banned')) isBanned.value = true;
    if (hasCode(error, 'unauthorized')) noteRefusedToken(token);
    throw error;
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

/** Reads what anyone may, as the player if the server will have them. Others at their address are then not charged. */
export const asAnyone = async <T>(request: (client: Client) => Promise<T>): Promise<T> =>
  (await ifPlayer(() => request(client))) ?? request(visitor);
