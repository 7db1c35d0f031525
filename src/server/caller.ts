import type { Player } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';

/** Who has sent a request. */
export interface Caller {
  address: string;
  player: Player | undefined;
  isAdmin?: true;
}

export const noToken = (): Refusal =>
  new Refusal('unauthorized', "This needs a player's token, sent as a bearer token. POST /v1/players gives one.");

export function playerOf({ player }: Caller): Player {
  if (!player) throw noToken();
  return player;
}
