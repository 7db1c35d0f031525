// Ids, stamps, invite codes and hashes.
import { hash, randomFillSync, randomInt } from 'node:crypto';

const randomBytes = Buffer.alloc(4096);
let bytesUsed = randomBytes.length;

/** The bytes are drawn in bulk, because each call to the system's generator costs more than the rest of an id. */
export function randomText(bytes: number, encoding: 'hex' | 'base64url'): string {
  if (bytesUsed + bytes > randomBytes.length) {
    randomFillSync(randomBytes);
    bytesUsed = 0;
  }
  bytesUsed += bytes;
  return randomBytes.toString(encoding, bytesUsed - bytes, bytesUsed);
}

export const newPlayerId = (): string => randomText(16, 'base64url');

export const newNodeId = (): string => randomText(12, 'base64url');

const PREFIX_LENGTH = 6;
const PREFIX_MS = 250;

/**
 * A match's id has 96 random bits, after a prefix that changes four times a second. So the matches in play lie together
 * in an index, however large it is.
 */
export function newMatchId(now: number): string {
  const prefix = Math.floor(now / PREFIX_MS) % 36 ** PREFIX_LENGTH;
  return prefix.toString(36).padStart(PREFIX_LENGTH, '0') + randomText(12, 'base64url');
}

const lastCreation = { at: 0, time: 0 };

/** The time in microseconds, counted up within a millisecond so that matches keep the order in which they were made. */
export function newCreationTime(now: number): number {
  // On a clock that stands still, the count can run on past its millisecond.
  const hasClockGoneBack = now < lastCreation.at;
  lastCreation.time = hasClockGoneBack ? now * 1000 : Math.max(lastCreation.time + 1, now * 1000);
  lastCreation.at = now;
  return lastCreation.time;
}

const lastFinish = { at: 0, order: 0 };

/** Counts up from 0 within a millisecond, so that matches keep the order in which they finished. */
export function newFinishOrder(now: number): number {
  lastFinish.order = lastFinish.at === now ? lastFinish.order + 1 : 0;
  lastFinish.at = now;
  return lastFinish.order;
}

/** Whether a text could be the id of a player or a match. */
export const isId = (text: string): boolean => /^[\w-]{22}$/.test(text);

let lastStamp = randomInt(2 ** 47) * 16;

/**
 * A stamp marks one write of a row, for optimistic locking. Each process counts from a random start of its own. A count
 * of the row's writes would not do, because after a failover or a restore the same count comes round again.
 */
export const newStamp = (): number => ++lastStamp;

export const sha256 = (text: string): string => hash('sha256', text, 'base64url');

/** Without 0, O, 1, I and L, which are misread. Eight of these make about 40 bits. */
const LETTERS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

export function newInvite(): string {
  let code = '';
  while (code.length < 8) code += LETTERS[randomInt(LETTERS.length)];
  return code;
}

/** A code as someone typed it, in the form that is stored. */
export const readInvite = (typed: string): string => typed.toUpperCase().replace(/[^0-9A-Z]/g, '');
