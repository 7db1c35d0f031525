import type { Driver, Peers } from './driver.ts';
import { isBadRow, isLockTimeout, StoreError } from './errors.ts';
import { finishQueries } from './queries/finishes.ts';
import { matchQueries } from './queries/matches.ts';
import { nodeQueries } from './queries/nodes.ts';
import { playerQueries } from './queries/players.ts';
import { poolQueries } from './queries/pools.ts';
import { ratingQueries } from './queries/ratings.ts';
import { ruleQueries } from './queries/rules.ts';
import type { Sql, Value } from './sql.ts';
import { type Change, mayWaitForLock } from './writes.ts';

/** A `conflict` is worth deciding again. A `broken` change has a row that the database will never take, which is a bug. */
export type WriteResult = 'written' | 'conflict' | 'broken';

/** Each wait for a lock holds up the whole batch, so the search for the change at fault ends after this many. */
const MOST_LOCK_WAITS = 4;

/** Everything that the backend asks of a database. Any failure is a `StoreError`. */
export class Store {
  /** How often the database has failed. */
  failures = 0;
  readonly matches: ReturnType<typeof matchQueries>;
  readonly players: ReturnType<typeof playerQueries>;
  readonly pools: ReturnType<typeof poolQueries>;
  readonly ratings: ReturnType<typeof ratingQueries>;
  readonly rules: ReturnType<typeof ruleQueries>;
  readonly finishes: ReturnType<typeof finishQueries>;
  readonly nodes: ReturnType<typeof nodeQueries>;
  readonly peers: Peers | undefined;

  constructor(private readonly driver: Driver) {
    const sql: Sql = {
      dialect: driver.dialect,
      query: <Row>(text: string, ...values: Value[]) => driver.query<Row>(text, ...values).catch(this.#fail),
    };
    this.matches = matchQueries(sql);
    this.players = playerQueries(sql);
    this.pools = poolQueries(sql);
    this.ratings = ratingQueries(sql);
    this.rules = ruleQueries(sql);
    this.finishes = finishQueries(sql);
    this.nodes = nodeQueries(sql);
    this.peers = driver.peers;
  }

  /**
   * Writes a batch of changes, normally in one commit. One bad or locked row fails the whole commit, and the database
   * does not say whose it was. The batch is then split and written in parts, so that the other changes are spared.
   */
  write(changes: readonly Change[]): Promise<WriteResult[]> {
    return this.driver.write(changes).then(
      (written) => written.map((isWritten) => (isWritten ? 'written' : 'conflict')),
      (cause) => this.#writeInParts(changes, cause),
    );
  }

  async #writeInParts(changes: readonly Change[], firstCause: unknown): Promise<WriteResult[]> {
    const results = new Map<Change, WriteResult>();
    const parts: Change[][] = [];
    let lockWaits = 0;
    const noteFailure = (part: readonly Change[], cause: unknown) => {
      if (isLockTimeout(cause)) lockWaits++;
      else if (!isBadRow(cause)) this.#fail(cause);

      if (part.length > 1) parts.push(...split(part));
      else if (isBadRow(cause)) results.set(part[0], 'broken');
    };

    noteFailure(changes, firstCause);
    for (let part = parts.shift(); part && lockWaits < MOST_LOCK_WAITS; part = parts.shift()) {
      try {
        const written = await this.driver.write(part);
        for (const [at, change] of part.entries()) if (written[at]) results.set(change, 'written');
      } catch (cause) {
        noteFailure(part, cause);
      }
    }
    return changes.map((change) => results.get(change) ?? 'conflict');
  }

  probe(): Promise<number | undefined> {
    return this.driver.probe().catch(this.#fail);
  }

  async areMatchesLocked(madeBy: number): Promise<boolean> {
    return (await this.driver.areMatchesLocked?.(madeBy).catch(this.#fail)) ?? false;
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  readonly #fail = (cause: unknown): never => {
    this.failures++;
    throw new StoreError(cause);
  };
}

/** The changes that cannot have waited for a lock, as most moves cannot, go first. The others are halved. */
function split(changes: readonly Change[]): Change[][] {
  const halves = (all: readonly Change[]) => [all.slice(0, all.length >> 1), all.slice(all.length >> 1)];
  const suspects = changes.filter(mayWaitForLock);
  const others = changes.filter((change) => !mayWaitForLock(change));
  const parts = suspects.length === 0 ? halves(others) : [others, ...halves(suspects)];
  return parts.filter((part) => part.length > 0);
}
