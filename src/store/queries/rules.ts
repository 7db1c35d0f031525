import type { StampedRow } from '../rows.ts';
import type { Sql } from '../sql.ts';
import { KEY, lookUp } from './lookup.ts';

export function ruleQueries(sql: Sql) {
  return {
    content: lookUp<{ data: string }>(sql, 'data', `rule_sets r where r.id = ${KEY}`),
    /** Gives a row if the rule set is stored, without its content, which may be megabytes. */
    exists: lookUp<{ id: string }>(sql, 'r.id', `rule_sets r where r.id = ${KEY}`),
    catalog: () => sql.query<StampedRow>('select stamp, data from throwdown_catalog order by id'),
    everPublished: lookUp<{ name: string }>(sql, 'name', `throwdown_published_names where name = ${KEY}`),
  };
}
