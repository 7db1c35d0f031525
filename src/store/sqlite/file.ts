import { closeSync, existsSync, openSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type Database from 'libsql';
import { codeOf } from '../errors.ts';
import { READ_FORMAT, refuseNewerFormat } from '../migrations/migrate.ts';
import { loadSqlite } from './libsql.ts';

/**
 * Opens a file that is ours and shows no damage. Nothing is written to one that is not. A `thorough` look reads the
 * whole file, and takes an empty one for a fault; any other reads only the start of each table.
 */
export function connect(path: string, thorough: boolean): Database.Database {
  const db = new (loadSqlite())(path === ':memory:' ? path : resolve(path));
  const column = (sql: string) => db.prepare(sql).pluck().all();
  try {
    db.exec('pragma busy_timeout = 2000');
    const tables = column("select name from sqlite_master where type = 'table'");
    if (tables.includes('throwdown_format')) refuseNewerFormat(Number(column(READ_FORMAT)[0]));
    else if (tables.length > 0) throw new Error('it belongs to another program');
    else if (thorough) throw new Error('it is empty');
    for (const table of tables) column(`select * from "${String(table).replaceAll('"', '""')}" limit 1`);
    if (thorough && column('pragma integrity_check(1)')[0] !== 'ok') throw new Error('it is corrupt');
    return db;
  } catch (error) {
    db.close();
    throw /CORRUPT|NOTADB/.test(codeOf(error)) ? new Error('it is corrupt, or not a SQLite database') : error;
  }
}

/** The name that SQLite puts its log beside. */
export const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

/**
 * Makes this the database's only server, until the returned function is called. The lock is SQLite's own, on an empty
 * file beside the database, so the operating system lifts it when the process dies.
 */
export function lock(path: string): () => void {
  const file = `${realPath(path)}-lock`;
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  const side = new (loadSqlite())(file);
  takeAlone(side, 'pragma journal_mode = memory; begin exclusive');
  return () => side.close();
}

/** Folds a database's log into its file. It refuses if any program has the database open, and passes over damage. */
export function checkpoint(path: string): void {
  const db = new (loadSqlite())(path);
  try {
    takeAlone(db, 'pragma locking_mode = exclusive; begin exclusive; commit; pragma wal_checkpoint(truncate)');
    db.close();
  } catch (error) {
    if (!/CORRUPT|NOTADB/.test(codeOf(error))) throw error;
  }
}

function takeAlone(db: Database.Database, sql: string): void {
  try {
    db.exec(sql);
  } catch (error) {
    db.close();
    throw codeOf(error).startsWith('SQLITE_BUSY') ? new Error('it is in use by a server') : error;
  }
}
