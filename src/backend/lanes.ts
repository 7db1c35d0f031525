/** Runs the tasks that share a key one after another. A task that has nothing ahead of it starts at once. */
export class Lanes {
  /** Made when needed, since every idle socket has lanes. */
  #last: Map<string, Promise<unknown>> | undefined;

  has(key: string): boolean {
    return this.#last?.has(key) ?? false;
  }

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    this.#last ??= new Map();
    const last = this.#last;
    const turn = last.get(key)?.then(task, task) ?? task();
    const tidy = () => last.get(key) === turn && last.delete(key);
    last.set(key, turn);
    turn.then(tidy, tidy);
    return turn;
  }
}
