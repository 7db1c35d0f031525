import { setImmediate as nextTurn } from 'node:timers/promises';

const GAP_MS = 10;
const UNPACED_MS = 50;

/**
 * Says when the next batch starts. A commit costs far more than a change, so a busy node leaves a gap between commits.
 * The gap ends early when waiting would gather nothing: once those whom the last commit answered are back.
 */
export class Pacer {
  #dueAt = 0;
  #unpacedUntil = 0;
  #answered = new Set<string>();
  #awaited = 0;
  #arrivals = 0;
  #wake: (() => void) | undefined;

  /** A commit has answered `count` commands, which were about these matches and players. */
  committed(count: number, subjects: Set<string>): void {
    this.#dueAt = performance.now() + GAP_MS;
    this.#answered = subjects;
    this.#awaited = Math.ceil(count / 2);
  }

  arrived(match: string | undefined, player: string | undefined): void {
    this.#arrivals++;
    const isBack = this.#answered.has(match ?? '') || this.#answered.has(player ?? '');
    if (isBack && --this.#awaited <= 0) this.#wake?.();
  }

  async wait(): Promise<void> {
    const now = performance.now();
    if (this.#awaited > 0 && now < this.#dueAt && now > this.#unpacedUntil) {
      const arrivals = this.#arrivals;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, this.#dueAt - now);
        this.#wake = () => resolve(clearTimeout(timer));
      });
      this.#wake = undefined;
      // Nobody else came, so the node is quiet, or has one caller who waits for each answer.
      if (arrivals === this.#arrivals) this.#unpacedUntil = performance.now() + UNPACED_MS;
    }
    // Whatever has reached the sockets by now joins the batch.
    await nextTurn();
  }
}
