import type { Store } from '../../store/store.ts';
import { FRESH_MS } from './heartbeat.ts';
import type { Outages } from './outages.ts';
import type { TimeSource } from './time-source.ts';

/** A busy node's own commit can have every row for a moment, but not at each look for this long. */
const LASTING_MS = 2000;

/**
 * Finds the outage in which another program has locked the rows of all the matches in play, as an operator's `update`
 * does until its transaction ends. Heartbeats go on working then, and each move only seems to meet one busy match.
 */
export class LockWatch {
  #firstSeen: { at: number; elapsed: number } | undefined;

  constructor(
    private readonly store: Store,
    private readonly time: TimeSource,
    private readonly outages: Outages,
  ) {}

  async look(): Promise<void> {
    const seen = this.#firstSeen ?? { at: this.time.now(), elapsed: this.time.elapsed() };
    // A match that has been made since is free, and says nothing of whether the others still are not.
    const isLocked = await this.store.areMatchesLocked(seen.at);
    this.#firstSeen = isLocked ? seen : undefined;
    if (!isLocked) this.outages.end('locks', this.time.now());
    else if (this.time.elapsed() - seen.elapsed >= LASTING_MS) this.outages.begin('locks', seen.at - FRESH_MS);
  }
}
