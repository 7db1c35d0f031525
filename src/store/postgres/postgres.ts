import pg from 'pg';
import { codeOf, type Dialect, type Driver, type Log, type Value } from '../driver.ts';
import { migrate } from '../formats/migrate.ts';
import type { Change } from '../writes.ts';
import { batchStatement, mayWaitForLock } from './batch.ts';
import {
  checkServerSettings,
  configFor,
  connect,
  refuseTransactionPooler,
  SETTINGS,
  TIMEOUT_MS,
} from './connection.ts';
import { Notifier } from './notifier.ts';

const DIALECT: Dialect = {
  each: 'jsonb_array_elements',
  // The offset keeps the planner from choosing another order.
  forEach: (columns, from) =>
    `select found.* from jsonb_array_elements($1) k, lateral (select ${columns} from ${from} offset 0) found`,
  among: (select) => `= any(array(${select}))`,
  key: 'text collate "C"',
  narrow: '',
};
/** Bad data, a lost race or a cancelled query: none says anything about the server. */
const STATEMENT_FAULT = /^(2[123]|40|55P03|57014)/;
/** A wait for a lock was given up, or ended in a deadlock. */
const LOCKED = ['55P03', '40P01'];
const MOST_PREPARED = 200;

const ignore = () => {};

export class Postgres implements Driver {
  readonly dialect = DIALECT;
  readonly peers: Notifier;
  readonly #pool: pg.Pool;
  /** A connection that is older than the last failure is not used again. */
  readonly #ages = new WeakMap<pg.PoolClient, number>();
  #age = 0;
  #answeredAt = -Infinity;
  readonly #names = new Map<string, string>();
  #hungAt = -Infinity;

  static async open(url: string, log: Log): Promise<Postgres> {
    const config = configFor(url);
    // A migration may take long, so its connection has no limit on a query.
    const patient = { ...config, connectionTimeoutMillis: 5 * TIMEOUT_MS };
    const client = await connect(patient);
    try {
      await checkServerSettings(client, log);
      await refuseTransactionPooler(client, patient);
      // Nodes that start together take turns, and one that freezes in mid-migration does not keep its locks.
      await client.query(`begin isolation level read committed; set local idle_in_transaction_session_timeout = 5000;
        set local statement_timeout = 0; select pg_advisory_xact_lock(hashtext('throwdown'))`);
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
      while ((this.#ages.get(client) ?? this.#age) < this.#age) {
        client.release(true);
        client = undefined;
        client = await this.#pool.connect();
      }
      if (!this.#ages.has(client)) {
        this.#ages.set(client, this.#age);
        await client.query(SETTINGS);
      }
      const { rows } = await client.query({ name: this.#names.get(text), text, values });
      client.release();
      this.#answeredAt = performance.now();
      return rows;
    } catch (error) {
      // It may be stuck in a query, so it is closed and not reused.
      client?.release(true);
      // The others lead to the same server, which may now be a standby or gone. They are replaced, not tried one by one.
      if (!STATEMENT_FAULT.test(codeOf(error))) this.#age++;
      const now = performance.now();
      if (now - Math.max(began, this.#answeredAt) > 0.9 * TIMEOUT_MS) this.#hungAt = now;
      throw error;
    }
  }

  async probe(): Promise<number> {
    // The update writes nothing, but fails on a standby, and waits if the table is locked.
    const sql = `with tried as (update matches set stamp = stamp where false)
      select floor(extract(epoch from clock_timestamp()) * 1000)::bigint as time`;
    return (await this.query<{ time: number }>(sql))[0].time;
  }

  async write(changes: readonly Change[]): Promise<boolean[]> {
    const { sql, values } = batchStatement(changes);
    const written = changes.map(() => true);
    try {
      for (const { change } of await this.query<{ change: number }>(sql, ...values)) written[change] = false;
      return written;
    } catch (error) {
      if (!LOCKED.includes(codeOf(error))) throw error;
      // It does not say whose row that was. Half of the suspects are left out, to be tried again like any conflict.
      const rest = changes.filter((change) => !mayWaitForLock(change) || Math.random() < 0.5);
      const outcomes =
        changes.some(mayWaitForLock) && rest.length > 0 && changes.length > 1 ? await this.write(rest) : [];
      return changes.map((change) => outcomes[rest.indexOf(change)] ?? false);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.peers.close(), this.#pool.end()]);
  }
}
