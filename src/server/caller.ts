import { type Player, unauthorized } from '../backend/backend.ts';

/** Who has sent a request. */
export interface Caller {
  address: string;
  player: Player | undefined;
  isAdmin?: true;
}

export function playerOf({ player }: Caller): Player {
  if (!player) throw unauthorized();
  return player;
}
