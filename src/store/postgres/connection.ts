import pg from 'pg';
import { codeOf } from '../errors.ts';
import type { Log } from '../sql.ts';

export const TIMEOUT_MS = 2000;

/** Sent as a query, because PgBouncer refuses start-up parameters that it does not know. */
export const SETTINGS = [
  // One timeout frees this node from a silent database; this one frees the database from an abandoned query.
  `set statement_timeout = ${TIMEOUT_MS}`,
  "set default_transaction_isolation = 'read committed'",
  // A move is acknowledged when its commit is. Any setting other than "off" already waits for the disk.
  "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'",
  // Every query goes by an index. A plan made while a table was small would otherwise go on scanning it as it grew.
  'set enable_seqscan = off',
  'set enable_bitmapscan = off',
  'set plan_cache_mode = force_generic_plan',
  'set jit = off',
].join('; ');

export function configFor(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // The driver checks the certificate in these modes anyway, but prints a page of warning unless they say so.
  const mode = /([?&]sslmode=)(prefer|require|verify-ca)\b/;
  const connectionString = url.includes('uselibpqcompat=') ? url : url.replace(mode, '$1verify-full');
  return { connectionString, connectionTimeoutMillis: TIMEOUT_MS, keepAlive: true, types };
}

/** Opens a connection outside the pool. An error on it is reported by the query that meets it. */
export async function connect(config: pg.ClientConfig): Promise<pg.Client> {
  const client = new pg.Client(config).on('error', () => {});
  try {
    await client.connect();
    return client;
  } catch (error) {
    if (!/SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/.test(codeOf(error))) throw error;
    throw new Error(
      "its certificate is from an unknown authority; add sslrootcert=FILE to the URL, with the host's CA file",
    );
  }
}

export async function checkServerSettings(client: pg.Client, log: Log): Promise<void> {
  const sql = "select current_setting('server_encoding') as encoding, current_setting('fsync') as fsync";
  const [{ encoding, fsync }] = (await client.query(sql)).rows;
  if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}; create a database with the encoding UTF8`);
  if (fsync === 'off') log('warn', 'PostgreSQL has fsync off, so a power cut can lose acknowledged moves');
}

/**
 * Refuses a pooler that lends out a server connection for one transaction at a time. Prepared statements and LISTEN
 * would not work through it, and `SETTINGS` would stay on connections that other programs get next.
 *
 * Such a pooler shows itself in one of two ways: two clients are served by one process, or one client by two.
 */
export async function refuseTransactionPooler(first: pg.Client, config: pg.ClientConfig): Promise<void> {
  const second = await connect(config);
  try {
    const ofFirst = await processesServing(first);
    const ofSecond = await processesServing(second);
    const hasOneEach = ofFirst.size === 1 && ofSecond.size === 1;
    const isShared = [...ofFirst].some((pid) => ofSecond.has(pid));
    if (hasOneEach && !isShared) return;
    throw new Error('it is behind a pooler in transaction mode; connect directly, or use the session mode');
  } finally {
    await second.end();
  }
}

async function processesServing(client: pg.Client): Promise<Set<number>> {
  const processes = new Set<number>();
  for (let sample = 0; sample < 3; sample++) {
    processes.add((await client.query('select pg_backend_pid() as pid')).rows[0].pid);
  }
  return processes;
}
