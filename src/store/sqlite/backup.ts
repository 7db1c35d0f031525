import { chownSync, closeSync, existsSync, fsyncSync, linkSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../core/names.ts';
import { isFilePath } from '../open.ts';
import { checkpoint, connect, lock, realPath } from './file.ts';

/** Copies a SQLite database as it stands at one instant, while a server may be writing to it. */
export function backup(db: string, file: string): void {
  if (!isFilePath(db)) throw new InputError('rps backup copies a SQLite file. For PostgreSQL, use pg_dump.');
  if (!existsSync(db)) throw new InputError(`There is no database at ${db}.`);
  if (existsSync(file)) throw new InputError(`${file} already exists; a backup never overwrites a file.`);
  try {
    copy(connect(db, true), file, () => {});
  } catch (error) {
    throw new Error(`Cannot back up ${db} to ${file}: ${(error as Error).message}.`);
  }
}

/** Puts a copy of a backup in a database's place. Gives the new name of the database that was there, if one was. */
export function restore(db: string, file: string): string | undefined {
  if (!isFilePath(db)) throw new InputError('rps restore replaces a SQLite file. For PostgreSQL, use pg_restore.');
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no backup at ${file}.`);
  const path = realPath(db);
  if (path === realPath(file)) throw new InputError(`${file} is the database itself, not a backup of it.`);
  let source: ReturnType<typeof connect> | undefined;
  try {
    source = connect(file, true);
    const unlock = lock(path);
    const kept = `${path}.replaced-${new Date().toISOString().replace(/[-:.]/g, '')}`;
    const old = statSync(path, { throwIfNoEntry: false });
    if (old) checkpoint(path);
    copy(source, path, (partial) => {
      // Run by root, it must leave files that the server's own user can open.
      if (old && process.getuid?.() === 0)
        for (const name of [partial, `${path}-lock`]) chownSync(name, old.uid, old.gid);
      // A link, so that there is no moment at which a server would find no database and start an empty one.
      if (old) linkSync(path, kept);
      // A log that is left over would be replayed into the copy.
      if (existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${kept}-wal`);
      rmSync(`${path}-shm`, { force: true });
    });
    unlock();
    return old && kept;
  } catch (error) {
    const { message } = error as Error;
    throw source
      ? new Error(`Cannot restore to ${db}: ${message}.`)
      : new InputError(`Cannot restore ${file}: ${message}.`);
  }
}

/** The copy gets its name only once it is whole and on the disk. */
function copy(source: ReturnType<typeof connect>, file: string, beforeNaming: (partial: string) => void): void {
  const partial = resolve(`${file}.${process.pid}.partial`);
  try {
    closeSync(openSync(partial, 'wx', 0o600));
    source.prepare('vacuum into ?').run([partial]);
    sync(partial, 'r+');
    beforeNaming(partial);
    renameSync(partial, file);
    // Windows cannot sync a folder.
    if (process.platform !== 'win32') sync(dirname(partial), 'r');
  } finally {
    source.close();
    rmSync(partial, { force: true });
  }
}

function sync(path: string, flags: string): void {
  const handle = openSync(path, flags);
  fsyncSync(handle);
  closeSync(handle);
}
