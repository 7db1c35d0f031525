// The ways in which a browser stops being the player that it was, or stops others from being that player.
import { Client, hasCode, type NewPlayer } from '../../client/index.ts';
import { PageRefusal } from '../words/problems.ts';
import { forgetEndings } from './endings.ts';
import { dismissAll } from './news.ts';
import { forgetMoves } from './outbox.ts';
import { noteRefusedToken, player, playerId, typedName, wasSignedOut } from './player.ts';
import { serverUrl } from './server.ts';

const clientWith = (token: string | undefined) => new Client(serverUrl, { token });

export async function erasePlayer(): Promise<void> {
  await clientWith(player.value?.token).erase();
  becomePlayer(null);
}

/** Finds whose private link this is, without becoming them. */
export async function playerWithToken(token: string): Promise<NewPlayer> {
  const { id, name } = await clientWith(token).me();
  return { id, name, token };
}

export function becomePlayer(next: NewPlayer | null): void {
  forgetLastPlayer();
  typedName.value = '';
  wasSignedOut.value = false;
  player.value = next;
  dismissAll();
}

/** What the last player left unsent must never go out under the next one's token. */
function forgetLastPlayer(): void {
  forgetMoves();
  forgetEndings();
}

export function forgetPlayersWhoGo(): void {
  playerId.subscribe((id) => id === undefined && forgetLastPlayer());
}

/**
 * Ends the private link, and with it every other browser's token. The new token is stored before the old one is ended,
 * so wherever this is cut off, the browser holds one that works. Calling it again then finishes the job.
 */
export async function replacePrivateLink(): Promise<void> {
  const before = player.reload();
  if (before && !before.formerToken) await storeNewToken(before.token);
  await endOtherTokens();
}

/** If this fails too, You says that the old link may still work. */
export function finishReplacingLink(): void {
  if (player.value?.formerToken) endOtherTokens().catch(() => {});
}

async function storeNewToken(formerToken: string): Promise<void> {
  const { token } = await clientWith(formerToken).createToken();
  // Another tab may have been quicker, and its token is then the one to keep.
  player.update((stored) => (stored?.token === formerToken ? { ...stored, token, formerToken } : stored));
}

async function endOtherTokens(): Promise<void> {
  const token = player.reload()?.token;
  if (!player.isSaved) {
    throw new PageRefusal('This browser cannot store the new link, and would lose your player without the old one.');
  }
  try {
    await clientWith(token).endOtherTokens();
  } catch (error) {
    if (hasCode(error, 'unauthorized')) noteRefusedToken(token);
    throw error;
  }
  player.update((stored) => (stored && stored.token === token ? { ...stored, formerToken: undefined } : stored));
}
