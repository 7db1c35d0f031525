import type { Write } from '../../store/writes.ts';
import { newStamp } from '../ids.ts';

export type PlayerCommand = { type: 'sign-up'; player: string; name: string; tokenHash: string };

export const playerWrites = ({ player, name, tokenHash }: PlayerCommand): Write[] => [
  { kind: 'addPlayer', row: { id: player, name, stamp: newStamp() } },
  { kind: 'addToken', row: { hash: tokenHash, player_id: player } },
];
