/**
 * The time that deadlines go by. It runs on the process's own steady timer, so setting the machine's clock does not move
 * it, and where nodes share a database it is kept in step with that database's clock.
 */
export class Clock {
  #offset = 0;
  #last = -Infinity;
  readonly #source: () => number;

  /** A clock that is `given`, as by a test, is believed, except that it never goes back. */
  constructor(private readonly given?: () => number) {
    this.#source = given ?? (() => performance.now());
    if (!given) this.#offset = Date.now() - performance.now();
  }

  readonly now = (): number => {
    const time = this.#source();
    if (time < this.#last) this.#offset += this.#last - time;
    this.#last = time;
    return Math.floor(time + this.#offset);
  };

  /** Makes the smallest change after which the time is between these two. */
  confine(earliest: number, latest = Infinity): void {
    const now = this.now();
    if (!this.given) this.#offset += Math.min(Math.max(now, earliest), latest) - now;
  }
}
