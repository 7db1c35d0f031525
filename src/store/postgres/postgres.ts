import type pg from 'pg';
import type { Driver } from '../driver.ts';
import { migrate } from '../migrations/migrate.ts';
import type { Dialect, Log, Value } from '../sql.ts';
import type { Change } from '../writes.ts';
import { batchStatement } from './batch.ts';
import { checkServerSettings, configFor, connect, refuseTransactionPooler, TIMEOUT_MS } from './connection.ts';
import { Notifier } from './notifier.ts';
import { Pool } from './pool.ts';

const DIALECT: Dialect = {
  each: 'jsonb_array_elements',
  // The offset keeps the planner from choosing another order.
  forEach: (columns, from) =>
    `select found.* from jsonb_array_elements($1) k, lateral (select ${columns} from ${from} offset 0) found`,
  among: (select) => `= any(array(${select}))`,
  key: 'text collate "C"',
  narrow: '',
};

export class Postgres implements Driver {
  readonly dialect = DIALECT;
  readonly peers: Notifier;
  readonly #pool: Pool;

  static async open(url: string, log: Log): Promise<Postgres> {
    const config = configFor(url);
    // A migration may take long, so its connection has no limit on a query.
    const patient = { ...config, connectionTimeoutMillis: 5 * TIMEOUT_MS };
    const client = await connect(patient);
    try {
      await checkServerSettings(client, log);
      await refuseTransactionPooler(client, patient);
      await migrateInTurn(client, log);
    } finally {
      await client.end();
    }
    return new Postgres({ ...config, query_timeout: TIMEOUT_MS });
  }

  private constructor(config: pg.ClientConfig) {
    this.#pool = new Pool(config);
    this.peers = new Notifier(config);
  }

  query<Row>(text: string, ...values: Value[]): Promise<Row[]> {
    return this.#pool.query(text, values);
  }

  async probe(): Promise<number> {
    // The update writes nothing, but fails on a standby, and waits if the table is locked.
    const sql = `with tried as (update matches set stamp = stamp where false)
      select floor(extract(epoch from clock_timestamp()) * 1000)::bigint as time`;
    const [{ time }] = await this.query<{ time: number }>(sql);
    return time;
  }

  async write(changes: readonly Change[]): Promise<boolean[]> {
    const { sql, values } = batchStatement(changes);
    const written = changes.map(() => true);
    for (const { change } of await this.#pool.query<{ change: number }>(sql, values)) written[change] = false;
    return written;
  }

  async close(): Promise<void> {
    await Promise.all([this.peers.close(), this.#pool.end()]);
  }
}

/** Nodes that start together take turns, and one that freezes in the middle does not keep its locks. */
async function migrateInTurn(client: pg.Client, log: Log): Promise<void> {
  await client.query(`begin isolation level read committed;
    set local idle_in_transaction_session_timeout = 5000;
    set local statement_timeout = 0;
    select pg_advisory_xact_lock(hashtext('throwdown'))`);
  await migrate({ dialect: DIALECT, query: async (sql, ...values) => (await client.query(sql, values)).rows }, log);
  await client.query('commit');
}
