import { type StoredMatch, statusOf } from '../store/records.ts';
import type { Matchmaking } from './matchmaking.ts';
import type { Parts } from './parts.ts';
import { acted, checked } from './transitions.ts';

/** A pause this long between sweeps means that the process or its database stood still. */
const STALL_MS = 2500;
const BATCH = 50;

/** Enforces deadlines. Every node sweeps; the revision lets only one of them end a match. */
export class Sweeper {
  #upSince: number;
  #lastSeen: number;
  #lastSweep = 0;
  #failures = 0;

  constructor(
    private readonly parts: Parts,
    private readonly matchmaking: Matchmaking,
  ) {
    this.#upSince = this.#lastSeen = parts.now();
  }

  async sweep(): Promise<void> {
    const { store, now } = this.parts;
    // Only what was due at the last sweep: after a pause this timer runs first, ahead of moves that were sent in time.
    const cutoff = this.#lastSweep;
    this.#lastSweep = now();
    for (let more = true; more; ) {
      const overdue = await store.overdue(cutoff, this.#uptime(), BATCH);
      await Promise.all(overdue.map((id) => this.#expire(id, cutoff)));
      more = overdue.length === BATCH;
    }
    this.#uptime();
  }

  /** The time since the last outage. An outage is not the player's fault, so each match's grace counts from there. */
  #uptime(): number {
    const { store, now } = this.parts;
    const time = now();
    if (store.failures !== this.#failures || time - this.#lastSeen > STALL_MS) this.#upSince = time;
    [this.#failures, this.#lastSeen] = [store.failures, time];
    return time - this.#upSince;
  }

  async #expire(id: string, cutoff: number): Promise<void> {
    const { ledger, now } = this.parts;
    // The query goes by `checkAt`, and moves may have put the deadline off since.
    const isDue = ({ deadline, grace }: StoredMatch) =>
      deadline !== null && deadline <= cutoff && grace <= this.#uptime();
    const match = await ledger.update(id, (match, rules) =>
      statusOf(match) === 'playing' && isDue(match) ? acted(match, rules, { type: 'timeout' }, now()) : checked(match),
    );
    if (statusOf(match) === 'waiting' && isDue(match)) await this.matchmaking.withdraw(match);
  }
}
