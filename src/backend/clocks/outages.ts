import type { Interval } from './fairness.ts';

const MOST_KEPT = 20;

/** What has shown an outage while the heartbeat worked: moves that keep failing, a full disk, or locks on every match. */
type Sign = 'moves' | 'disk' | 'locks';

/** The times at which this node could not store moves. They go into its report. */
export class Outages {
  #past: Interval[] = [];
  /** Since when each sign that is still there has been. */
  readonly #ongoing = new Map<Sign, number>();

  /** While the heartbeat itself fails nothing can be reported, so such an outage is simply added once it is over. */
  get isOngoing(): boolean {
    return this.#ongoing.size > 0;
  }

  begin(sign: Sign, since: number): void {
    if (!this.#ongoing.has(sign)) this.#ongoing.set(sign, since);
  }

  end(sign: Sign, now: number): void {
    const since = this.#ongoing.get(sign);
    if (since !== undefined) this.add(since, now);
    this.#ongoing.delete(sign);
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
    for (const since of this.#ongoing.values()) this.add(since, now);
    return this.#past;
  }
}
