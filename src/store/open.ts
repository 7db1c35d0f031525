import { InputError } from '../core/names.ts';
import { codeOf } from './errors.ts';
import type { Log } from './sql.ts';
import { Store } from './store.ts';

/** False for anything that may be a URL or hold a password. A Windows drive letter is neither. */
export const isFilePath = (location: string): boolean =>
  location !== '' && !/:\/|password=|:.*@/i.test(location.replace(/^[a-z]:(?=[\\/])/i, ''));

/** Opens and migrates a SQLite file or a `postgres://` database. A failure is one line, and never shows a URL. */
export async function openStore(location: string, log: Log): Promise<Store> {
  const isPostgres = /^postgres(ql)?:\/\//i.test(location);
  if (!isPostgres && !isFilePath(location)) {
    throw new InputError('The database must be the path of a file or a postgres:// URL.');
  }
  try {
    if (isPostgres) return new Store(await (await import('./postgres/postgres.ts')).Postgres.open(location, log));
    return new Store(await (await import('./sqlite/sqlite.ts')).Sqlite.open(location, log));
  } catch (error) {
    const reason = ((error as Error).message || codeOf(error)).split('\n')[0];
    throw new Error(`Cannot open ${isPostgres ? 'the PostgreSQL database' : `the database ${location}`}: ${reason}.`);
  }
}
