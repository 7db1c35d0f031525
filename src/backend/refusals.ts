// The refusals that several parts of the backend give.
import { Refusal } from '../protocol/codes.ts';

/** A studio's player cannot sign up, so this does not tell them to. */
export const unauthorized = (): Refusal =>
  new Refusal('unauthorized', 'The token has expired, has been signed out, or is not known to this server.');

export const banned = (): Refusal => new Refusal('banned', 'This player is banned.');

export const noSuchPlayer = (): Refusal => new Refusal('not-found', 'There is no such player.');

/** It is the same for a ban, an erasure and an unknown id, since no other player needs to know which. */
export const opponentIsGone = (): Refusal => new Refusal('not-found', 'That player can no longer play on this server.');

const NO_SUCH_MATCH = new Refusal('not-found', 'There is no such match.');

/** It is made once, because an error's stack is costly, and a command meets this whenever its match has to be read. */
export const noSuchMatch = (): Refusal => NO_SUCH_MATCH;

export const invalidRules = (faults: string[]): Refusal =>
  new Refusal('invalid-rules', `The rule set is broken. ${faults[0]}`, undefined, { faults });
