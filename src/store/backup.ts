import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../core/names.ts';
import { connect } from './sqlite.ts';

/** Copies a SQLite database as it stands at one instant, while a server may be writing to it. */
export function backup(db: string, file: string): void {
  if (db.includes('://')) throw new InputError('rps backup copies a SQLite file. For PostgreSQL, use pg_dump.');
  if (!existsSync(db)) throw new InputError(`There is no database at ${db}.`);
  if (existsSync(file)) throw new InputError(`${file} already exists; a backup never overwrites a file.`);
  // The copy gets its name only once it is whole and on the disk.
  const partial = resolve(`${file}.${process.pid}.partial`);
  try {
    const handle = openSync(partial, 'wx', 0o600);
    const source = connect(db, true);
    source.prepare('vacuum into ?').run([partial]);
    source.close();
    fsyncSync(handle);
    closeSync(handle);
    renameSync(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new Error(`Cannot back up ${db} to ${file}: ${(error as Error).message}.`);
  }
}
