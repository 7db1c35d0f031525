import { z } from 'zod';
import type { Leader, List, Profile } from '../../protocol/types.ts';
import type { RatingRow, Store } from '../../store/store.ts';
import { numberAndId, type Page, paged } from '../paging.ts';
import type { Player } from '../players/players.ts';

const shown = ({ rating, deviation, matches }: RatingRow) => ({ rating, deviation, matches });

export async function profile(store: Store, { id, name }: Player): Promise<Profile> {
  const [[totals], ratings] = await Promise.all([store.find.totals(id), store.find.ratings(id)]);
  const { wins = 0, losses = 0, draws = 0 } = totals ?? {};
  return { id, name, wins, losses, draws, ratings: ratings.map((row) => ({ rules: row.rules, ...shown(row) })) };
}

const ByPosition = numberAndId(z.number());

export async function leaderboard(store: Store, rules: string, page: Page): Promise<List<Leader>> {
  const { items, next } = await paged(
    page,
    ByPosition,
    (after, most) => store.leaders(rules, after ?? [-Number.MAX_VALUE, ''], most),
    (row): [number, string] => [row.position, row.player_id],
  );
  return { items: items.map((row) => ({ id: row.player_id, name: row.name, ...shown(row) })), next };
}
