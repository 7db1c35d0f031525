import { spareTime } from './spare-time.ts';

/**
 * For work that is too heavy to do all at once. A few tasks run at a time, each starting in spare time,
 * and the next is taken from one key after another. So whoever asks for a great deal mostly delays only themselves.
 */
export class FairQueue {
  readonly #waiting = new Map<string, (() => void)[]>();
  #running = 0;

  constructor(private readonly most: number) {}

  async run<T>(key: string, task: () => T | Promise<T>): Promise<T> {
    if (this.#running < this.most) this.#running++;
    else await new Promise<void>((start) => this.#line(key).push(start));
    try {
      await spareTime();
      return await task();
    } finally {
      this.#passOn();
    }
  }

  #line(key: string): (() => void)[] {
    const line = this.#waiting.get(key) ?? [];
    this.#waiting.set(key, line);
    return line;
  }

  #passOn(): void {
    for (const [key, [start, ...rest]] of this.#waiting) {
      this.#waiting.delete(key);
      if (rest.length > 0) this.#waiting.set(key, rest);
      start();
      return;
    }
    this.#running--;
  }
}
