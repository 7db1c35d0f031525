// Leaderboards, and a player's place on them.
import { z } from 'zod';
import type { Leader, List, Profile } from '../../protocol/types.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import type { LeaderRow } from '../../store/queries/ratings.ts';
import type { RatingRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import { showRating } from '../views/ratings.ts';
import { numberAndId, type Page, readPage } from './paging.ts';

/** Finding a rank means counting those ahead, so past this nobody's is looked for. */
const LOWEST_RANK = 10_000;
const POOLS_SHOWN = 20;

export async function standingsOf(store: Store, player: string): Promise<Omit<Profile, 'id' | 'name'>> {
  const [[totals], rows] = await Promise.all([
    store.players.totals(player),
    store.ratings.forProfile(player, POOLS_SHOWN),
  ]);
  const { wins = 0, losses = 0, draws = 0 } = totals ?? {};
  const ratings: Profile['ratings'] = [];
  const poolRatings: Profile['poolRatings'] = [];
  for (const row of rows) {
    if (!hasSpareTime()) await spareTime();
    const rating = showRating(row, await rankOf(store, row));
    if (row.pool) poolRatings.push({ ...rating, pool: row.pool });
    else ratings.push(rating);
  }
  ratings.sort((a, b) => (a.rules < b.rules ? -1 : 1));
  return { wins, losses, draws, ratings, poolRatings };
}

async function rankOf(store: Store, { rules, pool, position }: RatingRow): Promise<number | null> {
  if (position === null) return null;
  const [{ count }] = await store.ratings.countAhead(rules, pool, position, LOWEST_RANK);
  return count < LOWEST_RANK ? count + 1 : null;
}

/** A leader's position and id, their rank, and how many have been listed. So a later page need not count for its ranks. */
const LeaderKey = z.tuple([numberAndId(z.number()), z.int().min(0), z.int().min(0)]);
type LeaderKey = z.infer<typeof LeaderKey>;

export async function leaderboard<Shown extends Leader>(
  store: Store,
  rules: string,
  page: Page & { pool?: string },
  show: (row: LeaderRow, rank: number) => Shown,
): Promise<List<Shown>> {
  async function read([after, lastRank, listedBefore]: LeaderKey, most: number) {
    let [position] = after;
    let rank = lastRank;
    return (await store.ratings.leaders(rules, page.pool ?? '', after, most)).map((row, at) => {
      const listed = listedBefore + at + 1;
      // Equal points share a rank.
      if (row.position !== position) rank = listed;
      position = row.position ?? 0;
      const key: LeaderKey = [[position, row.player_id], rank, listed];
      return { leader: show(row, rank), key };
    });
  }
  const start: LeaderKey = [[-Number.MAX_VALUE, ''], 0, 0];
  const { items, next } = await readPage(page, { key: LeaderKey, start, read, keyOf: ({ key }) => key });
  return { items: items.map(({ leader }) => leader), next };
}
