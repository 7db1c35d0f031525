import pg from 'pg';
import { codeOf, type Log } from '../driver.ts';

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

/** Connects, and looks at the server's settings. */
export async function connectFirst(client: pg.Client, log: Log): Promise<void> {
  await client.connect().catch((error) => {
    if (!/SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/.test(codeOf(error))) throw error;
    throw new Error(
      "its certificate is from an unknown authority; add sslrootcert=FILE to the URL, with the host's CA file",
    );
  });
  const sql = "select current_setting('server_encoding') as encoding, current_setting('fsync') as fsync";
  const [{ encoding, fsync }] = (await client.query(sql)).rows;
  if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}; create a database with the encoding UTF8`);
  if (fsync === 'off') log('warn', 'PostgreSQL has fsync off, so a power cut can lose acknowledged moves');
}
