import type { Script } from './driver.ts';

/** The data format's version is the number of these that have run. Add to the end, and never edit a released one. */
export const MIGRATIONS: readonly (readonly string[])[] = [
  [
    'create table players (id text primary key, name text not null, token_hash text not null unique)',
    'create table rule_sets (id text primary key, data text not null)',
    `create table matches (
      id text primary key, revision integer not null, status text not null, created_at bigint not null,
      check_at bigint, grace integer not null, queue text, invite text unique, data text not null)`,
    'create index matches_to_check on matches (check_at) where check_at is not null',
    "create unique index one_waiting_a_queue on matches (queue) where status = 'waiting'",
    'create table rounds (match_id text not null, through integer not null, data text not null, primary key (match_id, through))',
    `create table seats (
      player_id text not null, created_at bigint not null, match_id text not null, queue text, outcome text,
      primary key (player_id, created_at, match_id))`,
    'create unique index one_open_seat_a_queue on seats (player_id, queue) where outcome is null',
    `create table ratings (
      player_id text not null, rules text not null, rating double precision not null,
      deviation double precision not null, volatility double precision not null, matches integer not null,
      primary key (player_id, rules))`,
    'create index ratings_by_rank on ratings (rules, rating desc, player_id)',
  ],
];

export const READ_FORMAT = 'select version from throwdown_format';

export function checkFormat(version: number): void {
  if (version <= MIGRATIONS.length) return;
  throw new Error(
    `it is from a newer release of Throwdown (format ${version}; this one reads up to ${MIGRATIONS.length})`,
  );
}

export function* migrate(): Script {
  yield ['create table if not exists throwdown_format (version integer not null)'];
  const [{ version } = { version: 0 }] = yield [READ_FORMAT];
  checkFormat(version);
  for (const sql of MIGRATIONS.slice(version).flat()) yield [sql];
  // Written even when nothing has changed, which proves at start-up that the database takes writes.
  yield ['delete from throwdown_format'];
  yield ['insert into throwdown_format (version) values ($1)', MIGRATIONS.length];
  return true;
}
