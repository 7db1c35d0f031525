import type pg from 'pg';
import type { Driver } from '../driver.ts';
import { migrate } from '../migrations/migrate.ts';
import type { Dialect, Log, Sql, Value } from '../sql.ts';
import { type Change, TABLES_FOR_MOVES } from '../writes.ts';
import { batchStatement } from './batch.ts';
import { checkServerSettings, configFor, connect, refuseTransactionPooler, TIMEOUT_MS } from './connection.ts';
import { Notifier } from './notifier.ts';
import { Pool } from './pool.ts';
import { revokeDefaultGrants } from './privileges.ts';

const DIALECT: Dialect = {
  each: 'jsonb_array_elements',
  // The offset keeps the planner from choosing another order.
  forEach: (columns, from) =>
    `select found.* from jsonb_array_elements($1) k, lateral (select ${columns} from ${from} offset 0) found`,
  among: (select) => `= any(array(${select}))`,
  key: 'text collate "C"',
  narrow: '',
};

const PROBE = [
  // It gives up before PostgreSQL looks for deadlocks, which it could otherwise find between this and an operator.
  'set local lock_timeout = 900',
  `lock table ${TABLES_FOR_MOVES} in row exclusive mode`,
  // This writes nothing, but fails on a standby.
  'update matches set stamp = stamp where false',
  'select floor(extract(epoch from clock_timestamp()) * 1000)::bigint as time',
];

const IS_PLAYING = "status = 'playing' and created_at < $1";

// This tries to lock one match in play, first among those that are due soonest, so that it reads them all only if those are
// all locked. That lock is all that it commits, so it need wait for no disk and no standby.
const ARE_MATCHES_LOCKED = `
  with soonest as (select id, status, created_at from matches where check_at >= 0 order by check_at limit 200),
  playing as materialized (select id from soonest where ${IS_PLAYING})
  select set_config('synchronous_commit', 'off', true), (select count(*) from playing) > 1 and coalesce(
    (select id from matches where id = any(array(select id from playing)) limit 1 for share skip locked),
    (select id from matches where check_at >= 0 and ${IS_PLAYING} order by check_at limit 1 for share skip locked)
  ) is null as locked`;

/** A right that has been granted by name is noted within this time, and so outlasts a later backup and restore. */
const NOTE_GRANTS_MS = 60_000;

export class Postgres implements Driver {
  readonly dialect = DIALECT;
  readonly peers: Notifier;
  readonly #pool: Pool;
  readonly #grantsTimer: NodeJS.Timeout;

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
    return new Postgres(config, log);
  }

  private constructor(config: pg.ClientConfig, log: Log) {
    this.#pool = new Pool(config);
    this.peers = new Notifier({ ...config, query_timeout: TIMEOUT_MS });
    const sql: Sql = { dialect: DIALECT, query: (text, ...values) => this.#pool.query(text, values) };
    // Whatever makes this fail shows in the health check, and the next turn makes up for it.
    this.#grantsTimer = setInterval(() => revokeDefaultGrants(sql, log).catch(() => {}), NOTE_GRANTS_MS).unref();
  }

  query<Row>(text: string, ...values: Value[]): Promise<Row[]> {
    return this.#pool.query(text, values);
  }

  async probe(): Promise<number> {
    const [{ time }] = await this.#pool.script<{ time: number }>(PROBE);
    return time;
  }

  async areMatchesLocked(madeBy: number): Promise<boolean> {
    const [{ locked }] = await this.query<{ locked: boolean }>(ARE_MATCHES_LOCKED, (madeBy + 1) * 1000);
    return locked;
  }

  async write(changes: readonly Change[]): Promise<boolean[]> {
    const { sql, values } = batchStatement(changes);
    const written = changes.map(() => true);
    for (const { change } of await this.#pool.commit<{ change: number }>(sql, values)) written[change] = false;
    return written;
  }

  async close(): Promise<void> {
    clearInterval(this.#grantsTimer);
    await Promise.all([this.peers.close(), this.#pool.end()]);
  }
}

/** Nodes that start together take turns, and one that freezes in the middle does not keep its locks. */
async function migrateInTurn(client: pg.Client, log: Log): Promise<void> {
  await client.query(`begin isolation level read committed;
    set local idle_in_transaction_session_timeout = 5000;
    set local statement_timeout = 0;
    select pg_advisory_xact_lock(hashtext('throwdown'))`);
  const sql: Sql = { dialect: DIALECT, query: async (text, ...values) => (await client.query(text, values)).rows };
  await migrate(sql, log);
  await revokeDefaultGrants(sql, log);
  await client.query('commit');
}
