// A match's rounds lie in two places: the newest in its own row, and the older ones in bundles in `rounds`.
import type { Store } from '../../store/store.ts';
import { type BriefRound, decidedRounds, type MatchRecord } from './record.ts';

/** How many of the match's rounds have left its row. */
export const bundledRounds = (match: MatchRecord): number => decidedRounds(match) - match.recent.length;

/** The match's rounds after its first `skip`, oldest first. It reads only the bundles that hold them. */
export async function readRounds(
  store: Store,
  match: MatchRecord,
  skip: number,
  most = Infinity,
): Promise<BriefRound[]> {
  const bundled = bundledRounds(match);
  const bundles = skip < bundled ? await store.matches.bundles(match.id, skip + 1, Math.min(skip + most, bundled)) : [];
  const fromBundles: BriefRound[] = bundles.flatMap(({ data }) => JSON.parse(data));
  // The first bundle may start before the first round that is wanted.
  const roundsBefore = (bundles.at(-1)?.through ?? bundled) - fromBundles.length;
  const start = skip - roundsBefore;
  return [...fromBundles, ...match.recent].slice(start, start + most);
}
