// Its tables are those of format 2, which later migrations change. `schema.ts` has today's.
import { setImmediate } from 'node:timers/promises';
import type { Dialect, Sql } from '../sql.ts';

const REPLACED = ['players', 'matches', 'seats', 'ratings'];
/** These have a prefix because a PostgreSQL database may already hold another program's tables of such names. */
const ADDED = ['tokens', 'totals', 'open_seats', 'past_seats', 'nodes', 'accounts', 'finishes', 'feed'];
const PAGE = 1000;
const PAGES_A_REPORT = 50;

const tables = ({ key, narrow }: Dialect) => [
  // The stamp also guards whatever is decided from the player's ratings and places in queues.
  `create table players (
    id ${key} primary key, name text not null, account text, state text not null, epoch bigint not null,
    changed_at bigint, settle_at bigint, stamp bigint not null) ${narrow}`,
  `create table throwdown_accounts (account ${key} primary key, player_id ${key} not null) ${narrow}`,
  // A token is good while its epoch is its player's.
  `create table throwdown_tokens (
    hash ${key} primary key, player_id ${key} not null, epoch bigint not null, expires_at bigint) ${narrow}`,
  `create table throwdown_finishes (
    place bigint not null, finished_at bigint not null, match_id ${key} not null, mark text not null,
    primary key (place, finished_at, match_id)) ${narrow}`,
  `create table throwdown_feed (id ${key} primary key, stamp bigint not null, data text not null)`,
  `create table throwdown_totals (
    player_id ${key} primary key, wins bigint not null, losses bigint not null, draws bigint not null) ${narrow}`,
  // A leaderboard lists the lowest position first. The public ratings have '' for a pool.
  `create table ratings (
    player_id ${key} not null, pool ${key} not null, rules ${key} not null, rating double precision not null,
    deviation double precision not null, volatility double precision not null, matches bigint not null,
    position double precision, played_at bigint, primary key (player_id, pool, rules)) ${narrow}`,
  `create table throwdown_nodes (id ${key} primary key, data text not null)`,
  // A slot is a place in which only one match may wait.
  `create table matches (
    id ${key} primary key, stamp bigint not null, status text not null, created_at bigint not null,
    check_at bigint, slot ${key}, reserved_for ${key}, invite ${key}, pair ${key}, request ${key},
    data text not null)`,
  `create table throwdown_open_seats (
    player_id ${key} not null, created_at bigint not null, match_id ${key} not null, queue ${key},
    primary key (player_id, created_at, match_id)) ${narrow}`,
  `create table throwdown_past_seats (
    player_id ${key} not null, created_at bigint not null, match_id ${key} not null,
    primary key (player_id, created_at, match_id)) ${narrow}`,
];

const count = (outcome: string) => `count(case outcome when '${outcome}' then 1 end)`;

/** In key order, so that each new table is filled from one end. */
const COPIES = [
  `insert into players (id, name, state, epoch, stamp)
    select id, name, 'active', 0, 0 from throwdown_old_players order by id`,
  'insert into throwdown_tokens (hash, player_id, epoch) select token_hash, id, 0 from throwdown_old_players order by token_hash',
  `insert into throwdown_totals (player_id, wins, losses, draws)
    select player_id, ${count('win')}, ${count('loss')}, ${count('draw')} from throwdown_old_seats group by player_id`,
  `insert into ratings (player_id, pool, rules, rating, deviation, volatility, matches, position)
    select player_id, '', rules, rating, deviation, volatility, matches, -round(rating - 2 * deviation)
    from throwdown_old_ratings order by player_id`,
  `insert into throwdown_open_seats (player_id, created_at, match_id, queue)
    select player_id, created_at, match_id, queue from throwdown_old_seats where outcome is null`,
  `insert into throwdown_past_seats (player_id, created_at, match_id)
    select player_id, created_at, match_id from throwdown_old_seats where outcome is not null order by player_id, created_at`,
];

const INDEXES = [
  'create index matches_due on matches (check_at) where check_at is not null',
  'create unique index matches_by_slot on matches (slot) where slot is not null',
  'create unique index matches_by_invite on matches (invite) where invite is not null',
  'create unique index matches_by_request on matches (request) where request is not null',
  'create index matches_by_pair on matches (pair, created_at) where pair is not null',
  'create index matches_reserved on matches (reserved_for, created_at, id) where reserved_for is not null',
  'create index throwdown_seats_in_queues on throwdown_open_seats (player_id, queue) where queue is not null',
  "create index matches_finished on matches (created_at, id) where status = 'finished'",
  'create index ratings_by_position on ratings (rules, pool, position, player_id) where position is not null',
  "create index ratings_last_played on ratings (player_id, played_at) where pool <> ''",
  'create index players_changed on players (changed_at) where changed_at is not null',
  'create index players_to_settle on players (settle_at) where settle_at is not null',
  'create index throwdown_tokens_by_player on throwdown_tokens (player_id, epoch)',
  'create index throwdown_tokens_expiring on throwdown_tokens (expires_at) where expires_at is not null',
];

export async function toFormat2(db: Sql, log: (progress: string) => void): Promise<void> {
  const run = async (statements: string[]) => {
    for (const sql of statements) await db.query(sql);
  };
  log('copying players, seats and ratings');
  // Restoring a dump of format 1 over a database of format 2 leaves them behind.
  await run(ADDED.map((table) => `drop table if exists throwdown_${table}`));
  await run(REPLACED.map((table) => `alter table ${table} rename to throwdown_old_${table}`));
  await run([...tables(db.dialect), ...COPIES]);
  await copyMatches(db, log);
  log('building indexes');
  await db.query(`insert into throwdown_finishes (place, finished_at, match_id, mark)
    select -1, 0, id, '' from matches where status = 'finished'`);
  await run([...REPLACED.map((table) => `drop table throwdown_old_${table}`), ...INDEXES]);
}

interface OldRow {
  id: string;
  status: string;
  created_at: number;
  check_at: number | null;
  queue: string | null;
  invite: string | null;
  data: string;
}

async function copyMatches(db: Sql, log: (progress: string) => void): Promise<void> {
  const read = `select id, status, created_at, check_at, queue, invite, data from throwdown_old_matches
    where id > $1 order by id limit ${PAGE}`;
  const write = `insert into matches (id, stamp, status, created_at, check_at, slot, invite, data, reserved_for)
    select value->>0, 0, value->>1, cast(value->>2 as bigint), cast(value->>3 as bigint), value->>4, value->>5, value->>6, value->>7
    from ${db.dialect.each}($1)`;
  const [{ total }] = await db.query<{ total: number }>('select count(*) as total from throwdown_old_matches');
  const offers = await standingOffers(db);
  for (let page = 0, after = ''; page * PAGE < total; page++) {
    if (page % PAGES_A_REPORT === 0) log(`${page * PAGE} of ${total} matches copied`);
    const rows = await db.query<OldRow>(read, after);
    await db.query(write, JSON.stringify(rows.map((row) => newRow(row, offers.get(row.id) ?? null))));
    after = rows[rows.length - 1].id;
    // libsql frees a query's memory only between turns of the event loop.
    await setImmediate();
  }
}

/** Whom each waiting rematch is offered to. Only the match before it says. */
async function standingOffers(db: Sql): Promise<Map<string, string>> {
  const sql = `select id, data from throwdown_old_matches
    where check_at is not null and status = 'waiting' and queue is null and invite is null`;
  const offers = await db.query<OldRow>(sql);
  const keys = JSON.stringify(offers.map(({ id, data }) => [id, JSON.parse(data).rematchOf]));
  const before = db.dialect.forEach('k.value->>0 as id, data', 'throwdown_old_matches m where m.id = k.value->>1');
  return new Map(
    (await db.query<OldRow>(before, keys)).map(({ id, data }) => {
      const { seats, rematch } = JSON.parse(data);
      return [id, seats[2 - rematch.offeredBy].id];
    }),
  );
}

function newRow({ id, status, created_at, check_at, queue, invite, data }: OldRow, offeredTo: string | null) {
  const old = JSON.parse(data);
  const { rematchOf, seats, state, last } = old;
  const origin =
    (rematchOf && { kind: 'rematch', of: rematchOf, for: seats[1]?.kind === 'player' ? seats[1].id : offeredTo }) ||
    (queue && { kind: 'quick', queue }) ||
    (invite ? { kind: 'invite', code: invite } : { kind: 'bot' });
  const span = seats[1] ? old.moveSeconds * 1000 : queue ? 30_000 : 86_400_000;
  const record = JSON.stringify([
    [id, created_at, origin, null, old.rules, old.rulesId, old.moveSeconds, old.rated],
    [old.version, status, seats[0].id, seats[1]?.id ?? null, seats[1]?.kind === 'bot', [null, null]],
    [old.deadline, span, false, check_at],
    [state.format, state.round, state.scores, state.pending, old.seal, old.recent],
    last && [last.round, last.gestures, last.winner, last.reason, last.salt],
    [state.result, null, null, null, old.rematch],
  ]);
  return [id, status, created_at, check_at, status === 'waiting' ? queue : null, invite, record, offeredTo];
}
