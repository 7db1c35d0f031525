import type { Store } from '../../store/store.ts';
import type { RowOf, Write } from '../../store/writes.ts';
import { decode } from '../match/codec.ts';
import { decidedRounds, playersOf } from '../match/record.ts';
import { type Feed, NO_RESULT, UNNUMBERED } from '../results/feed.ts';
import { spareTime } from '../spare-time.ts';

const PAGE = 100;

/** Drops one small page of the matches that finished by `cutoff`. Gives whether there may be more. */
export async function dropOldMatches(store: Store, feed: Feed, cutoff: number): Promise<boolean> {
  await spareTime();
  const { state, swap } = await feed.state();
  // Results go in the feed's order, so that one remembered point tells whether a cursor has missed any.
  const numbered = await store.list.results(1, PAGE);
  const kept = numbered.findIndex(({ finished_at }) => finished_at > cutoff);
  const results = kept < 0 ? numbered : numbered.slice(0, kept);
  // A match that was migrated has 0 for its time.
  const others = await store.list.finishes(NO_RESULT, state.since <= cutoff ? 0 : 1, cutoff, PAGE - results.length);
  if (results.length + others.length === 0) {
    const isNumberDue = numbered.length === 0 && (await store.list.finishes(UNNUMBERED, 0, cutoff, 1)).length > 0;
    return isNumberDue && (await feed.number()) > 0;
  }
  const last = results.at(-1);
  const drops = await Promise.all([...results, ...others].map((finish) => dropsFor(store, finish)));
  const [verdict] = await store.write([[swap(last ? { dropped: [last.place, last.mark] } : {}), ...drops.flat()]]);
  return verdict === 'written';
}

async function dropsFor(store: Store, finish: RowOf<'addFinish'>): Promise<Write[]> {
  const { match_id } = finish;
  const [row] = await store.find.match(match_id);
  // Another node has got there first, which the feed's stamp will show.
  if (!row) return [{ kind: 'dropFinish', row: finish }];
  const match = decode(row.data);
  const bundles = decidedRounds(match) > match.recent.length ? await store.find.bundles(match_id) : [];
  return [
    { kind: 'dropMatch', row: { id: match_id, expected: row.stamp } },
    { kind: 'dropFinish', row: finish },
    ...bundles.map(({ through }): Write => ({ kind: 'dropRounds', row: { match_id, through } })),
    ...playersOf(match).map(
      (player_id): Write => ({ kind: 'dropPastSeat', row: { player_id, created_at: match.createdAt, match_id } }),
    ),
  ];
}
