import { Refusal } from '../../protocol/codes.ts';
import { Lanes } from '../../scheduling/lanes.ts';
import { sleep } from '../../scheduling/sleep.ts';
import { finishRow, type NumberedResult } from '../../store/queries/finishes.ts';
import type { Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { newStamp, sha256 } from '../ids.ts';

/** A point in the feed. A restore makes numbers come round again, but not with the same hash. */
export type FeedPoint = [number: number, hash: string];

/** A result, with its stored match. */
export type FeedRow = NumberedResult & { data: string };

/** The feed's one row. It is part of the data format. */
export interface FeedState {
  /** The last result that has been numbered. */
  newest: FeedPoint;
  /** The last result that retention has dropped. */
  dropped: FeedPoint;
  /** When the database got its feed. The matches that had finished before count as having finished then. */
  since: number;
}

const START: FeedPoint = [0, ''];
const PAGE = 1000;
const NUMBERING_TRIES = 20;
const NUMBERING_PAUSE_MS = 10;

export const pointOf = ({ number, hash }: NumberedResult): FeedPoint => [number, hash];
const isSamePoint = (a: FeedPoint, b: FeedPoint) => a[0] === b[0] && a[1] === b[1];

/**
 * Every result, once, in a fixed order. Two nodes' commits can become visible in either order, so a reader could step
 * past a result that was numbered as it was written. A result therefore gets its number only after its commit, when
 * someone asks for it. The stamp on the feed's row lets one node at a time give out numbers.
 */
export class ResultsFeed {
  readonly #numbering = new Lanes();

  constructor(private readonly store: Store) {}

  /** Makes the feed's row, unless it exists. */
  async open(now: number): Promise<void> {
    const state: FeedState = { newest: START, dropped: START, since: now };
    await this.store.write([
      [{ kind: 'addFeed', row: { id: 'feed', stamp: newStamp(), data: JSON.stringify(state) } }],
    ]);
  }

  /** The stored matches of the results after a point, or from the oldest that is kept, and the point to go on from. */
  async read(after: FeedPoint | undefined, limit: number): Promise<{ rows: FeedRow[]; next: FeedPoint }> {
    await this.numberNewResults();
    // This starts with the reader's last result, so as to see that it is still there.
    const results = await this.store.finishes.numbered(after?.[0] ?? 0, limit + 1);
    const page = (rows: typeof results, start: FeedPoint) => {
      const last = rows.at(-1);
      return { rows, next: last ? pointOf(last) : start };
    };
    if (after && results[0] && isSamePoint(after, pointOf(results[0]))) return page(results.slice(1), after);

    // The state is read second, so that whatever had been dropped before the results were read shows in it.
    const { dropped } = (await this.readState()).state;
    const hasMissedNothing = !after || isSamePoint(after, dropped);
    if (hasMissedNothing) return page(results.slice(0, limit), dropped);
    const advice = 'Start again with none, and skip the ids that you know.';
    throw new Refusal('stale-cursor', `Results after this cursor are gone. ${advice}`);
  }

  /** Numbers the oldest results that have no number. Gives how many there were. */
  numberNewResults(): Promise<number> {
    return this.#numbering.run('', async () => {
      for (let tries = 0; tries < NUMBERING_TRIES; tries++) {
        const count = await this.#tryNumbering();
        if (count !== 'lost-race') return count;
        await sleep(NUMBERING_PAUSE_MS);
      }
      return 0;
    });
  }

  /** The state, and a way to make the write that changes it if nobody else has. */
  async readState(): Promise<{ state: FeedState; change(changes: Partial<FeedState>): Write }> {
    const [{ stamp, data }] = await this.store.finishes.feedState();
    const state: FeedState = JSON.parse(data);
    const change = (changes: Partial<FeedState>): Write => ({
      kind: 'swapFeed',
      row: { id: 'feed', stamp: newStamp(), expected: stamp, data: JSON.stringify({ ...state, ...changes }) },
    });
    return { state, change };
  }

  async #tryNumbering(): Promise<number | 'lost-race'> {
    const { state, change } = await this.readState();
    const finishes = await this.store.finishes.withoutNumber('unnumbered', 0, Number.MAX_SAFE_INTEGER, PAGE);
    if (finishes.length === 0) return 0;

    let [number, hash] = state.newest;
    const writes: Write[] = [];
    for (const finish of finishes) {
      number++;
      hash = sha256(`${hash} ${finish.match} ${finish.finishedAt}`).slice(0, 16);
      writes.push({ kind: 'dropFinish', row: finishRow(finish) });
      writes.push({ kind: 'addFinish', row: finishRow({ ...finish, kind: 'numbered', number, hash }) });
    }
    const [result] = await this.store.write([[change({ newest: [number, hash] }), ...writes]]);
    return result === 'written' ? finishes.length : 'lost-race';
  }
}
