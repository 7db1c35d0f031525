import { z } from 'zod';
import type { Leader, List, Profile } from '../../protocol/types.ts';
import type { RatingRow, Store } from '../../store/store.ts';
import { numberAndId, type Page, paged } from '../paging.ts';
import { hasSpareTime, spareTime } from '../spare-time.ts';
import { pointsOf } from './ratings.ts';

const PROVISIONAL_DEVIATION = 110;
/** Finding a rank means counting those ahead, so past this nobody's is looked for. */
const LOWEST_RANK = 10_000;
const POOLS_SHOWN = 20;

const shown = (row: RatingRow) => ({
  rating: row.rating,
  deviation: row.deviation,
  matches: row.matches,
  points: pointsOf(row),
  provisional: row.deviation > PROVISIONAL_DEVIATION,
});

export async function standingsOf(store: Store, player: string): Promise<Omit<Profile, 'id' | 'name'>> {
  const [[totals], rows] = await Promise.all([store.find.totals(player), store.list.ratingsOf(player, POOLS_SHOWN)]);
  const { wins = 0, losses = 0, draws = 0 } = totals ?? {};
  const profile: Omit<Profile, 'id' | 'name'> = { wins, losses, draws, ratings: [], poolRatings: [] };
  for (const row of rows) {
    const { rules, pool, position } = row;
    if (!hasSpareTime()) await spareTime();
    const [{ count }] =
      position === null ? [{ count: Infinity }] : await store.list.ahead(rules, pool, position, LOWEST_RANK);
    const rating = { rules, ...shown(row), rank: count < LOWEST_RANK ? count + 1 : null };
    if (pool) profile.poolRatings.push({ ...rating, pool });
    else profile.ratings.push(rating);
  }
  profile.ratings.sort((a, b) => (a.rules < b.rules ? -1 : 1));
  return profile;
}

/** The last item's position and id, its rank, and how many items there have been. */
const Cursor = z.tuple([numberAndId(z.number()), z.int().min(0), z.int().min(0)]);

export async function leaderboard(store: Store, rules: string, pool: string, page: Page): Promise<List<Leader>> {
  async function read(
    [after, lastRank, count]: z.infer<typeof Cursor> = [[-Number.MAX_VALUE, ''], 0, 0],
    most: number,
  ) {
    let [position, rank] = [after[0], lastRank];
    return (await store.list.leaders(rules, pool, after, most)).map((row, at) => {
      if (row.position !== position) [position, rank] = [row.position ?? 0, count + at + 1];
      return { row, key: [[position, row.player_id], rank, count + at + 1] as z.infer<typeof Cursor> };
    });
  }
  const { items, next } = await paged(page, Cursor, read, ({ key }) => key);
  return {
    items: items.map(({ row, key: [, rank] }) => ({ id: row.player_id, name: row.name, ...shown(row), rank })),
    next,
  };
}
