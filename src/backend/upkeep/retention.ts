// Drops finished matches once they are old enough, for a server that has been told to.

import { spareTime } from '../../scheduling/spare-time.ts';
import { type Finish, finishRow } from '../../store/queries/finishes.ts';
import type { Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { decode } from '../match/codec.ts';
import { bundledRounds } from '../match/stored-rounds.ts';
import { pointOf, type ResultsFeed } from '../results/feed.ts';
import { historyWrites } from '../results/history.ts';

const PAGE = 100;

/** Drops one small page of the matches that finished by `cutoff`. Gives whether there may be more. */
export async function dropOldMatches(store: Store, feed: ResultsFeed, cutoff: number): Promise<boolean> {
  await spareTime();
  const { state, change } = await feed.readState();

  // Results go in the feed's order, so that one remembered point tells whether a cursor has missed any.
  const numbered = await store.finishes.numbered(0, PAGE);
  const firstKept = numbered.findIndex(({ finishedAt }) => finishedAt > cutoff);
  const results = firstKept < 0 ? numbered : numbered.slice(0, firstKept);

  // A match from before there was a feed has 0 for its time, and is as old as the feed.
  const oldest = state.since <= cutoff ? 0 : 1;
  const others = await store.finishes.withoutNumber('no-result', oldest, cutoff, PAGE - results.length);

  if (results.length + others.length === 0) {
    // A result that nobody has read must get its number before it can go.
    const unread = numbered.length === 0 ? await store.finishes.withoutNumber('unnumbered', 0, cutoff, 1) : [];
    return unread.length > 0 && (await feed.numberNewResults()) > 0;
  }

  const last = results.at(-1);
  const drops = await Promise.all([...results, ...others].map((finish) => writesToDrop(store, finish)));
  const [result] = await store.write([[change(last ? { dropped: pointOf(last) } : {}), ...drops.flat()]]);
  return result === 'written';
}

async function writesToDrop(store: Store, finish: Finish): Promise<Write[]> {
  const dropFinish: Write = { kind: 'dropFinish', row: finishRow(finish) };
  const [row] = await store.matches.find('id', finish.match);
  // Another node has got there first, which the feed's stamp will show.
  if (!row) return [dropFinish];

  const match = decode(row.data);
  const { id: match_id } = match;
  const bundles = bundledRounds(match) > 0 ? await store.matches.bundleKeys(match_id) : [];
  return [
    { kind: 'dropMatch', row: { id: match_id, expected: row.stamp } },
    dropFinish,
    ...bundles.map(({ through }): Write => ({ kind: 'dropRounds', row: { match_id, through } })),
    ...historyWrites(match, 'drop'),
    { kind: 'dropRuleUse', row: { rules_id: match.rulesId, match_id } },
  ];
}
