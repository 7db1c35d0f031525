// The refusals that several parts of the backend give.
import { Refusal } from '../protocol/codes.ts';

export const unauthorized = (): Refusal =>
  new Refusal('unauthorized', 'This needs the token of a known player. POST /v1/players gives one.');

export const banned = (): Refusal => new Refusal('banned', 'This player is banned.');

export const noSuchPlayer = (): Refusal => new Refusal('not-found', 'There is no such player.');

export const noSuchMatch = (): Refusal => new Refusal('not-found', 'There is no such match.');
