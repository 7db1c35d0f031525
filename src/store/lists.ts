// Every query that reads a range of an index.
import type { Session } from './driver.ts';
import { PLAYER, type PlayerRow, RATING, type RatingRow, type SocketRow } from './lookups.ts';
import type { RowOf } from './writes.ts';

/** Where a page starts: after this number and id. */
type After = readonly [number, string];
type Data = { data: string };

export function lists({ query }: Session) {
  const newestFirst = 'order by created_at desc, id desc';
  /** Each unfinished status, or '' for one that is not wanted; and how many unfinished and finished rows to read. */
  const wanted = (statuses: readonly string[], limit: number) => {
    const [waiting, playing] = ['waiting', 'playing'].map((status) => (statuses.includes(status) ? status : ''));
    return [waiting, playing, waiting || playing ? limit : 0, statuses.includes('finished') ? limit : 0, limit];
  };
  const merged = (unfinished: string, finished: string) =>
    `select (select data from matches m where m.id = page.id) as data from (
      select * from (${unfinished} ${newestFirst} limit $5) as unfinished
      union all select * from (${finished} ${newestFirst} limit $6) as finished
      ${newestFirst} limit $7) as page ${newestFirst}`;
  const seats = (table: string) =>
    `select created_at, match_id as id from ${table} where player_id = $8 and (created_at, match_id) < ($1, $2)`;
  const OF_PLAYER = merged(
    `${seats('throwdown_open_seats')} and (select status from matches where id = match_id) in ($3, $4)`,
    seats('throwdown_past_seats'),
  );
  // The sum keeps the planner on the index of unfinished matches, and off the one of all.
  const OF_ANYONE = merged(
    `select created_at + 0 as created_at, id from matches
      where check_at >= 0 and status in ($3, $4) and (created_at + 0, id) < ($1, $2)`,
    "select created_at, id from matches where status = 'finished' and (created_at, id) < ($1, $2)",
  );

  return {
    /** Newest first. */
    matches: (player: string | undefined, statuses: readonly string[], after: After, limit: number) =>
      player === undefined
        ? query<Data>(OF_ANYONE, ...after, ...wanted(statuses, limit))
        : query<Data>(OF_PLAYER, ...after, ...wanted(statuses, limit), player),
    reservedFor: (player: string, after: After, limit: number) =>
      query<Data>(
        `select data from matches where reserved_for = $1 and (created_at, id) < ($2, $3) ${newestFirst} limit $4`,
        player,
        ...after,
        limit,
      ),
    /** The matches that are due a check, longest due first. */
    due: (time: number, limit: number, skip: number) =>
      query<{ id: string }>(
        'select id from matches where check_at <= $1 order by check_at limit $2 offset $3',
        time,
        limit,
        skip,
      ),
    unfinishedByStatus: () =>
      query<{ status: string; count: number }>(
        'select status, count(*) as count from matches where check_at >= 0 group by status',
      ),

    /** By position and then by id. */
    leaders: (rules: string, pool: string, after: After, limit: number) =>
      query<RatingRow & { name: string }>(
        `select ${RATING}, (select name from players where id = player_id) as name from ratings r
        where rules = $1 and pool = $2 and position is not null and (position, player_id) > ($3, $4)
        order by position, player_id limit $5`,
        rules,
        pool,
        ...after,
        limit,
      ),
    /** How many stand before a position, up to a limit. */
    ahead: (rules: string, pool: string, position: number, limit: number) =>
      query<{ count: number }>(
        `select count(*) as count from (
          select 1 from ratings where rules = $1 and pool = $2 and position < $3 limit $4) as ahead`,
        rules,
        pool,
        position,
        limit,
      ),
    /** A player's public ratings, and those in the pools that they last played in. */
    ratingsOf: (player: string, pools: number) =>
      query<RatingRow>(
        `select ${RATING} from ratings r where player_id = $1 and pool = '' union all select * from (
          select ${RATING} from ratings r where player_id = $1 and pool <> '' order by played_at desc limit $2) as pooled`,
        player,
        pools,
      ),

    /** A commit can land long after the time that it carries, so those who still await a clean-up are listed too. */
    playersChanged: (since: number) =>
      query<PlayerRow>(
        `select ${PLAYER} from players p where changed_at > $1
        union all select ${PLAYER} from players p where settle_at >= 0 and changed_at + 0 <= $1`,
        since,
      ),
    playersToSettle: (time: number, limit: number) =>
      query<{ id: string }>('select id from players where settle_at <= $1 order by settle_at limit $2', time, limit),
    tokensBefore: (player: string, epoch: number, limit: number) =>
      query<{ hash: string }>(
        'select hash from throwdown_tokens where player_id = $1 and epoch < $2 limit $3',
        player,
        epoch,
        limit,
      ),
    tokensExpired: (time: number, limit: number) =>
      query<{ hash: string }>(
        'select hash from throwdown_tokens where expires_at <= $1 order by expires_at limit $2',
        time,
        limit,
      ),

    /** The finishes in one place, oldest first. */
    finishes: (place: number, from: number, to: number, limit: number) =>
      query<RowOf<'addFinish'>>(
        `select place, finished_at, match_id, mark from throwdown_finishes
        where place = $1 and finished_at between $2 and $3 order by finished_at, match_id limit $4`,
        place,
        from,
        to,
        limit,
      ),
    /** The finishes from one place on, with their matches. */
    results: (place: number, limit: number) =>
      query<RowOf<'addFinish'> & Data>(
        `select place, finished_at, match_id, mark, (select data from matches where id = match_id) as data
        from throwdown_finishes where place >= $1 order by place limit $2`,
        place,
        limit,
      ),
    socketsOn: (node: string, limit: number) =>
      query<SocketRow>('select node, player_id, match_id from throwdown_sockets where node = $1 limit $2', node, limit),
    socketsNotOn: (node: string, limit: number) =>
      query<SocketRow>(
        'select node, player_id, match_id from throwdown_sockets where node <> $1 limit $2',
        node,
        limit,
      ),
    feed: () => query<Data & { stamp: number }>('select stamp, data from throwdown_feed order by id'),
    nodes: () => query<Data>('select data from throwdown_nodes order by id'),
  };
}
