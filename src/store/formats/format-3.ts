import type { Session } from '../driver.ts';

export async function toFormat3(session: Session, log: (progress: string) => void): Promise<void> {
  log('adding tables');
  await addKeyToFormatTable(session);
  await addSocketsTable(session);
  await renameReportFields(session);
}

/** PostgreSQL refuses to delete from a table that is published for replication, unless the table has a key. */
async function addKeyToFormatTable(session: Session): Promise<void> {
  await session.query('drop table throwdown_format');
  await session.query('create table throwdown_format (version integer not null primary key)');
}

async function addSocketsTable(session: Session): Promise<void> {
  const { key, narrow } = session.dialect;
  // Restoring a dump of an older format over a database of this one leaves the table behind.
  await session.query('drop table if exists throwdown_sockets');
  await session.query(`create table throwdown_sockets (
    node ${key} not null, player_id ${key} not null, match_id ${key} not null,
    primary key (node, player_id, match_id)) ${narrow}`);
}

async function renameReportFields(session: Session): Promise<void> {
  for (const { id, data } of await session.query<{ id: string; data: string }>(
    'select id, data from throwdown_nodes',
  )) {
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
    await session.query('update throwdown_nodes set data = $1 where id = $2', JSON.stringify(report), id);
  }
}
