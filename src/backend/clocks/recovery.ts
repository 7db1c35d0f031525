import { Refusal } from '../../protocol/codes.ts';
import { StoreError } from '../../store/errors.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { MatchRecord } from '../match/record.ts';
import { Diagnosis } from './diagnosis.ts';
import { ruleAfterFailure } from './fairness.ts';
import { FRESH_MS, type Heartbeat } from './heartbeat.ts';
import type { Hold, Holds } from './holds.ts';
import type { Outages } from './outages.ts';
import { LONGEST_SILENCE_MS } from './reports.ts';
import type { TimeSource } from './time-source.ts';

const RETRY_MS = 250;
/** A row that is still locked is left to the next attempt. */
const MOST_TRIES = 2;
/** It takes several matches to test the database, since any one may be stuck, locked or in the middle of a move. */
const OTHERS_TO_TRY = 3;

/** A move that could not be stored. Its player has been told so, and it is tried again all the same. */
export interface UnstoredMove {
  /** Copies of one move, which a client sends until it is answered, have the same key. */
  key: string;
  receivedAt: number;
  store(mostTries: number): Promise<unknown>;
}

/** Of a move's copies the earliest is kept, since that is the one that came in time. */
type RetriedMove = UnstoredMove & { lastSentAt: number };

/** A match that the node has failed to write. */
interface StuckMatch {
  id: string;
  /** Keeps its deadline back from the first failure on. */
  hold: Hold;
  moves: Map<string, RetriedMove>;
  /** Counts the failures that have been noted, so that one which comes during an attempt is not overlooked. */
  failures: number;
  /** When an attempt to write it again last failed. One failure alone is no reason to extend a deadline. */
  failedAgainAt?: number;
  /** An attempt has failed although the heartbeat worked. The fault is then the database's, and no node could do better. */
  isStuckEverywhere: boolean;
  /** For a new match whose commit got no answer: until when, in elapsed time, that commit is waited for. */
  awaitedUntil?: number;
}

/** Whether trying again may help. */
export const isServersFault = (error: unknown): boolean => !(error instanceof Refusal) || error.code === 'unavailable';

/** A match that fails while others do not is tried seldom, since each failure takes its batch with it. A lock does not. */
function longestRetryMs(error: unknown, isOwnFault: boolean): number {
  if (!(error instanceof StoreError)) return 1000;
  return isOwnFault ? 5000 : RETRY_MS;
}

/**
 * Makes sure that nobody loses on time because a write has failed, whether or not the heartbeat has noticed.
 *
 * A match that could not be written is held until it can be. The node first retries its moves, and then rewrites its
 * row. That write cannot succeed while a commit that got no answer still hangs on the row, and it changes the stamp, so
 * that no such commit can land afterwards. If the deadline fell meanwhile, the same write extends it.
 */
export class Recovery {
  readonly #stuck = new Map<string, StuckMatch>();
  readonly #diagnosis: Diagnosis;
  #isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly time: TimeSource,
    private readonly heartbeat: Heartbeat,
    private readonly holds: Holds,
    outages: Outages,
  ) {
    this.#diagnosis = new Diagnosis(time, outages, () => this.#tryAnotherMatch());
    ledger.on('commit', ({ events }) => {
      if (events.some(({ type }) => type === 'moved')) this.#diagnosis.noteStoredMove();
    });
    ledger.on('failure', ({ beganAt, changed, mayYetAppear }) => {
      // The write may have been for a deadline that had fallen a moment before, when moves could not be stored either.
      const since = beganAt - FRESH_MS;
      for (const id of changed) this.#noteFailure(id, since);
      for (const id of mayYetAppear) this.#await(this.#noteFailure(id, since));
    });
  }

  /** Takes over a move that has failed. The caller may release its own hold once this returns. */
  retry(match: string, heldSince: number, move: UnstoredMove): void {
    const { moves } = this.#noteFailure(match, heldSince);
    const known = moves.get(move.key);
    const earliest = known && known.receivedAt <= move.receivedAt ? known : move;
    moves.set(move.key, { ...earliest, lastSentAt: Math.max(move.receivedAt, known?.lastSentAt ?? -Infinity) });
  }

  /** Takes over a match whose row was locked when its deadline was to be enforced. No move could have been stored either. */
  noteLocked(match: string, deadline: number): void {
    this.#noteFailure(match, deadline);
  }

  /** Stops trying. The matches stay held, so that the node's last report tells the others of them. */
  close(): void {
    this.#isClosed = true;
  }

  #noteFailure(id: string, since: number): StuckMatch {
    let stuck = this.#stuck.get(id);
    if (!stuck) {
      stuck = { id, hold: this.holds.add(id, since), moves: new Map(), failures: 0, isStuckEverywhere: false };
      this.#stuck.set(id, stuck);
      this.#recover(stuck);
    } else if (since < stuck.hold.since) {
      stuck.hold.release();
      stuck.hold = this.holds.add(id, since);
    }
    stuck.failures++;
    return stuck;
  }

  #await(stuck: StuckMatch): void {
    stuck.awaitedUntil = this.time.elapsed() + LONGEST_SILENCE_MS;
  }

  async #recover(stuck: StuckMatch): Promise<void> {
    const movesStoredThen = this.#diagnosis.movesStored;
    let retryMs = RETRY_MS;
    let isRecovered = false;
    while (!isRecovered) {
      // The jitter parts the match from another that it first failed with, and that may be the one at fault.
      await new Promise((resolve) => setTimeout(resolve, retryMs * (0.75 + Math.random() / 2)).unref());
      if (this.#isClosed) return;

      const wasHealthy = this.heartbeat.isHealthy;
      const { failures } = stuck;
      try {
        await this.#retryMoves(stuck);
        await this.#rewrite(stuck);
        isRecovered = stuck.failures === failures;
        this.#diagnosis.noteNotFailing(stuck.id);
      } catch (error) {
        stuck.failedAgainAt = this.time.now();
        stuck.isStuckEverywhere ||= wasHealthy && this.heartbeat.isHealthy;
        const failure = { match: stuck.id, error, since: stuck.hold.since - 1, movesStoredThen };
        const isOwnFault = await this.#diagnosis.noteFailure(failure);
        retryMs = Math.min(2 * retryMs, longestRetryMs(error, isOwnFault));
      }
    }
    this.#stuck.delete(stuck.id);
    stuck.hold.release();
  }

  async #retryMoves({ moves }: StuckMatch): Promise<void> {
    for (const [key, move] of moves) {
      try {
        await move.store(MOST_TRIES);
      } catch (error) {
        if (this.#isWorthRetrying(move, error)) throw error;
      }
      if (moves.get(key) === move) moves.delete(key);
    }
  }

  /**
   * While the heartbeat works, the other nodes respect the hold, so the move is tried for as long as it takes. Otherwise
   * the node is out, which resets the deadline, and the move is tried only for as long as they would wait for it.
   */
  #isWorthRetrying({ lastSentAt }: RetriedMove, error: unknown): boolean {
    return isServersFault(error) && (this.heartbeat.isHealthy || this.time.now() - lastSentAt <= LONGEST_SILENCE_MS);
  }

  /** Writes other matches just as they are, in a commit of their own, and gives whether the database has taken any. */
  async #tryAnotherMatch(): Promise<boolean> {
    if (!this.heartbeat.isHealthy) return false;
    try {
      const others = (await this.store.matches.any(OTHERS_TO_TRY)).filter(({ id }) => !this.#stuck.has(id));
      if (others.length === 0) return false;
      const results = await this.store.write(
        others.map((row) => [{ kind: 'swapMatchData', row: { ...row, expected: row.stamp } }]),
      );
      return results.includes('written');
    } catch {
      return false;
    }
  }

  async #rewrite(stuck: StuckMatch): Promise<void> {
    const rule = (match: MatchRecord) => {
      const { hold, failedAgainAt, isStuckEverywhere } = stuck;
      const lasted = failedAgainAt === undefined ? undefined : ([hold.since - 1, failedAgainAt] as const);
      return ruleAfterFailure(match, { lasted, wasEverywhere: isStuckEverywhere });
    };
    if (stuck.awaitedUntil !== undefined && !this.heartbeat.isHealthy) this.#await(stuck);
    try {
      await this.ledger.submit({ type: 'recover', match: stuck.id, rule }, { mostTries: MOST_TRIES });
    } catch (error) {
      // The only other refusal is that there is no such match.
      const mayYetAppear = this.time.elapsed() < (stuck.awaitedUntil ?? -Infinity);
      if (isServersFault(error) || mayYetAppear) throw error;
    }
  }
}
