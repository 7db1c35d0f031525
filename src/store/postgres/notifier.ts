import pg from 'pg';
import type { Hint, HintListener, Peers } from '../driver.ts';
import { TIMEOUT_MS } from './connection.ts';

/** A payload must stay under this. Hints are ASCII, and that of a group of 256 takes about three quarters of it. */
const PAYLOAD_BYTES = 8000;
/** An empty payload is sent this often, which finds out a connection that has died in silence. */
const CHECK_MS = 500;
const SEND = { name: 'hint', text: "select pg_notify('throwdown', $1) where $1 <> ''" };

const writeHint = ({ id, stamp, audience }: Hint): string => [id, stamp, ...audience].join(':');

function readHint(text: string): Hint {
  const [id, stamp, ...audience] = text.split(':');
  return { id, stamp: Number(stamp), audience };
}

/**
 * Takes as many hints as fit in a payload. One that is too long for any goes without the end of its audience, who then
 * hear of the change when their node next catches up.
 */
export function takePayload(unsent: string[]): string {
  let bytes = 0;
  let count = 0;
  for (const hint of unsent) {
    bytes += hint.length + 1;
    if (bytes >= PAYLOAD_BYTES && count > 0) break;
    count++;
  }
  const payload = unsent.splice(0, count).join(' ');
  return payload.slice(0, PAYLOAD_BYTES - 1);
}

/**
 * Tells the other nodes which matches have changed, and hears the same from them, on a connection of its own.
 *
 * Hints go out after the commit, because NOTIFY inside a transaction holds a global lock until that is on disk. They
 * carry only ids and stamps, because any user of the database can listen to them.
 */
export class Notifier implements Peers {
  readonly #unsent: string[] = [];
  #listener: HintListener | undefined;
  #client: pg.Client | undefined;
  #checkTimer: NodeJS.Timeout | undefined;
  #sending: Promise<void> | undefined;

  constructor(private readonly config: pg.ClientConfig) {}

  listen(listener: HintListener): void {
    this.#listener = listener;
    this.#checkTimer = setInterval(() => this.#startSending(), CHECK_MS);
    this.#startSending();
  }

  send(hint: Hint): void {
    if (!this.#listener) return;
    this.#unsent.push(writeHint(hint));
    // The wait gathers the rest of the batch's hints into the same payload.
    if (this.#unsent.length === 1) queueMicrotask(() => this.#startSending());
  }

  async close(): Promise<void> {
    clearInterval(this.#checkTimer);
    this.#startSending();
    this.#listener = undefined;
    await this.#sending;
    await this.#client?.end();
  }

  #startSending(): void {
    if (this.#listener) this.#sending ??= this.#sendAll(this.#listener);
  }

  /** After a failure, the hints that are left are dropped, and the next check connects again. */
  async #sendAll(listener: HintListener): Promise<void> {
    try {
      const client = await (this.#client ?? this.#connect(listener));
      do {
        await client.query({ ...SEND, values: [takePayload(this.#unsent)] });
      } while (this.#unsent.length > 0);
    } catch {
      this.#unsent.length = 0;
      this.#client?.end().catch(() => {});
      this.#client = undefined;
    }
    this.#sending = undefined;
  }

  async #connect(listener: HintListener): Promise<pg.Client> {
    const client = new pg.Client(this.config).on('error', () => {});
    this.#client = client;
    await client.connect();
    const [{ pid }] = (await client.query('select pg_backend_pid() as pid')).rows;
    client.on('notification', ({ payload = '', processId }) => {
      const isOwn = processId === pid;
      if (!isOwn) for (const hint of payload.split(' ')) listener.hear(readHint(hint));
    });
    // Hints wait for a lock that another program's commit can hold, and the process must not outlive this connection.
    await client.query(`set lock_timeout = ${TIMEOUT_MS}; listen throwdown`);
    listener.reconnected();
    return client;
  }
}
