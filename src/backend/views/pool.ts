import type * as wire from '../../protocol/types.ts';
import type { PoolRow } from '../../store/rows.ts';
import { statusOf, termsOfPool } from '../settings/pool.ts';
import { showTime } from './time.ts';

export function showPool(pool: PoolRow, now: number): wire.Pool {
  const endsAt = pool.ends_at === null ? null : showTime(pool.ends_at);
  return { name: pool.name, ...termsOfPool(pool), endsAt, status: statusOf(pool, now) };
}
