import type { SocketRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import type { Report } from '../clocks/reports.ts';
import type { Presence } from './presence.ts';

const PAGE = 1000;

/** Starts an absence for each player whose socket was on a node that has stopped or died. */
export class LostSockets {
  /** The nodes that have been dealt with, each with the heartbeat that was its last at the time. */
  readonly #done = new Map<string, number>();
  #hasEarlierRuns: boolean;

  constructor(
    private readonly store: Store,
    private readonly presence: Presence,
  ) {
    this.#hasEarlierRuns = !store.peers;
  }

  /** Deals with one page of them. Gives whether there may be more. */
  async closeSome(own: Report, unreachable: readonly Report[]): Promise<boolean> {
    if (this.#hasEarlierRuns) {
      // A SQLite database has one node, so any other's rows are from before a restart.
      this.#hasEarlierRuns = await this.#close(this.store.nodes.socketsNotOn(this.presence.node, PAGE), own.startedAt);
      return this.#hasEarlierRuns;
    }
    const node = unreachable.find(({ id, beat }) => this.#done.get(id) !== beat);
    if (!node) return false;
    // A node that has died may have served for a moment after its last report. Its players get the benefit of the doubt.
    const hasMore = await this.#close(this.store.nodes.socketsOn(node.id, PAGE), node.upTo);
    if (!hasMore) this.#done.set(node.id, node.beat);
    return true;
  }

  async #close(page: Promise<SocketRow[]>, lastSeenAt: number): Promise<boolean> {
    const rows = await page;
    await Promise.all(rows.map((row) => this.presence.closeRow(row, lastSeenAt)));
    return rows.length === PAGE;
  }
}
