import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** Binds a house bot to its gesture. It uses a library because pages on plain HTTP have no `crypto.subtle`. */
export const commitment = (matchId: string, round: number, gesture: string, salt: string): string =>
  bytesToHex(sha256(utf8ToBytes(`${matchId}:${round}:${gesture}:${salt}`)));
