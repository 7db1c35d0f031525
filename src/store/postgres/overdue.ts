import type pg from 'pg';
import { sleep } from '../../scheduling/sleep.ts';
import { connect, TIMEOUT_MS } from './connection.ts';

const ASK_MS = 250;
const STILL_AT_WORK = "select pid from pg_stat_activity where pid = any($1) and state <> 'idle'";

/**
 * The statements that have had no answer in time, and whose connections must therefore stay counted.
 *
 * Closing one would not end its process on the server: a commit that waits for a standby heeds neither that nor a
 * timeout. Cancelling it would, but would also show the commit to everyone before the standby has it. So a statement is
 * over only when it is answered, or when the server says that nothing is at work on it, as after a cut or a failover.
 */
export class Overdue {
  readonly #statements = new Set<{ process: number; end(): void }>();
  #isAsking = false;
  #isClosed = false;

  constructor(private readonly config: pg.ClientConfig) {}

  get count(): number {
    return this.#statements.size;
  }

  /** `process` is the id of the server's process that was given the statement. */
  async untilOver(process: number, answer: Promise<unknown>): Promise<void> {
    if (this.#isClosed) return;
    const statement = { process, end() {} };
    const isOver = new Promise<void>((resolve) => {
      statement.end = resolve;
    });
    answer.then(statement.end, statement.end);
    this.#statements.add(statement);
    if (!this.#isAsking) this.#askWhileAnyIsLeft();
    await isOver;
    this.#statements.delete(statement);
  }

  close(): void {
    this.#isClosed = true;
    for (const { end } of this.#statements) end();
  }

  async #askWhileAnyIsLeft(): Promise<void> {
    this.#isAsking = true;
    let client: pg.Client | undefined;
    await sleep(ASK_MS);
    while (this.#statements.size > 0) {
      try {
        client ??= await connect({ ...this.config, query_timeout: TIMEOUT_MS });
        await this.#endThoseAtRest(client);
      } catch {
        client?.end().catch(() => {});
        client = undefined;
      }
      await sleep(ASK_MS);
    }
    this.#isAsking = false;
    client?.end().catch(() => {});
  }

  async #endThoseAtRest(client: pg.Client): Promise<void> {
    const asked = [...this.#statements];
    const { rows } = await client.query<{ pid: number }>(STILL_AT_WORK, [asked.map(({ process }) => process)]);
    for (const { process, end } of asked) if (!rows.some(({ pid }) => pid === process)) end();
  }
}
