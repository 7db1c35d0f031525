/** A lock for each key. Those who want the same key get it one after another, and other keys do not wait for them. */
export class Lanes<Key = string> {
  /** For each key that is taken, those who wait for it. Every socket has lanes, so an empty map is not kept. */
  #waiting: Map<Key, (() => void)[]> | undefined;

  isTaken(key: Key): boolean {
    return this.#waiting?.has(key) ?? false;
  }

  /** Takes a place in the lane at once. Gives a promise of the turn, or nothing if it has already come. */
  enter(key: Key): Promise<void> | undefined {
    this.#waiting ??= new Map();
    const others = this.#waiting.get(key);
    if (others) return new Promise((takeTurn) => others.push(takeTurn));
    this.#waiting.set(key, []);
    return undefined;
  }

  /** Ends a turn. */
  leave(key: Key): void {
    const next = this.#waiting?.get(key)?.shift();
    if (next) next();
    else if (this.#waiting?.delete(key) && this.#waiting.size === 0) this.#waiting = undefined;
  }

  /** Runs a task in its turn. One that has nothing ahead of it starts at once. */
  async run<T>(key: Key, task: () => Promise<T>): Promise<T> {
    const turn = this.enter(key);
    if (turn) await turn;
    try {
      return await task();
    } finally {
      this.leave(key);
    }
  }
}
