import pg from 'pg';
import { codeOf, type Dialect, type Driver, type Log, type Value } from '../driver.ts';
import { migrate } from '../formats/migrate.ts';
import type { Change } from '../writes.ts';
import { batchStatement } from './batch.ts';
import { Notifier } from './notifier.ts';

const DIALECT: Dialect = {
  each: 'jsonb_array_elements',
  // The offset keeps the planner from choosing another order.
  forEach: (columns, from) =>
    `select found.* from jsonb_array_elements($1) k, lateral (select ${columns} from ${from} offset 0) found`,
  key: 'text collate "C"',
  narrow: '',
};
const TIMEOUT_MS = 2000;
const DEADLOCK = '40P01';
const MOST_PREPARED = 200;

const SETTINGS = [
  // One timeout frees this node from a silent database; this one frees the database from an abandoned query.
  `statement_timeout = ${TIMEOUT_MS}`,
  "default_transaction_isolation = 'read committed'",
  // Every query goes by an index. A plan made while a table was small would otherwise go on scanning it as it grew.
  'enable_seqscan = off',
  'enable_bitmapscan = off',
  'plan_cache_mode = force_generic_plan',
  'jit = off',
]
  .map((setting) => `set ${setting}`)
  .join('; ');

const ignore = () => {};

export class Postgres implements Driver {
  readonly dialect = DIALECT;
  readonly peers: Notifier;
  readonly #pool: pg.Pool;
  readonly #configured = new WeakSet<pg.PoolClient>();
  readonly #names = new Map<string, string>();
  #hungAt = -Infinity;

  static async open(url: string, log: Log): Promise<Postgres> {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    const config = { connectionString: url, connectionTimeoutMillis: TIMEOUT_MS, keepAlive: true, types };
    // A migration may take long, so its connection has no limit on a query.
    const client = new pg.Client({ ...config, connectionTimeoutMillis: 5 * TIMEOUT_MS }).on('error', ignore);
    try {
      await client.connect();
      // Nodes that start together take turns, and one that freezes in mid-migration does not keep its locks.
      await client.query(`begin isolation level read committed; set local idle_in_transaction_session_timeout = 5000;
        select pg_advisory_xact_lock(hashtext('throwdown'))`);
      await migrate({ dialect: DIALECT, query: async (sql, ...values) => (await client.query(sql, values)).rows }, log);
      await client.query('commit');
    } finally {
      await client.end();
    }
    return new Postgres({ ...config, query_timeout: TIMEOUT_MS });
  }

  private constructor(config: pg.ClientConfig) {
    // A connection that breaks is reported by the query that needs it; unheard, its event would end the process.
    this.#pool = new pg.Pool(config).on('error', ignore).on('connect', (client) => client.on('error', ignore));
    this.peers = new Notifier(config);
  }

  async query<Row>(text: string, ...values: (Value | Value[])[]): Promise<Row[]> {
    const began = performance.now();
    // Requests queued behind one that has just timed out fail at once, rather than each waiting its own turn.
    if (began - this.#hungAt < 250) throw new Error('The database is not answering.');
    // A statement with a name is parsed and planned once for each connection.
    if (!this.#names.has(text) && this.#names.size < MOST_PREPARED) this.#names.set(text, `s${this.#names.size}`);
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#pool.connect();
      if (!this.#configured.has(client)) await client.query(SETTINGS);
      this.#configured.add(client);
      const { rows } = await client.query({ name: this.#names.get(text), text, values });
      client.release();
      return rows;
    } catch (error) {
      // It may be stuck in a query, so it is closed and not reused.
      client?.release(true);
      if (performance.now() - began > 0.9 * TIMEOUT_MS) this.#hungAt = performance.now();
      throw error;
    }
  }

  async write(changes: readonly Change[]): Promise<boolean[]> {
    const { sql, values } = batchStatement(changes);
    const written = changes.map(() => true);
    try {
      for (const { change } of await this.query<{ change: number }>(sql, ...values)) written[change] = false;
      return written;
    } catch (error) {
      // Two nodes that claim the same slots in different orders have both lost a race.
      if (codeOf(error) === DEADLOCK) return written.fill(false);
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.peers.close(), this.#pool.end()]);
  }
}
