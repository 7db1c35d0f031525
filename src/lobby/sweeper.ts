import { type StoredMatch, statusOf } from '../store/records.ts';
import type { Matchmaking } from './matchmaking.ts';
import type { Parts } from './parts.ts';
import { acted } from './transitions.ts';

/** A pause this long between sweeps means that the process or its database stood still. */
const STALL_MS = 2500;
const BATCH = 500;

/** Enforces deadlines. Every node sweeps; the revision lets only one of them end a match. */
export class Sweeper {
  #upSince: number;
  #lastSeen: number;
  #failures = 0;

  constructor(
    private readonly parts: Parts,
    private readonly matchmaking: Matchmaking,
  ) {
    this.#upSince = this.#lastSeen = parts.now();
  }

  async sweep(): Promise<void> {
    const { store, now } = this.parts;
    for (let more = true; more; ) {
      const overdue = await store.overdue(now(), this.#uptime(), BATCH);
      const ended = await Promise.all(overdue.map((id) => this.#expire(id)));
      more = overdue.length === BATCH && ended.includes(true);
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

  async #expire(id: string): Promise<boolean> {
    const { ledger, now } = this.parts;
    // Asked again of the match itself: a move may have come in since the query.
    const isDue = ({ deadline, grace }: StoredMatch) =>
      deadline !== null && deadline <= now() && grace <= this.#uptime();
    const match = await ledger.update(id, (match, rules) =>
      statusOf(match) === 'playing' && isDue(match) ? acted(match, rules, { type: 'timeout' }, now()) : match,
    );
    if (statusOf(match) === 'waiting' && isDue(match)) return (await this.matchmaking.withdraw(match)) !== null;
    return statusOf(match) === 'finished';
  }
}
