import { Refusal } from '../../protocol/codes.ts';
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
}

/**
 * Tells an outage, which fails the health check and stops every clock, from a fault of one match, which stops its own.
 * The first row that fits decides.
 *
 * | A match fails again, and                             | It is                                                 |
 * | ---------------------------------------------------- | ----------------------------------------------------- |
 * | the disk is full                                     | an outage                                             |
 * | it waits for a locked row                            | its own fault; `lock-watch.ts` sees if all are locked |
 * | its page is damaged, or a move has been stored since | its own fault                                         |
 * | another match is failing too                         | an outage, until any move is stored                   |
 * | the database has failed, and takes no other match    | the same                                              |
 * | otherwise                                            | its own fault                                         |
 */
export class Diagnosis {
  /** Counts the commits that have stored a move. */
  movesStored = 0;
  /** The matches that are failing for no known reason. */
  readonly #failing = new Set<string>();
  #diskTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly time: TimeSource,
    private readonly outages: Outages,
    /** Tries to write a match that is not stuck, and gives whether that has worked. */
    private readonly tryAnotherMatch: () => Promise<boolean>,
  ) {}

  /** Gives whether the fault is known to be the match's own. */
  async noteFailure({ match, error, since, movesStoredThen }: Failure): Promise<boolean> {
    if (error instanceof StoreError && error.isDiskFull) {
      this.#noteFullDisk(since);
      return false;
    }
    const isExplained = error instanceof Refusal || (error instanceof StoreError && error.isDamage);
    const hasMoveBeenStored = () => this.movesStored !== movesStoredThen;
    if (isExplained || hasMoveBeenStored()) {
      this.noteNotFailing(match);
      return true;
    }

    this.#failing.add(match);
    // These are asked again after the trial write, since another match may have failed or moved meanwhile.
    const isAlone = () => this.#failing.size === 1;
    const isDatabaseWell = isAlone() && (!(error instanceof StoreError) || (await this.tryAnotherMatch()));
    const isOwnFault = (isDatabaseWell && isAlone()) || hasMoveBeenStored();
    if (isOwnFault) this.outages.end('moves', this.time.now());
    else this.outages.begin('moves', since);
    return isOwnFault;
  }

  noteNotFailing(match: string): void {
    if (this.#failing.delete(match) && this.#failing.size === 0) this.outages.end('moves', this.time.now());
  }

  noteStoredMove(): void {
    this.movesStored++;
    if (this.#failing.size === 0) return;
    this.#failing.clear();
    this.outages.end('moves', this.time.now());
  }

  #noteFullDisk(since: number): void {
    this.outages.begin('disk', since);
    clearTimeout(this.#diskTimer);
    this.#diskTimer = setTimeout(() => this.outages.end('disk', this.time.now()), DISK_CLEAR_MS).unref();
  }
}
