import { type PlayerRow, selectListOf, type TokenRow } from '../rows.ts';
import type { Sql } from '../sql.ts';
import { KEY, lookUp } from './lookup.ts';

const PLAYER = selectListOf('addPlayer', 'p');

export function playerQueries(sql: Sql) {
  return {
    byId: lookUp<PlayerRow>(sql, PLAYER, `players p where p.id = ${KEY}`),
    /** A player, once for each seat that they have in a queue's match, or once with none. */
    withQueueSeats: lookUp<PlayerRow & { queue: string | null; match_id: string | null }>(
      sql,
      `${PLAYER}, queue, match_id`,
      `players p left join throwdown_open_seats on player_id = p.id and queue is not null where p.id = ${KEY}`,
    ),
    idWithAccount: lookUp<{ player_id: string }>(sql, 'player_id', `throwdown_accounts where account = ${KEY}`),
    countUnfinished: lookUp<{ count: number }>(
      sql,
      '(select count(*) from throwdown_open_seats where player_id = p.id) as count',
      `players p where p.id = ${KEY}`,
    ),
    totals: lookUp<{ wins: number; losses: number; draws: number }>(
      sql,
      'wins, losses, draws',
      `throwdown_totals where player_id = ${KEY}`,
    ),

    /** A commit can land long after the time that it carries, so those who still await a clean-up are listed too. */
    changedSince: (time: number) =>
      sql.query<PlayerRow>(
        `select ${PLAYER} from players p where changed_at > $1
        union all
        select ${PLAYER} from players p where clean_up_at >= 0 and changed_at + 0 <= $1`,
        time,
      ),
    idsToCleanUp: (time: number, limit: number) =>
      sql.query<{ id: string }>(
        'select id from players where clean_up_at <= $1 order by clean_up_at limit $2',
        time,
        limit,
      ),

    token: lookUp<TokenRow>(sql, selectListOf('addToken', 't'), `throwdown_tokens t where hash = ${KEY}`),
    endedTokensOf: ({ id, epoch, kept_token }: PlayerRow, limit: number) =>
      sql.query<{ hash: string }>(
        'select hash from throwdown_tokens where player_id = $1 and epoch < $2 and hash <> $3 limit $4',
        id,
        epoch,
        kept_token ?? '',
        limit,
      ),
    tokensExpiredBy: (time: number, limit: number) =>
      sql.query<{ hash: string }>(
        'select hash from throwdown_tokens where expires_at <= $1 order by expires_at limit $2',
        time,
        limit,
      ),
  };
}
