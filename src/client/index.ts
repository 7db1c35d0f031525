export type * from '../protocol/types.ts';
export type { CheckedRound } from './audit.ts';
export { Client, type Page } from './client.ts';
export { type ErrorCode, hasCode, ThrowdownError } from './errors.ts';
export { isMyTurn, type LiveMatch, type LiveOptions } from './live.ts';
