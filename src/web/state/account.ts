// The two ways in which a browser stops being the player that it was.
import { Client, type NewPlayer } from '../../client/index.ts';
import { forgetEndings } from './endings.ts';
import { dismissAll } from './news.ts';
import { forgetMoves } from './outbox.ts';
import { player, typedName } from './player.ts';
import { serverUrl } from './server.ts';

export async function erasePlayer(): Promise<void> {
  await new Client(serverUrl, { token: player.value?.token }).erase();
  becomePlayer(null);
}

/** Finds whose private link this is, without becoming them. */
export async function playerWithToken(token: string): Promise<NewPlayer> {
  const { id, name } = await new Client(serverUrl, { token }).me();
  return { id, name, token };
}

export function becomePlayer(next: NewPlayer | null): void {
  // What the last player left unsent must never go out under the next one's token.
  forgetMoves();
  forgetEndings();
  typedName.value = next?.name ?? '';
  player.value = next;
  dismissAll();
}
