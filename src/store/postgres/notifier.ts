import pg from 'pg';
import type { Hint, HintListener, Peers } from '../driver.ts';

/** A payload must stay under 8,000 bytes, and a hint takes at most 86. */
const HINTS_A_PAYLOAD = 90;
const CHECK_MS = 500;

/**
 * Tells other nodes which matches have changed, and hears the same from them. Hints go out after the commit,
 * because NOTIFY inside a transaction takes a global lock. They carry only ids and stamps, and may be lost.
 */
export class Notifier implements Peers {
  readonly #outbox: string[] = [];
  #client: pg.Client | undefined;
  #timer: NodeJS.Timeout | undefined;
  #busy: Promise<void> | undefined;
  #hints: HintListener | undefined;

  constructor(private readonly config: pg.ClientConfig) {}

  listen(hints: HintListener): void {
    this.#hints = hints;
    // An empty payload now and then finds out a connection that has died in silence.
    this.#timer = setInterval(() => this.#pump(), CHECK_MS);
    this.#pump();
  }

  send({ id, stamp, audience }: Hint): void {
    if (this.#hints && this.#outbox.push([id, stamp, ...audience].join(':')) === 1) setImmediate(() => this.#pump());
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#pump();
    this.#hints = undefined;
    await this.#busy;
    await this.#client?.end();
  }

  #pump(): void {
    if (!this.#hints) return;
    this.#busy ??= this.#drain(this.#hints).finally(() => {
      this.#busy = undefined;
    });
  }

  async #drain(hints: HintListener): Promise<void> {
    try {
      const client = this.#client ?? (await this.#connect(hints));
      do {
        const payload = this.#outbox.splice(0, HINTS_A_PAYLOAD).join(' ');
        await client.query({
          name: 'hint',
          text: "select pg_notify('throwdown', $1) where $1 <> ''",
          values: [payload],
        });
      } while (this.#outbox.length > 0);
    } catch {
      this.#outbox.length = 0;
      this.#client?.end().catch(() => {});
      this.#client = undefined;
    }
  }

  async #connect(hints: HintListener): Promise<pg.Client> {
    const client = new pg.Client(this.config).on('error', () => {});
    this.#client = client;
    await client.connect();
    const [{ pid }] = (await client.query('select pg_backend_pid() as pid')).rows;
    client.on('notification', ({ payload = '', processId }) => {
      if (processId === pid) return;
      for (const [id, stamp, ...audience] of payload.split(' ').map((hint) => hint.split(':')))
        hints.hear({ id, stamp: Number(stamp), audience });
    });
    await client.query('listen throwdown');
    hints.reconnected();
    return client;
  }
}
