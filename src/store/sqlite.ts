import { accessSync, closeSync, constants, existsSync, openSync } from 'node:fs';
import type Database from 'libsql';
import { codeOf, type Dialect, type Driver, type Log, type Value } from './driver.ts';
import { migrate } from './formats/migrate.ts';
import { loadSqlite } from './libsql.ts';
import { sleep } from './sleep.ts';
import { connect, lock } from './sqlite-file.ts';
import { type Change, columnsOf, expects, onConflict, type Shape, valueAt, WRITES, type Write } from './writes.ts';

const BUSY_MS = 2000;

/** A statement for one row of each kind of write. */
const STATEMENTS = Object.fromEntries(
  Object.entries<Shape>(WRITES).map(([kind, shape]) => {
    const { verb, table, key, set } = shape;
    const columns = Object.keys(columnsOf(shape));
    const given = (name: string) => `$${columns.indexOf(name) + 1}`;
    const pairs = (names: object) => Object.keys(names).map((name) => `${name} = ${given(name)}`);
    const where = `where ${pairs(key).join(' and ')}${expects(verb) ? ` and stamp = ${given('expected')}` : ''}`;
    let sql = `insert into ${table} (${columns}) values (${columns.map(given)}) ${onConflict(shape)}`;
    if (verb === 'swap') sql = `update ${table} set ${pairs(set)} ${where}`;
    if (verb === 'delete' || verb === 'drop') sql = `delete from ${table} ${where}`;
    return [kind, { sql, columns, guarded: expects(verb) || verb === 'claim' }];
  }),
);

export class Sqlite implements Driver {
  readonly dialect: Dialect = {
    each: 'json_each',
    // A cross join keeps the planner from choosing another order.
    forEach: (columns, from) => `select ${columns} from json_each($1) k cross join ${from}`,
    among: (select) => `in (${select})`,
    key: 'text',
    narrow: 'without rowid',
  };
  readonly #prepared = new Map<string, Database.Statement<unknown[]>>();

  static async open(path: string, log: Log): Promise<Sqlite> {
    // A platform without SQLite is refused before any file is made.
    loadSqlite();
    // SQLite would quietly open an unwritable file read-only. A new one is private, since it holds hidden moves.
    if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
    else if (path !== ':memory:') closeSync(openSync(path, 'a', 0o600));
    const db = connect(path, false);
    let unlock = () => {};
    try {
      if (path !== ':memory:') unlock = lock(path);
      const sqlite = new Sqlite(db, unlock);
      // On macOS a plain sync leaves the data in the drive's cache.
      db.exec('pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on');
      // A migration sorts whole tables, which libsql would do in memory.
      db.exec('pragma temp_store = file; pragma cache_size = -48000; begin immediate');
      await migrate(sqlite, log);
      db.exec('commit; pragma temp_store = memory; pragma wal_checkpoint(truncate); pragma busy_timeout = 0');
      // The pages that every batch rewrites stay in memory, and are copied from the log to the file less often.
      db.exec('pragma cache_size = -4000; pragma wal_autocheckpoint = 4000');
      return sqlite;
    } catch (error) {
      if (db.inTransaction) db.exec('rollback');
      db.close();
      unlock();
      throw error;
    }
  }

  private constructor(
    private readonly db: Database.Database,
    private readonly unlock: () => void,
  ) {}

  async query<Row>(sql: string, ...values: Value[]): Promise<Row[]> {
    return this.#prepare(sql).all(values) as Row[];
  }

  /** If another program has the write lock, it waits here rather than inside SQLite, which would stop the process. */
  async write(changes: readonly Change[]): Promise<boolean[]> {
    for (const giveUpAt = performance.now() + BUSY_MS; ; await sleep(10)) {
      try {
        return this.#commit(changes);
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > giveUpAt) throw error;
      }
    }
  }

  async probe(): Promise<undefined> {
    await this.write([]);
  }

  /**
   * Synchronous from BEGIN to COMMIT, so that no other statement can land inside the transaction. BEGIN is the only
   * statement that can meet a lock, and is not prepared, because libsql would not reset it afterwards.
   */
  #commit(changes: readonly Change[]): boolean[] {
    this.#requireOpen();
    const written = changes.map(() => true);
    // With one writer a guard hardly ever fails, so starting again without its change is cheaper than savepoints.
    for (let clean = false; !clean; ) {
      clean = true;
      this.db.exec('begin immediate');
      try {
        for (const [at, change] of changes.entries()) {
          if (written[at] && !change.every(this.#run)) written[at] = clean = false;
        }
        if (clean) this.db.exec('commit');
      } finally {
        // A full disk has already rolled it back.
        if (this.db.inTransaction) this.db.exec('rollback');
      }
    }
    return written;
  }

  async close(): Promise<void> {
    try {
      // libsql keeps the file open until its statements are collected, so the log is folded into it here.
      this.db.exec('pragma wal_checkpoint(truncate)');
    } finally {
      this.db.close();
      this.unlock();
    }
  }

  /** False when the write's guard has failed. */
  readonly #run = (write: Write): boolean => {
    const { sql, columns, guarded } = STATEMENTS[write.kind];
    return this.#prepare(sql).run(columns.map((column) => valueAt(write, column))).changes > 0 || !guarded;
  };

  /** libsql can abort the process when a closed database is used. */
  #requireOpen(): void {
    if (!this.db.open) throw new Error('The database is closed.');
  }

  #prepare(sql: string): Database.Statement<unknown[]> {
    this.#requireOpen();
    let statement = this.#prepared.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql.replaceAll('$', '?'));
      this.#prepared.set(sql, statement);
    }
    return statement;
  }
}
