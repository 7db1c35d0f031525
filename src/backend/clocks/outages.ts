import type { Interval } from './fairness.ts';

const MOST_KEPT = 20;

/** The times at which this node could not store moves. They go into its report. */
export class Outages {
  #past: Interval[] = [];
  #ongoingSince: number | undefined;

  /**
   * Whether moves are failing although the heartbeat may work. While the heartbeat itself fails nothing can be
   * reported, so such an outage is simply added once it is over.
   */
  get isOngoing(): boolean {
    return this.#ongoingSince !== undefined;
  }

  begin(since: number): void {
    this.#ongoingSince ??= since;
  }

  end(now: number): void {
    if (this.#ongoingSince !== undefined) this.add(this.#ongoingSince, now);
    this.#ongoingSince = undefined;
  }

  /** Adds an outage that has lasted until now, and merges it with those that it overlaps. */
  add(since: number, now: number): void {
    const earlier = this.#past.filter(([, to]) => to < since);
    const overlapping = this.#past.filter(([, to]) => to >= since);
    const from = Math.min(since, ...overlapping.map(([from]) => from));
    this.#past = [...earlier.slice(1 - MOST_KEPT), [from, now]];
  }

  /** Oldest first. */
  list(now: number): Interval[] {
    // An outage can lie in the future only if the database's clock has been set back.
    this.#past = this.#past.filter(([, to]) => to <= now);
    if (this.#ongoingSince !== undefined) this.add(this.#ongoingSince, now);
    return this.#past;
  }
}
