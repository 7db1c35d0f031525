import { schema } from '../schema.ts';
import type { Log, Sql } from '../sql.ts';
import { toFormat2 } from './format-2.ts';
import { toFormat3 } from './format-3.ts';
import { toFormat4 } from './format-4.ts';

/** The data format that this release writes. */
const FORMAT = 4;

type Migration = (sql: Sql, logProgress: (progress: string) => void) => Promise<void>;

/** By the format that each leads to. A migration that has been released is never edited. */
const MIGRATIONS: Record<number, Migration> = { 2: toFormat2, 3: toFormat3, 4: toFormat4 };

export const READ_FORMAT = 'select version from throwdown_format';

export function refuseNewerFormat(version: number): void {
  if (version <= FORMAT) return;
  throw new Error(`it is from a newer release of Throwdown (format ${version}; this one reads up to ${FORMAT})`);
}

/** Makes the tables of a new database, or brings an old one to today's format. The caller wraps it in a transaction. */
export async function migrate(sql: Sql, log: Log): Promise<void> {
  await sql.query('create table if not exists throwdown_format (version integer not null primary key)');
  const [stored] = await sql.query<{ version: number }>(READ_FORMAT);
  if (stored) {
    refuseNewerFormat(stored.version);
    for (let format = stored.version + 1; format <= FORMAT; format++) {
      await MIGRATIONS[format](sql, (progress) => log('info', `migrating to data format ${format}: ${progress}`));
    }
  } else {
    for (const statement of schema(sql.dialect)) await sql.query(statement);
  }
  // This is written even when nothing has changed, which proves at start-up that the database takes writes.
  await sql.query('delete from throwdown_format');
  await sql.query('insert into throwdown_format (version) values ($1)', FORMAT);
}
