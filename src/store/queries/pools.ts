import { type PoolRow, selectListOf } from '../rows.ts';
import type { Sql } from '../sql.ts';
import { KEY, lookUp } from './lookup.ts';

const POOL = selectListOf('addPool', 'p');

export function poolQueries(sql: Sql) {
  return {
    byName: lookUp<PoolRow>(sql, POOL, `throwdown_pools p where p.name = ${KEY}`),
    /** Those whose end has come, and which are not yet final. */
    endedBy: (time: number, limit: number) =>
      sql.query<PoolRow>(
        `select ${POOL} from throwdown_pools p where status <> 'final' and ends_at <= $1 order by ends_at limit $2`,
        time,
        limit,
      ),
    /** One pool that is open at this time, and is played under this rule set. */
    anyOpenWith: (rules: string, time: number) =>
      sql.query<{ name: string }>(
        `select name from throwdown_pools
        where status = 'open' and rules = $1 and (ends_at is null or ends_at > $2) limit 1`,
        rules,
        time,
      ),
    unfinishedMatches: (pool: string) =>
      sql.query<{ id: string; status: string }>(
        `select match_id as id, (select status from matches where id = match_id) as status from throwdown_pool_matches
        where pool = $1`,
        pool,
      ),
  };
}
