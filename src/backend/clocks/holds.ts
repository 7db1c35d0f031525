import type { Report } from './reports.ts';

export interface Hold {
  /** The hold keeps back any deadline from this time on. */
  readonly since: number;
  release(): void;
}

/**
 * The matches that this node still has something to store for. They go into its report, and no node enforces the
 * deadline of a match that has been held since before that deadline.
 */
export class Holds {
  readonly #held = new Set<{ match: string; since: number }>();
  /** The `upTo` of the last report that was written. Before the first, nothing has been promised to anyone. */
  #reportedUpTo = Infinity;

  /**
   * A move that is read now may have lain in its socket for any length of time, if the process has been paused. So every
   * hold is dated back to where the last report ends, which also means that the next report is sure to list it.
   */
  add(match: string, since: number): Hold {
    const held = { match, since: Math.min(since, this.#reportedUpTo + 1) };
    this.#held.add(held);
    return { since: held.since, release: () => this.#held.delete(held) };
  }

  /** Each match that has been held since this time or before, with the start of its earliest hold. */
  listUpTo(time: number): Report['holds'] {
    const earliest = new Map<string, number>();
    for (const { match, since } of this.#held) {
      if (since <= time && since < (earliest.get(match) ?? Infinity)) earliest.set(match, since);
    }
    return [...earliest];
  }

  noteReported(upTo: number): void {
    this.#reportedUpTo = upTo;
  }
}
