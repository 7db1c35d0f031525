import { z } from 'zod';
import { Refusal } from '../../protocol/codes.ts';
import { sleep } from '../../store/sleep.ts';
import type { Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { newStamp, sha256 } from '../ids.ts';
import { Lanes } from '../lanes.ts';
import { parseAll } from '../match/history.ts';
import type { MatchRecord } from '../match/record.ts';
import { type Page, readCursor, writeCursor } from '../paging.ts';

/** A finish lies in one of these places until it has a number, which is 1 or more. */
export const UNNUMBERED = 0;
export const NO_RESULT = -1;

/** A number, and a hash of every result up to it. A restore reuses numbers, but not with the same hash. */
const Point = z.tuple([z.int().min(0), z.string()]);
type Point = z.infer<typeof Point>;

/** The feed's one row. It is part of the data format. */
export interface FeedState {
  newest: Point;
  dropped: Point;
  /** When the database took this format. The matches that it held then count as having finished then. */
  since: number;
}

const PAGE = 1000;
const TRIES = 20;

/**
 * Every result, once, in a fixed order. Two nodes' commits can become visible in either order, so a result is numbered
 * only after its commit, when someone asks. The stamp on the feed's row lets one node do that at a time.
 */
export class Feed {
  readonly #lanes = new Lanes();

  constructor(private readonly store: Store) {}

  async open(now: number): Promise<void> {
    const state: FeedState = { newest: [0, ''], dropped: [0, ''], since: now };
    await this.store.write([
      [{ kind: 'addFeed', row: { id: 'feed', stamp: newStamp(), data: JSON.stringify(state) } }],
    ]);
  }

  async page({ cursor, limit }: Page): Promise<{ items: MatchRecord[]; next: string }> {
    const after = cursor === undefined ? undefined : readCursor(cursor, Point);
    await this.number();
    const rows = await this.store.list.results(Math.max(1, after?.[0] ?? 0), limit + 1);
    const isKept = after && rows[0]?.place === after[0] && rows[0].mark === after[1];
    // Read second, so that whatever had been dropped before the rows were read shows here.
    const { dropped } = isKept ? { dropped: after } : (await this.state()).state;
    if (after && `${after}` !== `${dropped}`) {
      throw new Refusal(
        'stale-cursor',
        'Results after this cursor are gone. Start again with none, and skip the ids that you know.',
      );
    }
    const items = rows.slice(Number(Boolean(isKept))).slice(0, limit);
    const last = items.at(-1);
    return { items: await parseAll(items), next: writeCursor(last ? [last.place, last.mark] : dropped) };
  }

  /** Numbers the oldest results that have no number. Gives how many there were. */
  number(): Promise<number> {
    return this.#lanes.run('', async () => {
      for (let tries = 0; tries < TRIES; tries++) {
        const { state, swap } = await this.state();
        const rows = await this.store.list.finishes(UNNUMBERED, 0, Number.MAX_SAFE_INTEGER, PAGE);
        if (rows.length === 0) return 0;
        let { newest } = state;
        const writes = rows.flatMap((row): Write[] => {
          newest = [newest[0] + 1, sha256(`${newest[1]} ${row.match_id} ${row.finished_at}`).slice(0, 16)];
          return [
            { kind: 'dropFinish', row },
            { kind: 'addFinish', row: { ...row, place: newest[0], mark: newest[1] } },
          ];
        });
        const [verdict] = await this.store.write([[swap({ newest }), ...writes]]);
        if (verdict === 'written') return rows.length;
        await sleep(10);
      }
      return 0;
    });
  }

  /** The state, and a way to make the write that changes it. */
  async state(): Promise<{ state: FeedState; swap(changes: Partial<FeedState>): Write }> {
    const [{ stamp, data }] = await this.store.list.feed();
    const state: FeedState = JSON.parse(data);
    const row = (changes: object) => ({
      id: 'feed',
      stamp: newStamp(),
      expected: stamp,
      data: JSON.stringify({ ...state, ...changes }),
    });
    return { state, swap: (changes) => ({ kind: 'swapFeed', row: row(changes) }) };
  }
}
