import { InputError } from '../core/names.ts';
import { codeOf } from './driver.ts';
import { Store } from './store.ts';

/** Opens and migrates a SQLite file or a `postgres://` database. A failure is one line, and never shows a URL. */
export async function openStore(location: string): Promise<Store> {
  const isPostgres = /^postgres(ql)?:\/\//i.test(location);
  if (!isPostgres && (location === '' || /:\/|password=|:.*@/i.test(location))) {
    throw new InputError('The database must be the path of a file or a postgres:// URL.');
  }
  try {
    if (isPostgres) return new Store(await (await import('./postgres.ts')).Postgres.open(location));
    return new Store(new (await import('./sqlite.ts')).Sqlite(location));
  } catch (error) {
    const reason = ((error as Error).message || codeOf(error)).split('\n')[0];
    throw new Error(`Cannot open ${isPostgres ? 'the PostgreSQL database' : `the database ${location}`}: ${reason}.`);
  }
}
