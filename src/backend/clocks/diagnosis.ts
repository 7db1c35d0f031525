import { StoreError } from '../../store/errors.ts';
import type { Outages } from './outages.ts';
import type { TimeSource } from './time-source.ts';

/** A full disk takes the odd write that fits into a page, so it counts as full until none has failed for this long. */
const DISK_CLEAR_MS = 2000;

/** A match that has failed again. */
export interface Failure {
  match: string;
  error: unknown;
  /** When it first failed, and what `movesStored` was then. */
  since: number;
  movesStoredThen: number;
  hasMoves: boolean;
}

/**
 * Tells an outage, which fails the health check and stops every clock, from a fault of one match, which stops its own.
 * The first row that fits decides.
 *
 * | A match fails again, and                               | It is                                        |
 * | ------------------------------------------------------ | -------------------------------------------- |
 * | the disk is full                                       | an outage                                    |
 * | its page is damaged, or a move has been stored since   | its own fault                                |
 * | the database has failed                                | an outage, until any move is stored          |
 * | its moves wait for anything else, such as a locked row | the same, but only if another match's do too |
 */
export class Diagnosis {
  /** Counts the commits that have stored a move. */
  movesStored = 0;
  /** The matches for which the last two rows hold, each with when it first failed. */
  readonly #failing = new Map<string, number>();
  readonly #waiting = new Map<string, number>();
  #diskTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly time: TimeSource,
    private readonly outages: Outages,
  ) {}

  /** Gives whether the fault is known to be the match's own. */
  noteFailure({ match, error, since, movesStoredThen, hasMoves }: Failure): boolean {
    const isDatabases = error instanceof StoreError;
    const isDiskFull = isDatabases && error.isDiskFull;
    const isOwnFault = !isDiskFull && ((isDatabases && error.isDamage) || this.movesStored !== movesStoredThen);
    this.#forget(match);
    if (isDiskFull) this.#noteFullDisk(since);
    else if (!isOwnFault && isDatabases) this.#failing.set(match, since);
    else if (!isOwnFault && hasMoves) this.#waiting.set(match, since);
    this.#conclude();
    return isOwnFault;
  }

  noteWritten(match: string): void {
    this.#forget(match);
    this.#conclude();
  }

  noteStoredMove(): void {
    this.movesStored++;
    if (this.#failing.size + this.#waiting.size === 0) return;
    this.#failing.clear();
    this.#waiting.clear();
    this.#conclude();
  }

  #forget(match: string): void {
    this.#failing.delete(match);
    this.#waiting.delete(match);
  }

  #conclude(): void {
    const evidence = this.#failing.size === 0 && this.#waiting.size > 1 ? this.#waiting : this.#failing;
    const [since] = evidence.values();
    if (since === undefined) this.outages.end('moves', this.time.now());
    else this.outages.begin('moves', since);
  }

  #noteFullDisk(since: number): void {
    this.outages.begin('disk', since);
    clearTimeout(this.#diskTimer);
    this.#diskTimer = setTimeout(() => this.outages.end('disk', this.time.now()), DISK_CLEAR_MS).unref();
  }
}
