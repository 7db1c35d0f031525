import { hash, randomFillSync, randomInt } from 'node:crypto';

const pool = Buffer.alloc(4096);
let used = pool.length;

/** Drawn in bulk, because each call to the system's generator costs more than the rest of an id. */
export function randomText(bytes: number, encoding: 'hex' | 'base64url'): string {
  if (used + bytes > pool.length) {
    randomFillSync(pool);
    used = 0;
  }
  used += bytes;
  return pool.toString(encoding, used - bytes, used);
}

export const newPlayerId = (): string => randomText(16, 'base64url');

let newest = 0;

/**
 * An id and a time of creation. The id has 96 random bits, after a prefix that changes four times a second, so that the
 * matches in play lie together in an index however large it is.
 */
export function newMatchIdentity(now: number): { id: string; createdAt: number } {
  newest = Math.floor(newest / 1000) === now ? newest + 1 : now * 1000;
  const prefix = (Math.floor(now / 250) % 36 ** 6).toString(36);
  return { id: prefix.padStart(6, '0') + randomText(12, 'base64url'), createdAt: newest };
}

export const isId = (text: string): boolean => /^[\w-]{22}$/.test(text);

let stamp = randomInt(2 ** 47) * 16;

/** Marks one write of a row. A count of its writes would not do: after a failover or a restore, that repeats. */
export const newStamp = (): number => ++stamp;

export const sha256 = (text: string): string => hash('sha256', text, 'base64url');

/** Without 0, O, 1, I and L, which are misread. Eight of these make about 40 bits. */
const LETTERS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

export const newInvite = (): string => Array.from({ length: 8 }, () => LETTERS[randomInt(LETTERS.length)]).join('');

/** A code as someone typed it, in the form that is stored. */
export const readInvite = (typed: string): string => typed.toUpperCase().replace(/[^0-9A-Z]/g, '');
