import type { Session } from '../driver.ts';

const TABLES = [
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
];

export async function toFormat1(session: Session): Promise<void> {
  for (const sql of TABLES) await session.query(sql);
}
