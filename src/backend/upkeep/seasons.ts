import { Refusal } from '../../protocol/codes.ts';
import { FairQueue } from '../../scheduling/fair-queue.ts';
import type { PoolRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import { newStamp } from '../ids.ts';
import type { Ledger } from '../ledger/ledger.ts';

/** Each takes two commits of its own, so the pools that end at one moment are closed a few at a time. */
const POOLS_AT_ONCE = 4;
const MOST_POOLS = 1000;
/** A match whose row is locked is left to the next time, so that it delays no other pool. */
const MOST_TRIES = 2;

/**
 * Ends the seasons of pools. A pool may be called final only when no match can change its leaderboard any more, and
 * waiting cannot show that, since a commit which was decided before the end can hang for any length of time. So:
 *
 * 1. The pool is stored as closing. A finish reads its match and then its pool, so any finish that has not yet read both
 *    changes no rating.
 * 2. Each of its unfinished matches is rewritten. That fails while an earlier commit hangs on the row, and it changes the
 *    stamp, so that none can land afterwards.
 * 3. The pool is stored as final.
 *
 * Every node does this, and each step is safe to repeat.
 */
export class Seasons {
  readonly #turns = new FairQueue(POOLS_AT_ONCE);

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  async closeEnded(now: number): Promise<void> {
    const ended = await this.store.pools.endedBy(now, MOST_POOLS);
    await Promise.all(ended.map((pool) => this.#turns.run(pool.name, () => this.#close(pool))));
  }

  /** Withdraws those who wait under the pool's name but no longer fit it. Reading such a match is what does that. */
  async withdrawStranded(pool: string): Promise<void> {
    const waiting = (await this.store.pools.unfinishedMatches(pool)).filter(({ status }) => status === 'waiting');
    await Promise.all(waiting.map(({ id }) => this.ledger.submit({ type: 'read', match: id })));
  }

  async #close(ended: PoolRow): Promise<void> {
    const closing = ended.status === 'closing' ? ended : await this.#store(ended, 'closing');
    if (!closing) return;
    const rewrite = async ({ id: match, status }: { id: string; status: string }) => {
      if (status === 'waiting') await this.ledger.submit({ type: 'withdraw', match }, { mostTries: MOST_TRIES });
      // One that was waiting may have started since.
      await this.ledger.submit({ type: 'rewrite', match }, { mostTries: MOST_TRIES });
    };
    try {
      await Promise.all((await this.store.pools.unfinishedMatches(closing.name)).map(rewrite));
      await this.#store(closing, 'final');
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** Gives nothing if somebody else has changed the pool first. */
  async #store(pool: PoolRow, status: 'closing' | 'final'): Promise<PoolRow | undefined> {
    const next = { ...pool, status, stamp: newStamp() };
    const [result] = await this.store.write([[{ kind: 'swapPool', row: { ...next, expected: pool.stamp } }]]);
    return result === 'written' ? next : undefined;
  }
}
