import type { StoredMatch } from '../store/records.ts';

/** Hears every committed state that the node learns of, so it may hear a version twice. */
export interface Watcher {
  show(match: StoredMatch): void;
}

export class Watchers {
  readonly #byMatch = new Map<string, Set<Watcher>>();

  /** Add a watcher before reading the match, or a change that falls between the two is missed. */
  add(id: string, watcher: Watcher): void {
    this.#byMatch.set(id, (this.#byMatch.get(id) ?? new Set<Watcher>()).add(watcher));
  }

  remove(id: string, watcher: Watcher): void {
    const watchers = this.#byMatch.get(id);
    watchers?.delete(watcher);
    if (watchers?.size === 0) this.#byMatch.delete(id);
  }

  has(id: string): boolean {
    return this.#byMatch.has(id);
  }

  ids(): string[] {
    return [...this.#byMatch.keys()];
  }

  publish(match: StoredMatch): void {
    for (const watcher of this.#byMatch.get(match.id) ?? []) watcher.show(match);
  }
}
