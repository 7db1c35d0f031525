import type { SocketRow } from '../rows.ts';
import type { Sql } from '../sql.ts';

const SOCKETS = 'select node, player_id, match_id from throwdown_sockets';

export function nodeQueries(sql: Sql) {
  return {
    reports: () => sql.query<{ data: string }>('select data from throwdown_nodes order by id'),
    socketsOn: (node: string, limit: number) =>
      sql.query<SocketRow>(`${SOCKETS} where node = $1 limit $2`, node, limit),
    countSocketsOn: (node: string) =>
      sql.query<{ count: number }>('select count(*) as count from throwdown_sockets where node = $1', node),
    socketsNotOn: (node: string, limit: number) =>
      sql.query<SocketRow>(`${SOCKETS} where node <> $1 limit $2`, node, limit),
  };
}
