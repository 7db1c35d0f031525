const GAP_MS = 12;
/** After a gap that gathered nothing, there are none until commits have taken this long in all. */
const UNPACED_MS = 50;

/**
 * Says when the next batch starts. A commit costs far more than a change, so a busy node leaves a gap between commits.
 * The gap ends early when waiting would gather nothing: once those whom the last commit answered are back.
 */
export class Pacer {
  #dueAt = 0;
  #unpaced = 0;
  #answered = new Set<string>();
  #awaited = 0;
  #arrivals = 0;
  #wake: (() => void) | undefined;

  /** A commit that `took` so long has answered `count` commands, which were about these matches and players. */
  committed(took: number, count: number, subjects: Set<string>): void {
    this.#unpaced = count > 2 ? 0 : this.#unpaced - took;
    this.#dueAt = performance.now() + GAP_MS;
    this.#answered = subjects;
    this.#awaited = Math.ceil(0.9 * count);
  }

  arrived(match: string | undefined, player: string | undefined): void {
    this.#arrivals++;
    const isBack = this.#answered.has(match ?? '') || this.#answered.has(player ?? '');
    if (isBack && --this.#awaited <= 0) this.#wake?.();
  }

  async wait(): Promise<void> {
    const now = performance.now();
    if (this.#awaited > 0 && now < this.#dueAt && this.#unpaced <= 0) {
      const arrivals = this.#arrivals;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, this.#dueAt - now);
        this.#wake = () => resolve(clearTimeout(timer));
      });
      this.#wake = undefined;
      // Nobody else came, so the node is quiet, or has one caller who waits for each answer.
      if (arrivals === this.#arrivals) this.#unpaced = UNPACED_MS;
    }
    // Whatever has reached the sockets by now joins the batch.
    await new Promise(setImmediate);
  }
}
