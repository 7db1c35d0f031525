import pg from 'pg';
import { sleep } from '../../scheduling/sleep.ts';
import { codeOf, isBadRow, isLockTimeout } from '../errors.ts';
import { SETTINGS, TIMEOUT_MS } from './connection.ts';
import { Overdue } from './overdue.ts';

/** The notifier has one more connection, and `overdue.ts` at times another. */
const MOST_CONNECTIONS = 9;
/** Once this many statements hang, no commit is tried, so that some connections are left for reads. */
const MOST_OVERDUE_FOR_COMMITS = 4;
/** For this long after a query has timed out, others fail at once rather than each wait for its own timeout. */
const FAIL_FAST_MS = 250;
/** A query that failed after about its whole timeout has timed out. Timers can fire a little early. */
const TIMED_OUT_MS = 0.9 * TIMEOUT_MS;
const GOODBYE_MS = 200;
const MOST_PREPARED = 200;
const QUERY_CANCELLED = '57014';

const ignore = () => {};

/** Whether a failure says nothing about the server: bad data, a lost race or a cancelled query. */
const isStatementsFault = (error: unknown) =>
  isBadRow(error) || isLockTimeout(error) || codeOf(error).startsWith('40') || codeOf(error) === QUERY_CANCELLED;

class NoAnswer extends Error {
  constructor() {
    super('The database is not answering.');
  }
}

/** Runs statements on pooled connections, and gets over a server that has hung, restarted or failed over. */
export class Pool {
  readonly #pool: pg.Pool;
  readonly #overdue: Overdue;
  /** Rises with each failure of the server. A connection from an earlier generation is not used again. */
  #generation = 0;
  /** For each connection that has been set up, its generation and the id of the process that serves it. */
  readonly #sessions = new WeakMap<pg.PoolClient, { generation: number; process: number }>();
  readonly #statementNames = new Map<string, string>();
  #lastAnswerAt = -Infinity;
  #lastTimeoutAt = -Infinity;

  constructor(config: pg.ClientConfig) {
    // A connection that breaks is reported by the query that needs it. Unheard, its event would end the process.
    this.#pool = new pg.Pool({ ...config, max: MOST_CONNECTIONS });
    this.#pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    this.#overdue = new Overdue(config);
  }

  query<Row>(text: string, values: unknown[]): Promise<Row[]> {
    return this.#run({ name: this.#nameOf(text), text, values });
  }

  commit<Row>(text: string, values: unknown[]): Promise<Row[]> {
    return this.#overdue.count < MOST_OVERDUE_FOR_COMMITS ? this.query(text, values) : Promise.reject(new NoAnswer());
  }

  /** Runs several statements in one transaction and one round trip, and gives the rows of the last. */
  script<Row>(statements: string[]): Promise<Row[]> {
    return this.#run({ text: statements.join('; ') });
  }

  async end(): Promise<void> {
    this.#overdue.close();
    await this.#pool.end();
  }

  async #run<Row>(statement: pg.QueryConfig): Promise<Row[]> {
    const beganAt = performance.now();
    if (beganAt - this.#lastTimeoutAt < FAIL_FAST_MS) throw new NoAnswer();
    let client: pg.PoolClient | undefined;
    let answer: Promise<Row[]> | undefined;
    try {
      client = await this.#connect();
      if (!this.#sessions.has(client)) await this.#setUp(client);
      answer = lastRows(client.query(statement));
      const rows = await inTime(answer);
      client.release();
      this.#lastAnswerAt = performance.now();
      return rows;
    } catch (error) {
      if (client) this.#giveBack(client, error, answer);
      this.#noteFailure(error, beganAt);
      throw error;
    }
  }

  async #connect(): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      const isStale = (this.#sessions.get(client)?.generation ?? this.#generation) < this.#generation;
      if (!isStale) return client;
      discard(client);
    }
  }

  async #setUp(client: pg.PoolClient): Promise<void> {
    const generation = this.#generation;
    const answer = lastRows<{ process: number }>(client.query(`${SETTINGS}; select pg_backend_pid() as process`));
    const [{ process }] = await inTime(answer);
    this.#sessions.set(client, { generation, process });
  }

  #giveBack(client: pg.PoolClient, error: unknown, answer: Promise<unknown> | undefined): void {
    const session = this.#sessions.get(client);
    if (session && isStatementsFault(error)) client.release();
    else if (session && answer && error instanceof NoAnswer) {
      this.#overdue.untilOver(session.process, answer).then(() => discard(client));
    } else discard(client);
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

/** The driver gives a list of results for several statements, though its types do not say so. */
async function lastRows<Row>(answer: Promise<pg.QueryResult | pg.QueryResult[]>): Promise<Row[]> {
  const results = await answer;
  return (Array.isArray(results) ? results[results.length - 1] : results).rows;
}

function inTime<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new NoAnswer()), TIMEOUT_MS);
    answer.then(resolve, reject).then(() => clearTimeout(timer));
  });
}

/** The connection keeps its place in the pool until the server has hung up, so that its successor is not one too many. */
async function discard(client: pg.PoolClient): Promise<void> {
  const { connection } = client as unknown as pg.Client;
  await Promise.race([(client as unknown as pg.Client).end().catch(ignore), sleep(GOODBYE_MS)]);
  connection.stream.destroy();
  client.release(true);
}
