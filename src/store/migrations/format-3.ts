import type { Sql } from '../sql.ts';

export async function toFormat3(db: Sql, log: (progress: string) => void): Promise<void> {
  log('adding tables');
  await addKeyToFormatTable(db);
  await addTables(db);
  await renameCleanUpColumn(db);
  await renameReportFields(db);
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
  };
  for (const [name, definition] of Object.entries(tables)) {
    // Restoring a dump of an older format over a database of this one leaves the table behind.
    await db.query(`drop table if exists ${name}`);
    await db.query(`create table ${name} ${definition}`);
  }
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
