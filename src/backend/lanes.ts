/** Runs the tasks that share a key one after another. A task that has nothing ahead of it starts at once. */
export class Lanes {
  /** There only while something runs. Every socket has lanes, and a map that is kept churns in the old generation. */
  #last: Map<string, Promise<unknown>> | undefined;

  has(key: string): boolean {
    return this.#last?.has(key) ?? false;
  }

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const turn = this.#last?.get(key)?.then(task, task) ?? task();
    const tidy = () => {
      if (this.#last?.get(key) !== turn) return;
      if (this.#last.size === 1) this.#last = undefined;
      else this.#last.delete(key);
    };
    this.#last = (this.#last ?? new Map()).set(key, turn);
    turn.then(tidy, tidy);
    return turn;
  }
}
