import pLimit from 'p-limit';
import pg from 'pg';
import { codeOf, type Driver, type Hints, type Row, type Script, type Statement } from './driver.ts';
import { migrate } from './migrations.ts';
import { Notifier } from './notifier.ts';
import type { Change, Write } from './records.ts';
import { bundleRow, isPlain, writeChange } from './writes.ts';

const TIMEOUT_MS = 2000;
/** A unique violation or a deadlock: another writer got there first. */
const LOST_A_RACE = ['23505', '40P01'];

/** Many matches' plain changes in one statement. The rows are locked in id order, so two nodes cannot deadlock. */
const WRITE_PLAIN = `
  with locked as (select id from matches where id = any($1) order by id collate "C" for update),
  written as (
    update matches m set revision = c.revision, data = c.data
    from unnest($1::text[], $2::int[], $3::int[], string_to_array($4, E'\\n')) as c (id, expected, revision, data)
    where m.id = c.id and m.revision = c.expected and m.id = any(array(select id from locked))
    returning m.id),
  bundled as (
    insert into rounds select r->>0, (r->>1)::int, r->>2 from jsonb_array_elements($5) r
    where r->>0 in (select id from written))
  select id from written`;

export class Postgres implements Driver {
  readonly idIsListed = 'id = any(array(select json_array_elements_text($1)))';
  readonly #pool: pg.Pool;
  readonly #notifier: Notifier;
  /** Half of the pool, so that a burst of them neither starves reads nor times out waiting for a connection. */
  readonly #transactions = pLimit(5);
  #hungAt = -Infinity;

  static async open(url: string): Promise<Postgres> {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    const config = { connectionString: url, connectionTimeoutMillis: TIMEOUT_MS, keepAlive: true, types };
    // A migration may take long, so its connection has no limit on a query.
    const client = new pg.Client({ ...config, connectionTimeoutMillis: 5 * TIMEOUT_MS }).on('error', () => {});
    try {
      await client.connect();
      await transaction(client, migrateAlone());
    } finally {
      await client.end();
    }
    // One timeout frees this node from a silent database; the other frees the database from an abandoned query.
    return new Postgres({ ...config, query_timeout: TIMEOUT_MS, statement_timeout: TIMEOUT_MS });
  }

  private constructor(config: pg.ClientConfig) {
    // A connection that breaks is reported by the query that needs it; unheard, its event would end the process.
    this.#pool = new pg.Pool(config).on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    this.#notifier = new Notifier(config);
  }

  query(statement: Statement): Promise<Row[]> {
    return this.#withClient((client) => run(client, statement));
  }

  async commit(changes: readonly Change[]): Promise<boolean[]> {
    // One statement cannot write a row twice, so it takes only the first change to each match.
    const plain = new Map(
      changes
        .filter(isPlain)
        .map(([write]) => [write.after.id, write] as const)
        .reverse(),
    );
    const together = this.#writePlain([...plain.values()]);
    const outcomes = changes.map(async (change) => {
      const { id } = change[0].after;
      const written =
        plain.get(id) === change[0]
          ? (await together).has(id)
          : await this.#transactions(() => this.#writeWhole(change));
      if (written) for (const { after } of change) this.#notifier.announce(after.id, after.revision);
      return written;
    });
    return Promise.all(outcomes);
  }

  listen(hints: Hints): void {
    this.#notifier.start(hints);
  }

  async close(): Promise<void> {
    await Promise.all([this.#notifier.close(), this.#pool.end()]);
  }

  async #writePlain(writes: Write[]): Promise<Set<string>> {
    if (writes.length === 0) return new Set();
    const values = [
      writes.map(({ after }) => after.id),
      writes.map(({ before }) => before?.revision),
      writes.map(({ after }) => after.revision),
      // JSON holds no line breaks, and joining with them spares escaping each document as an array element.
      writes.map(({ after }) => JSON.stringify(after)).join('\n'),
      JSON.stringify(writes.filter(({ bundle }) => bundle).map(bundleRow)),
    ];
    const rows = await this.#withClient((client) => run(client, [WRITE_PLAIN, ...values]));
    return new Set(rows.map(({ id }) => id));
  }

  #writeWhole(change: Change): Promise<boolean> {
    return this.#withClient((client) =>
      transaction(client, writeChange(change)).catch(async (error) => {
        if (!LOST_A_RACE.includes(codeOf(error))) throw error;
        await client.query('rollback');
        return false;
      }),
    );
  }

  async #withClient<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const began = performance.now();
    // Requests queued behind one that has just timed out fail at once, rather than each waiting its own turn.
    if (began - this.#hungAt < 250) throw new Error('The database is not answering.');
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#pool.connect();
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // It may be stuck in a query or a transaction, so it is closed and not reused.
      client?.release(true);
      if (performance.now() - began > 0.9 * TIMEOUT_MS) this.#hungAt = performance.now();
      throw error;
    }
  }
}

const names = new Map<string, string>();

/** A statement with a name is parsed and planned once for each connection. */
async function run(client: pg.ClientBase, [text, ...values]: readonly [string, ...unknown[]]): Promise<Row[]> {
  if (!names.has(text)) names.set(text, `s${names.size}`);
  return (await client.query({ name: names.get(text), text, values })).rows;
}

async function transaction(client: pg.ClientBase, script: Script): Promise<boolean> {
  // A node that freezes or is cut off in mid-transaction must not keep its locks.
  await client.query('begin isolation level read committed; set local idle_in_transaction_session_timeout = 5000');
  let step = script.next();
  while (!step.done) step = script.next(await run(client, step.value));
  await client.query(step.value ? 'commit' : 'rollback');
  return step.value;
}

/** Nodes that start together take turns, and all but the first find nothing to do. */
function* migrateAlone(): Script {
  yield ["select pg_advisory_xact_lock(hashtext('throwdown'))"];
  return yield* migrate();
}
