import type { Log, Session } from '../driver.ts';
import { toFormat1 } from './format-1.ts';
import { toFormat2 } from './format-2.ts';
import { toFormat3 } from './format-3.ts';

/** The data format's version is the number of these that have run. Add to the end, and never edit a released one. */
const MIGRATIONS: readonly ((session: Session, report: (progress: string) => void) => Promise<void>)[] = [
  toFormat1,
  toFormat2,
  toFormat3,
];

export const READ_FORMAT = 'select version from throwdown_format';

export function checkFormat(version: number): void {
  if (version <= MIGRATIONS.length) return;
  throw new Error(
    `it is from a newer release of Throwdown (format ${version}; this one reads up to ${MIGRATIONS.length})`,
  );
}

/** Brings a database to the newest format. The caller wraps it in one transaction. */
export async function migrate(session: Session, log: Log): Promise<void> {
  await session.query('create table if not exists throwdown_format (version integer not null)');
  const [{ version } = { version: 0 }] = await session.query<{ version: number }>(READ_FORMAT);
  checkFormat(version);
  for (const [at, step] of MIGRATIONS.entries()) {
    const report = (progress: string) => version > 0 && log('info', `migrating to data format ${at + 1}: ${progress}`);
    if (at >= version) await step(session, report);
  }
  // Written even when nothing has changed, which proves at start-up that the database takes writes.
  await session.query('delete from throwdown_format');
  await session.query('insert into throwdown_format (version) values ($1)', MIGRATIONS.length);
}
