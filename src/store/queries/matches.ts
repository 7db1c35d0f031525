import type { StampedRow } from '../rows.ts';
import type { Sql } from '../sql.ts';
import { KEY, lookUp, SECOND_KEY, THIRD_KEY } from './lookup.ts';

/** A page of matches starts after the one with this time of creation and id. */
export type MatchPosition = readonly [createdAt: number, id: string];

type Data = { data: string };
type Id = { id: string };

const NEWEST_FIRST = 'order by created_at desc, id desc';
const RESERVED_IN_GREETING = 20;

/** What a match can be found by, and how to get from each to its id. Of a pair's offers, the newest is found. */
const ID_FROM = {
  id: SECOND_KEY,
  invite: `(select id from matches where invite = ${SECOND_KEY})`,
  slot: `(select id from matches where slot = ${SECOND_KEY})`,
  request: `(select id from matches where request = ${SECOND_KEY})`,
  pair: `(select id from matches where pair = ${SECOND_KEY} order by created_at desc limit 1)`,
};
export type MatchKey = keyof typeof ID_FROM;

export function matchQueries(sql: Sql) {
  const cases = Object.entries(ID_FROM).map(([key, id]) => `when '${key}' then ${id}`);
  return {
    /** One query serves every kind of key, since a round trip costs far more than another row in it. */
    find: lookUp<StampedRow, [key: MatchKey, value: string]>(
      sql,
      'stamp, data',
      `matches m where m.id = case ${KEY} ${cases.join(' ')} end`,
    ),
    stampOf: lookUp<{ stamp: number }>(sql, 'stamp', `matches m where m.id = ${KEY}`),

    /** A player's unfinished matches, and the newest few that are reserved for them. */
    idsOpenTo: lookUp<Id>(
      sql,
      'm.id',
      `matches m where m.id ${sql.dialect.among(`
        select match_id from throwdown_open_seats where player_id = ${KEY}
        union all
        select * from (
          select id from matches where reserved_for = ${KEY} order by created_at desc limit ${RESERVED_IN_GREETING}
        ) as newest`)}`,
    ),
    /** Any few matches, usually the newest. */
    any: (limit: number) =>
      sql.query<Id & StampedRow>('select id, stamp, data from matches order by id desc limit $1', limit),
    /** Every place in a queue. Only their slots begin with a bracket. */
    idsInQueues: () => sql.query<Id>("select id from matches where slot > '[' and slot < ']'"),
    /** The matches that are due a look from the sweeper, longest due first. */
    idsDue: (time: number, limit: number, skip: number) =>
      sql.query<Id>(
        'select id from matches where check_at <= $1 order by check_at limit $2 offset $3',
        time,
        limit,
        skip,
      ),

    /** The bundles that hold any of the rounds from `first` to `last`, which must both be in bundles. */
    bundles: lookUp<Data & { through: number }, [match: string, first: number, last: number]>(
      sql,
      'through, data',
      `rounds where match_id = ${KEY} and through between cast(${SECOND_KEY} as integer) and
        (select min(through) from rounds where match_id = ${KEY} and through >= cast(${THIRD_KEY} as integer))
      order by through`,
    ),
    bundleKeys: lookUp<{ through: number }>(sql, 'through', `rounds where match_id = ${KEY}`),

    /** A player's matches, or with no player everyone's, newest first. */
    page: (player: string | undefined, statuses: readonly string[], after: MatchPosition, limit: number) =>
      player === undefined
        ? sql.query<Data>(PAGE_OF_ANYONE, ...after, ...pageValues(statuses, limit))
        : sql.query<Data>(PAGE_OF_PLAYER, ...after, ...pageValues(statuses, limit), player),
    pageReservedFor: (player: string, after: MatchPosition, limit: number) =>
      sql.query<Data>(
        `select data from matches where reserved_for = $1 and (created_at, id) < ($2, $3) ${NEWEST_FIRST} limit $4`,
        player,
        ...after,
        limit,
      ),
    /**
     * The newest matches that count in a player's record, and those that count between two players. With them come as
     * many of the last to have finished late, so there are up to twice `limit`, in no order.
     */
    latestCounted: (player: string, limit: number) =>
      sql.query<Data>(latestIn('throwdown_past_seats', 'player_id'), player, limit),
    latestMeetings: (players: string, limit: number) =>
      sql.query<Data>(latestIn('throwdown_meetings', 'players'), players, limit),
    countUnfinished: () =>
      sql.query<{ status: string; count: number }>(
        'select status, count(*) as count from matches where check_at >= 0 group by status',
      ),
  };
}

const latestIn = (table: string, key: string) =>
  `select (select data from matches where id = match_id) as data from (
    select * from (
      select match_id from ${table} where ${key} = $1 order by created_at desc, match_id desc limit $2) as newest
    union
    select * from (
      select match_id from throwdown_late_finishes
      where players = $1 order by finished_at desc, match_id desc limit $2) as late
  ) as latest`;

// Unfinished and finished matches have separate indexes, so a page is the newest of each, merged. Its values are:
//   $1, $2  the position to start after
//   $3, $4  'waiting' and 'playing', or '' for one that is not wanted
//   $5, $6  how many unfinished and how many finished matches to read
//   $7      the size of the page
//   $8      the player
function pageValues(statuses: readonly string[], limit: number) {
  const ifWanted = (status: string) => (statuses.includes(status) ? status : '');
  const waiting = ifWanted('waiting');
  const playing = ifWanted('playing');
  return [waiting, playing, waiting || playing ? limit : 0, ifWanted('finished') ? limit : 0, limit];
}

const mergedPage = (unfinished: string, ...finished: string[]) =>
  `select (select data from matches m where m.id = page.id) as data from (
    select * from (${unfinished} ${NEWEST_FIRST} limit $5) as unfinished
    ${finished.map((select) => `union all select * from (${select} ${NEWEST_FIRST} limit $6) as finished`).join(' ')}
    ${NEWEST_FIRST} limit $7
  ) as page ${NEWEST_FIRST}`;

const seatsIn = (table: string) =>
  `select created_at, match_id as id from ${table} where player_id = $8 and (created_at, match_id) < ($1, $2)`;

const PAGE_OF_PLAYER = mergedPage(
  `${seatsIn('throwdown_open_seats')} and (select status from matches where id = match_id) in ($3, $4)`,
  seatsIn('throwdown_past_seats'),
  seatsIn('throwdown_uncounted_seats'),
);

// Adding 0 keeps the planner on the small index of unfinished matches.
const PAGE_OF_ANYONE = mergedPage(
  `select created_at + 0 as created_at, id from matches
    where check_at >= 0 and status in ($3, $4) and (created_at + 0, id) < ($1, $2)`,
  "select created_at, id from matches where status = 'finished' and (created_at, id) < ($1, $2)",
);
