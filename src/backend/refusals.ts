// The refusals that several parts of the backend give.
import { Refusal } from '../protocol/codes.ts';

export const unauthorized = (): Refusal =>
  new Refusal('unauthorized', 'This needs the token of a known player. POST /v1/players gives one.');

export const banned = (): Refusal => new Refusal('banned', 'This player is banned.');

export const noSuchPlayer = (): Refusal => new Refusal('not-found', 'There is no such player.');

const NO_SUCH_MATCH = new Refusal('not-found', 'There is no such match.');

/** It is made once, because an error's stack is costly, and a command meets this whenever its match has to be read. */
export const noSuchMatch = (): Refusal => NO_SUCH_MATCH;
