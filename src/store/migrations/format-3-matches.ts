// Fills the tables that format 3 has for statistics and for pools, from the matches of format 2. No match is rewritten.
// Their JSON is read here and not in SQL, because PostgreSQL refuses some text that a studio's tag can hold.
import { setImmediate } from 'node:timers/promises';
import type { Sql, Value } from '../sql.ts';

const PAGE = 1000;
const PAGES_A_REPORT = 50;

interface Row {
  id: string;
  created_at: number;
  data: string;
}

interface NewRows {
  uncounted: Value[][];
  meetings: Value[][];
  pooled: Value[][];
}

export async function indexMatches(db: Sql, log: (progress: string) => void): Promise<void> {
  const read = `select id, created_at, data from matches where id > $1 order by id limit ${PAGE}`;
  const given = `from ${db.dialect.each}($1)`;
  const keyed = `select value->>0, cast(value->>1 as bigint), value->>2 ${given}`;
  const inserts: Record<keyof NewRows, string> = {
    uncounted: `insert into throwdown_uncounted_seats (player_id, created_at, match_id) ${keyed}`,
    meetings: `insert into throwdown_meetings (players, created_at, match_id) ${keyed}`,
    pooled: `insert into throwdown_pool_matches (pool, match_id) select value->>0, value->>1 ${given}`,
  };
  let rows = await db.query<Row>(read, '');
  for (let page = 0; rows.length > 0; page++) {
    if (page % PAGES_A_REPORT === 0) log(`${page * PAGE} matches indexed`);
    const made: NewRows = { uncounted: [], meetings: [], pooled: [] };
    for (const row of rows) addRowsFor(row, made);
    for (const kind of ['uncounted', 'meetings', 'pooled'] as const)
      await db.query(inserts[kind], JSON.stringify(made[kind]));
    // libsql frees a query's memory only between turns of the event loop.
    await setImmediate();
    rows = await db.query<Row>(read, rows[rows.length - 1].id);
  }
  await db.query(`delete from throwdown_past_seats
    where (player_id, created_at, match_id) in (select player_id, created_at, match_id from throwdown_uncounted_seats)`);
}

function addRowsFor({ id, created_at, data }: Row, made: NewRows): void {
  const [[, , origin], [, , first, second, isBot], , , , [result]] = JSON.parse(data);
  if (!result) {
    const pool = origin.kind === 'quick' ? JSON.parse(origin.queue)[3] : origin.pool;
    if (pool) made.pooled.push([pool, id]);
    return;
  }
  const players: string[] = second === null || isBot ? [first] : [first, second];
  const counts = result.winner !== null || result.by === 'score';
  if (!counts) for (const player of players) made.uncounted.push([player, created_at, id]);
  else if (players.length === 2) made.meetings.push([players.sort().join(' '), created_at, id]);
}
