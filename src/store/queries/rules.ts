import type { StampedRow } from '../rows.ts';
import type { Sql } from '../sql.ts';
import { KEY, lookUp } from './lookup.ts';

export function ruleQueries(sql: Sql) {
  return {
    content: lookUp<{ data: string }>(sql, 'data', `rule_sets r where r.id = ${KEY}`),
    /** Gives a row if the rule set is stored, without its content, which may be megabytes. */
    exists: lookUp<{ stamp: number | null }>(
      sql,
      '(select stamp from throwdown_rule_stamps s where s.id = r.id) as stamp',
      `rule_sets r where r.id = ${KEY}`,
    ),
    /** A page of the rule sets that are not built in, each with any one match that names it. */
    deletable: (after: string, limit: number) =>
      sql.query<{ id: string; stamp: number; match_id: string | null }>(
        `select id, stamp, (select match_id from throwdown_rule_uses where rules_id = id limit 1) as match_id
        from throwdown_rule_stamps where id > $1 order by id limit $2`,
        after,
        limit,
      ),
    anyUse: (id: string) => sql.query('select match_id from throwdown_rule_uses where rules_id = $1 limit 1', id),
    catalog: () => sql.query<StampedRow>('select stamp, data from throwdown_catalog order by id'),
    everPublished: lookUp<{ name: string }>(sql, 'name', `throwdown_published_names where name = ${KEY}`),
  };
}
