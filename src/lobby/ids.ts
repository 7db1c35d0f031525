import { createHash, randomBytes, randomInt } from 'node:crypto';

export const newId = (): string => randomBytes(16).toString('base64url');

export const isId = (text: string): boolean => /^[\w-]{22}$/.test(text);

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('base64url');

/** Without 0, O, 1, I and L, which are misread. Eight of these make about 40 bits. */
const LETTERS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

export const newInvite = (): string => Array.from({ length: 8 }, () => LETTERS[randomInt(LETTERS.length)]).join('');

/** A code as someone typed it, in the form that is stored. */
export const readInvite = (typed: string): string => typed.toUpperCase().replace(/[^0-9A-Z]/g, '');
