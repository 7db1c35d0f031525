import { type PlayerRow, type RatingRow, selectListOf } from '../rows.ts';
import type { Sql } from '../sql.ts';
import { KEY, lookUp, SECOND_KEY, THIRD_KEY } from './lookup.ts';

export type LeaderRow = RatingRow & Pick<PlayerRow, 'name' | 'account'>;

const RATING = selectListOf('putRating', 'r');

export function ratingQueries(sql: Sql) {
  return {
    one: lookUp<RatingRow, [player: string, pool: string, rules: string]>(
      sql,
      RATING,
      `ratings r where player_id = ${KEY} and pool = ${SECOND_KEY} and rules = ${THIRD_KEY}`,
    ),
    allOf: lookUp<RatingRow>(sql, RATING, `ratings r where player_id = ${KEY}`),
    /** A player's public ratings, and those in the pools that they last played in. */
    forProfile: (player: string, pools: number) =>
      sql.query<RatingRow>(
        `select ${RATING} from ratings r where player_id = $1 and pool = ''
        union all
        select * from (
          select ${RATING} from ratings r where player_id = $1 and pool <> '' order by played_at desc limit $2
        ) as pooled`,
        player,
        pools,
      ),
    /** A page of a leaderboard, by position and then by id. */
    leaders: (rules: string, pool: string, after: readonly [position: number, id: string], limit: number) =>
      sql.query<LeaderRow>(
        `select ${RATING}, (select name from players where id = player_id) as name,
          (select account from players where id = player_id) as account from ratings r
        where rules = $1 and pool = $2 and position is not null and (position, player_id) > ($3, $4)
        order by position, player_id limit $5`,
        rules,
        pool,
        ...after,
        limit,
      ),
    /** How many stand before a position, up to a limit. */
    countAhead: (rules: string, pool: string, position: number, limit: number) =>
      sql.query<{ count: number }>(
        `select count(*) as count from (
          select 1 from ratings where rules = $1 and pool = $2 and position < $3 limit $4
        ) as ahead`,
        rules,
        pool,
        position,
        limit,
      ),
  };
}
