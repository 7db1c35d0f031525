// No match is rewritten. Their JSON is read here and not in SQL, because PostgreSQL refuses some text that a tag can hold.
import { setImmediate } from 'node:timers/promises';
import type { Sql } from '../sql.ts';

const PAGE = 1000;
const PAGES_A_REPORT = 50;
/** Rule sets with these names are never deleted, and so their matches are not listed. */
const BUILT_IN = ['classic', 'fire-water', 'lizard-spock', 'well', 'rps-7', 'rps-15', 'rps-25', 'rps-101'];

export async function toFormat4(db: Sql, log: (progress: string) => void): Promise<void> {
  log('adding tables');
  await db.query('alter table players add column kept_token text');
  await addTables(db);
  const deletable = await stampRuleSets(db);
  if (deletable.size > 0) await listMatchesByRules(db, deletable, log);
}

async function addTables(db: Sql): Promise<void> {
  const { key, narrow } = db.dialect;
  const tables = {
    throwdown_rule_stamps: `(id ${key} primary key, stamp bigint not null) ${narrow}`,
    throwdown_rule_uses: `(rules_id ${key} not null, match_id ${key} not null, primary key (rules_id, match_id)) ${narrow}`,
    throwdown_late_finishes: `(
      players ${key} not null, finished_at bigint not null, match_id ${key} not null,
      primary key (players, finished_at, match_id)) ${narrow}`,
    throwdown_grants: `(id ${key} primary key, written_in bigint not null, data text not null)`,
  };
  for (const [name, definition] of Object.entries(tables)) {
    // Restoring a dump of an older format over a database of this one leaves the table behind.
    await db.query(`drop table if exists ${name}`);
    await db.query(`create table ${name} ${definition}`);
  }
}

/** Gives the ids of the rule sets that are not built in. A rule set's content begins with its name. */
async function stampRuleSets(db: Sql): Promise<Set<string>> {
  const isNotBuiltIn = BUILT_IN.map((name) => `data not like '{"name":"${name}",%'`).join(' and ');
  await db.query(`insert into throwdown_rule_stamps (id, stamp) select id, 0 from rule_sets where ${isNotBuiltIn}`);
  return new Set((await db.query<{ id: string }>('select id from throwdown_rule_stamps')).map(({ id }) => id));
}

async function listMatchesByRules(db: Sql, deletable: Set<string>, log: (progress: string) => void): Promise<void> {
  const read = `select id, data from matches where id > $1 order by id limit ${PAGE}`;
  const insert = `insert into throwdown_rule_uses (rules_id, match_id)
    select value->>0, value->>1 from ${db.dialect.each}($1)`;
  let rows = await db.query<{ id: string; data: string }>(read, '');
  for (let page = 0; rows.length > 0; page++) {
    if (page % PAGES_A_REPORT === 0) log(`${page * PAGE} matches listed by their rules`);
    const uses = rows.map(({ id, data }) => [rulesIdIn(data), id]).filter(([rulesId]) => deletable.has(rulesId));
    if (uses.length > 0) await db.query(insert, JSON.stringify(uses));
    // libsql frees a query's memory only between turns of the event loop.
    await setImmediate();
    rows = await db.query(read, rows[rows.length - 1].id);
  }
}

function rulesIdIn(data: string): string {
  const [[, , , , , rulesId]] = JSON.parse(data);
  return rulesId;
}
