import pg from 'pg';
import { codeOf, isBadRow, isLockTimeout } from '../errors.ts';
import { SETTINGS, TIMEOUT_MS } from './connection.ts';

/** For this long after a query has timed out, others fail at once rather than each wait for its own timeout. */
const FAIL_FAST_MS = 250;
/** A query that failed after about its whole timeout has timed out. Timers can fire a little early. */
const TIMED_OUT_MS = 0.9 * TIMEOUT_MS;
const MOST_PREPARED = 200;
const QUERY_CANCELLED = '57014';

const ignore = () => {};

/** Whether a failure says nothing about the server: bad data, a lost race or a cancelled query. */
const isStatementsFault = (error: unknown) =>
  isBadRow(error) || isLockTimeout(error) || codeOf(error).startsWith('40') || codeOf(error) === QUERY_CANCELLED;

/** Runs prepared statements on pooled connections, and gets over a server that has hung, restarted or failed over. */
export class Pool {
  readonly #pool: pg.Pool;
  /** Rises with each failure of the server. A connection from an earlier generation is not used again. */
  #generation = 0;
  readonly #generations = new WeakMap<pg.PoolClient, number>();
  readonly #statementNames = new Map<string, string>();
  #lastAnswerAt = -Infinity;
  #lastTimeoutAt = -Infinity;

  constructor(config: pg.ClientConfig) {
    // A connection that breaks is reported by the query that needs it. Unheard, its event would end the process.
    this.#pool = new pg.Pool(config).on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  async query<Row>(text: string, values: unknown[]): Promise<Row[]> {
    const beganAt = performance.now();
    if (beganAt - this.#lastTimeoutAt < FAIL_FAST_MS) throw new Error('The database is not answering.');
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#connect();
      if (!this.#generations.has(client)) {
        this.#generations.set(client, this.#generation);
        await client.query(SETTINGS);
      }
      const { rows } = await client.query({ name: this.#nameOf(text), text, values });
      client.release();
      this.#lastAnswerAt = performance.now();
      return rows;
    } catch (error) {
      // The connection may be stuck in the query, so it is closed.
      client?.release(true);
      this.#noteFailure(error, beganAt);
      throw error;
    }
  }

  end(): Promise<void> {
    return this.#pool.end();
  }

  async #connect(): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      const isStale = (this.#generations.get(client) ?? this.#generation) < this.#generation;
      if (!isStale) return client;
      client.release(true);
    }
  }

  /** A statement that has a name is parsed and planned only once for each connection. */
  #nameOf(text: string): string | undefined {
    const names = this.#statementNames;
    if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `s${names.size}`);
    return names.get(text);
  }

  #noteFailure(error: unknown, beganAt: number): void {
    // The other connections lead to the same server, which may now be a standby or gone, so all are replaced.
    if (!isStatementsFault(error)) this.#generation++;
    const now = performance.now();
    const silentFor = now - Math.max(beganAt, this.#lastAnswerAt);
    if (silentFor > TIMED_OUT_MS) this.#lastTimeoutAt = now;
  }
}
