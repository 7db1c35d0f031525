import type { Sql } from '../sql.ts';
import { indexMatches } from './format-3-matches.ts';

export async function toFormat3(db: Sql, log: (progress: string) => void): Promise<void> {
  log('adding tables');
  await addKeyToFormatTable(db);
  await addTables(db);
  await renameCleanUpColumn(db);
  await renameReportFields(db);
  await indexMatches(db, log);
}

/** PostgreSQL refuses to delete from a table that is published for replication, unless the table has a key. */
async function addKeyToFormatTable(db: Sql): Promise<void> {
  await db.query('drop table throwdown_format');
  await db.query('create table throwdown_format (version integer not null primary key)');
}

async function addTables(db: Sql): Promise<void> {
  const { key, narrow } = db.dialect;
  const tables = {
    throwdown_sockets: `(
    node ${key} not null, player_id ${key} not null, match_id ${key} not null,
    primary key (node, player_id, match_id)) ${narrow}`,
    throwdown_catalog: `(id ${key} primary key, stamp bigint not null, data text not null)`,
    throwdown_published_names: `(name ${key} primary key) ${narrow}`,
    throwdown_uncounted_seats: `(
    player_id ${key} not null, created_at bigint not null, match_id ${key} not null,
    primary key (player_id, created_at, match_id)) ${narrow}`,
    throwdown_meetings: `(
    players ${key} not null, created_at bigint not null, match_id ${key} not null,
    primary key (players, created_at, match_id)) ${narrow}`,
    throwdown_pools: `(
    name ${key} primary key, stamp bigint not null, rules ${key} not null, first_to bigint, rounds bigint,
    move_seconds bigint not null, ends_at bigint, status text not null) ${narrow}`,
    throwdown_pool_matches: `(pool ${key} not null, match_id ${key} not null, primary key (pool, match_id)) ${narrow}`,
  };
  for (const [name, definition] of Object.entries(tables)) {
    // Restoring a dump of an older format over a database of this one leaves the table behind.
    await db.query(`drop table if exists ${name}`);
    await db.query(`create table ${name} ${definition}`);
  }
  await db.query("create index throwdown_pools_ending on throwdown_pools (ends_at) where status <> 'final'");
  await db.query("create index throwdown_pools_by_rules on throwdown_pools (rules) where status = 'open'");
}

async function renameCleanUpColumn(db: Sql): Promise<void> {
  await db.query('drop index players_to_settle');
  await db.query('alter table players rename column settle_at to clean_up_at');
  await db.query('create index players_to_clean_up on players (clean_up_at) where clean_up_at is not null');
}

async function renameReportFields(db: Sql): Promise<void> {
  for (const { id, data } of await db.query<{ id: string; data: string }>('select id, data from throwdown_nodes')) {
    const old = JSON.parse(data);
    const report = {
      id,
      address: old.address,
      beat: 0,
      startedAt: old.bornAt,
      servingSince: old.servedSince,
      upTo: old.settled,
      holds: old.held,
      outages: old.outages,
      hasStopped: old.hasLeft ?? false,
    };
    await db.query('update throwdown_nodes set data = $1 where id = $2', JSON.stringify(report), id);
  }
}
