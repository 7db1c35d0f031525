import { spareTime } from '../../scheduling/spare-time.ts';

const MOST_MS_A_TURN = 8;

/**
 * For work that is light by itself, but heavy when a crowd asks for it together. It is done at once until it has had
 * its share of this turn of the event loop, and after that in spare time.
 */
export class TurnBudget {
  #spentMs = 0;
  #willReset = false;

  async run<T>(work: () => T): Promise<T> {
    if (this.#spentMs >= MOST_MS_A_TURN) await spareTime();
    const beganAt = performance.now();
    const result = work();
    this.#spentMs += performance.now() - beganAt;
    if (!this.#willReset) setImmediate(() => this.#reset());
    this.#willReset = true;
    return result;
  }

  #reset(): void {
    this.#spentMs = 0;
    this.#willReset = false;
  }
}
