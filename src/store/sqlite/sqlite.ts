import { accessSync, closeSync, constants, existsSync, openSync } from 'node:fs';
import type Database from 'libsql';
import { sleep } from '../../scheduling/sleep.ts';
import type { Driver } from '../driver.ts';
import { codeOf } from '../errors.ts';
import { migrate } from '../migrations/migrate.ts';
import type { Dialect, Log, Value } from '../sql.ts';
import { type Change, valueAt, type Write } from '../writes.ts';
import { connect, lock } from './file.ts';
import { loadSqlite } from './libsql.ts';
import { STATEMENTS } from './statements.ts';

/** How long a write waits for another program to let go of the database, and how often it looks. */
const BUSY_MS = 2000;
const BUSY_CHECK_MS = 10;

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
      // Most commits change a few bytes in each of many pages, and write them whole. A file that exists keeps its size of page.
      db.exec('pragma page_size = 2048');
      // On macOS a plain sync leaves the data in the drive's cache.
      db.exec('pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on');
      // A migration sorts whole tables, which libsql would do in memory.
      db.exec('pragma temp_store = file; pragma cache_size = -48000; begin immediate');
      await migrate(sqlite, log);
      db.exec('commit; pragma temp_store = memory; pragma wal_checkpoint(truncate); pragma busy_timeout = 0');
      // The pages that every batch rewrites stay in memory. A longer log would be copied to the file less often, but
      // syncing a log that is still growing costs twice as much.
      db.exec('pragma cache_size = -4000; pragma wal_autocheckpoint = 2000');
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
    const giveUpAt = performance.now() + BUSY_MS;
    for (;;) {
      try {
        return this.#commit(changes);
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > giveUpAt) throw error;
        await sleep(BUSY_CHECK_MS);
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
    for (;;) {
      this.db.exec('begin immediate');
      try {
        let hasGuardFailed = false;
        for (const [at, change] of changes.entries()) {
          if (!written[at]) continue;
          written[at] = change.every(this.#run);
          hasGuardFailed ||= !written[at];
        }
        this.db.exec(hasGuardFailed ? 'rollback' : 'commit');
        if (!hasGuardFailed) return written;
      } catch (error) {
        // A full disk has already rolled it back.
        if (this.db.inTransaction) this.db.exec('rollback');
        throw error;
      }
    }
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
    const { sql, columns, isGuarded } = STATEMENTS[write.kind];
    const { changes } = this.#prepare(sql).run(columns.map((column) => valueAt(write, column)));
    return changes > 0 || !isGuarded;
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
