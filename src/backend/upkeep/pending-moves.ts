import { Refusal } from '../../protocol/codes.ts';
import type { Clock } from './clock.ts';
import type { Heartbeat } from './heartbeat.ts';
import { SILENCE_MS } from './reports.ts';

const RETRY_MS = 250;

const mayPass = (error: unknown) => !(error instanceof Refusal) || error.code === 'unavailable';

/**
 * Moves that have reached this node and are not yet committed. Each holds its match's deadline. One that fails is
 * answered with its error, and yet tried again for as long as other nodes would wait for this one.
 */
export class PendingMoves {
  readonly #retrying = new Set<string>();
  #closed = false;

  constructor(
    private readonly heartbeat: Heartbeat,
    private readonly clock: Clock,
  ) {}

  async commit<T>(match: string, turn: string, receivedAt: number, attempt: () => Promise<T>): Promise<T> {
    const release = this.heartbeat.hold(match, receivedAt);
    try {
      return await attempt();
    } catch (error) {
      if (mayPass(error)) this.#retry(match, `${match} ${turn}`, receivedAt, attempt);
      throw error;
    } finally {
      release();
    }
  }

  close(): void {
    this.#closed = true;
  }

  async #retry(match: string, key: string, receivedAt: number, attempt: () => Promise<unknown>): Promise<void> {
    // A client that sends its move again adds nothing to the first copy.
    if (this.#retrying.has(key)) return;
    this.#retrying.add(key);
    const release = this.heartbeat.hold(match, receivedAt);
    for (let again = true; again && this.clock.now() - receivedAt <= SILENCE_MS; ) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS).unref());
      if (this.#closed) return;
      again = await attempt().then(() => false, mayPass);
    }
    release();
    this.#retrying.delete(key);
  }
}
