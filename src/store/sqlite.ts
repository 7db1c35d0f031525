import { accessSync, closeSync, constants, existsSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import Database from 'libsql';
import { codeOf, type Driver, type Row, type Script, type Statement } from './driver.ts';
import { checkFormat, migrate, READ_FORMAT } from './migrations.ts';
import type { Change, Write } from './records.ts';
import { ADD_BUNDLE, bundleRow, isPlain, writeChange } from './writes.ts';

/** Opens a file that is known to be sound and ours. Nothing is written to one that is not. */
export function connect(path: string): Database.Database {
  const db = new Database(path === ':memory:' ? path : resolve(path));
  try {
    db.exec('pragma busy_timeout = 2000');
    const tables = db.prepare("select name from sqlite_master where type = 'table'").pluck().all();
    if (tables.includes('throwdown_format')) checkFormat(Number(db.prepare(READ_FORMAT).pluck().all()[0]));
    else if (tables.length > 0) throw new Error('it belongs to another program');
    if (db.prepare('pragma quick_check(1)').pluck().all()[0] !== 'ok') throw new Error('it is corrupt');
    return db;
  } catch (error) {
    db.close();
    throw /CORRUPT|NOTADB/.test(codeOf(error)) ? new Error('it is corrupt, or not a SQLite database') : error;
  }
}

export class Sqlite implements Driver {
  readonly idIsListed = 'id in (select value from json_each($1))';
  readonly #db: Database.Database;
  readonly #prepared = new Map<string, Database.Statement<unknown[]>>();

  constructor(path: string) {
    // SQLite would quietly open an unwritable file read-only. A new one is private, since it holds hidden moves.
    if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
    else if (path !== ':memory:') closeSync(openSync(path, 'a', 0o600));
    this.#db = connect(path);
    this.#db.exec('pragma journal_mode = wal; pragma synchronous = full');
    this.#transaction(() => this.#play(migrate()));
  }

  async query(statement: Statement): Promise<Row[]> {
    return this.#rows(statement);
  }

  /** Synchronous from BEGIN to COMMIT, so that no other statement can land inside the transaction. */
  async commit(changes: readonly Change[]): Promise<boolean[]> {
    return this.#transaction(() =>
      changes.map((change) => (isPlain(change) ? this.#plain(change[0]) : this.#whole(change))),
    );
  }

  async close(): Promise<void> {
    try {
      // libsql keeps the file open until its statements are collected, so the log is folded into it here.
      this.#db.exec('pragma wal_checkpoint(truncate)');
    } finally {
      this.#db.close();
    }
  }

  #plain(write: Write): boolean {
    const { before, after } = write;
    const sql = 'update matches set revision = $1, data = $2 where id = $3 and revision = $4';
    const values = [after.revision, JSON.stringify(after), after.id, before?.revision ?? null];
    if (this.#prepare(sql).run(values).changes === 0) return false;
    if (write.bundle) this.#prepare(ADD_BUNDLE).run(bundleRow(write));
    return true;
  }

  #whole(change: Change): boolean {
    this.#db.exec('savepoint change');
    let written = false;
    try {
      written = this.#play(writeChange(change));
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_CONSTRAINT')) throw error;
    }
    this.#db.exec(written ? 'release change' : 'rollback to change; release change');
    return written;
  }

  #transaction<T>(work: () => T): T {
    this.#requireOpen();
    this.#db.exec('begin immediate');
    try {
      const result = work();
      this.#db.exec('commit');
      return result;
    } finally {
      // A full disk has already rolled it back.
      if (this.#db.inTransaction) this.#db.exec('rollback');
    }
  }

  /** libsql can abort the process when a closed database is used. */
  #requireOpen(): void {
    if (!this.#db.open) throw new Error('The database is closed.');
  }

  #play(script: Script): boolean {
    let step = script.next();
    while (!step.done) step = script.next(this.#rows(step.value));
    return step.value;
  }

  #rows([sql, ...values]: Statement): Row[] {
    return this.#prepare(sql).all(values);
  }

  #prepare(sql: string): Database.Statement<unknown[]> {
    this.#requireOpen();
    let statement = this.#prepared.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql.replaceAll('$', '?'));
      this.#prepared.set(sql, statement);
    }
    return statement;
  }
}
