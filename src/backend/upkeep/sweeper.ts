import { Refusal } from '../../protocol/codes.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';

/** A pause this long between sweeps means that the process or its database stood still. */
const STALL_MS = 2500;
const PAGE = 1000;
/** A match whose row is locked is left to the next sweep, so that it delays no other. */
const TRIES = 2;

/** Enforces deadlines. Every node sweeps; the stamp lets only one of them end a match. */
export class Sweeper {
  #upSince: number;
  #lastSeen: number;
  #lastSweep = 0;
  #failures = 0;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly now: () => number,
  ) {
    this.#upSince = this.#lastSeen = now();
  }

  async sweep(): Promise<void> {
    // Only what was due at the last sweep: after a pause this timer runs first, ahead of moves that were sent in time.
    const cutoff = this.#lastSweep;
    this.#lastSweep = this.now();
    for (let more = true; more; ) {
      const due = await this.store.due(cutoff, PAGE);
      const upSince = this.#noteOutage();
      const expire = ({ id }: { id: string }) =>
        this.ledger.submit({ type: 'expire', match: id, cutoff, upSince }, TRIES).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
        });
      more = (await Promise.all(due.map(expire))).filter(Boolean).length > PAGE / 2;
    }
  }

  #noteOutage(): number {
    const time = this.now();
    if (this.store.failures !== this.#failures || time - this.#lastSeen > STALL_MS) this.#upSince = time;
    [this.#failures, this.#lastSeen] = [this.store.failures, time];
    return this.#upSince;
  }
}
