import type { Store } from '../../store/store.ts';
import { type BriefRound, decidedRounds, type MatchRecord } from './record.ts';

/** The match's rounds after its first `skip`, oldest first. It reads only the bundles that hold them. */
export async function roundsOf(store: Store, match: MatchRecord, skip: number, most = Infinity): Promise<BriefRound[]> {
  const decided = decidedRounds(match);
  const bundled = decided - match.recent.length;
  const bundles = skip < bundled ? await store.find.rounds(match.id, skip + 1, Math.min(skip + most, bundled)) : [];
  const rounds: BriefRound[] = bundles.flatMap(({ data }) => JSON.parse(data));
  const before = (bundles.at(-1)?.through ?? bundled) - rounds.length;
  return [...rounds, ...match.recent].slice(skip - before, skip - before + most);
}
