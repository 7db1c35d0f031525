import { z } from 'zod';
import type { List } from '../../protocol/types.ts';
import type { Store } from '../../store/store.ts';
import { numberAndId, type Page, paged } from '../paging.ts';
import { hasSpareTime, spareTime } from '../spare-time.ts';
import { decode } from './codec.ts';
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

const ByAge = numberAndId(z.int());

/** Reads matches newest first, starting after a time of creation and an id. */
export type Rows = (after: [number, string], most: number) => Promise<{ data: string }[]>;

export function pageOfMatches(page: Page, rows: Rows): Promise<List<MatchRecord>> {
  const read = async (after: [number, string] = [Number.MAX_SAFE_INTEGER, ''], most: number) =>
    parseAll(await rows(after, most));
  return paged(page, ByAge, read, ({ createdAt, id }): [number, string] => [createdAt, id]);
}

export async function parseAll(rows: { data: string }[]): Promise<MatchRecord[]> {
  const matches: MatchRecord[] = [];
  for (const { data } of rows) {
    if (!hasSpareTime()) await spareTime();
    matches.push(decode(data));
  }
  return matches;
}
