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

/** What is known of a connection that has been set up. */
interface Session {
  generation: number;
  /** The id of the process that serves it. */
  process: number;
  /** It was opened while the database took no writes, and may go on refusing them once the database takes them again. */
  isReadOnly: boolean;
}

const ABOUT_SESSION = `select pg_backend_pid() as process, current_setting('transaction_read_only') = 'on' as "isReadOnly"`;

type Purpose = 'read' | 'write';

/** Runs statements on pooled connections, and gets over a server that has hung, restarted or failed over. */
export class Pool {
  readonly #pool: pg.Pool;
  readonly #overdue: Overdue;
  /** Rises with each failure of the server. A connection from an earlier generation is not used again. */
  #generation = 0;
  readonly #sessions = new WeakMap<pg.PoolClient, Session>();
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
    return this.#run({ name: this.#nameOf(text), text, values }, 'read');
  }

  commit<Row>(text: string, values: unknown[]): Promise<Row[]> {
    if (this.#overdue.count >= MOST_OVERDUE_FOR_COMMITS) return Promise.reject(new NoAnswer());
    return this.#run({ name: this.#nameOf(text), text, values }, 'write');
  }

  /** Runs several statements, which may write, in one transaction and one round trip, and gives the rows of the last. */
  script<Row>(statements: string[]): Promise<Row[]> {
    return this.#run({ text: statements.join('; ') }, 'write');
  }

  async end(): Promise<void> {
    this.#overdue.close();
    await this.#pool.end();
  }

  async #run<Row>(statement: pg.QueryConfig, purpose: Purpose): Promise<Row[]> {
    const beganAt = performance.now();
    if (beganAt - this.#lastTimeoutAt < FAIL_FAST_MS) throw new NoAnswer();
    let client: pg.PoolClient | undefined;
    let answer: Promise<Row[]> | undefined;
    try {
      client = await this.#connect(purpose);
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

  async #connect(purpose: Purpose): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      const session = this.#sessions.get(client);
      if (!session) return client;
      const isStale = session.generation < this.#generation || (session.isReadOnly && purpose === 'write');
      if (!isStale) return client;
      discard(client);
    }
  }

  async #setUp(client: pg.PoolClient): Promise<void> {
    const generation = this.#generation;
    const answer = lastRows<Omit<Session, 'generation'>>(client.query(`${SETTINGS}; ${ABOUT_SESSION}`));
    const [about] = await inTime(answer);
    this.#sessions.set(client, { generation, ...about });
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

export function inTime<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    // After a pause of this process the timer fires first, so the sockets are read once more before giving up.
    const giveUp = () => setImmediate(() => reject(new NoAnswer()));
    const timer = setTimeout(giveUp, TIMEOUT_MS);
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
