// What a declared pool's row means. This file is pure.
import type { Format } from '../../core/format.ts';
import { tidy } from '../../core/names.ts';
import { Refusal } from '../../protocol/codes.ts';
import type * as wire from '../../protocol/types.ts';
import type { PoolRow } from '../../store/rows.ts';
import type { MatchRecord } from '../match/record.ts';

/** The settings that a pool fixes, as a request gives them. Any of them may be left out. */
export type PoolTerms = Pick<wire.QuickMatch, 'rules' | 'firstTo' | 'rounds' | 'moveSeconds'>;

/** A pool is closing from its end on, even before its row says so. */
export function statusOf({ status, ends_at }: PoolRow, now: number): wire.Pool['status'] {
  const hasJustEnded = status === 'open' && ends_at !== null && now >= ends_at;
  return hasJustEnded ? 'closing' : (status as wire.Pool['status']);
}

/** A pool that has not been declared is only a label, and never closes. */
export const isClosed = (pool: PoolRow | undefined, now: number): boolean =>
  pool !== undefined && statusOf(pool, now) !== 'open';

export const poolClosed = (): Refusal => new Refusal('pool-closed', "The pool's season has ended.");

export const formatIn = ({ first_to, rounds }: PoolRow): Format =>
  rounds === null ? { firstTo: first_to as number } : { rounds };

export function termsOfPool({ rules, first_to, rounds, move_seconds }: PoolRow) {
  return { rules, firstTo: first_to, rounds, moveSeconds: move_seconds };
}

export function termsOfMatch({ rules, state: { format }, moveSeconds }: MatchRecord): PoolTerms {
  return { rules, firstTo: format.firstTo, rounds: format.rounds, moveSeconds };
}

/** The first setting that is asked for, and is not as it has been set. */
export function differingTerm(asked: PoolTerms, set: PoolTerms): keyof PoolTerms | undefined {
  if (asked.rules != null && tidy(asked.rules) !== set.rules) return 'rules';
  const numbers = ['firstTo', 'rounds', 'moveSeconds'] as const;
  return numbers.find((term) => asked[term] != null && asked[term] !== set[term]);
}

/** Whether a match that waits under the pool's name can still be joined. One from before it was declared is not rated. */
export function isInQueueOf(pool: PoolRow, match: MatchRecord, now: number): boolean {
  return match.rated && !isClosed(pool, now) && !differingTerm(termsOfMatch(match), termsOfPool(pool));
}
