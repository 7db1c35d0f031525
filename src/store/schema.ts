// Today's whole schema, from which a new database is made. A change here needs a migration too: a test compares the two.
// Times are milliseconds since 1970, except that `created_at` is in microseconds. A `data` column holds JSON.
// The tables that were added after the first release have a prefix, since a database may hold other programs' tables.
import type { Dialect } from './sql.ts';

export const schema = ({ key, narrow }: Dialect): string[] => [
  // `data` is the whole match, and the other columns are what it is found by. `check_at` is when the sweeper next looks
  // at it, and null once it has finished. Only one match at a time can wait in a `slot`: a queue, or a pair of players.
  `create table matches (
    id ${key} primary key, stamp bigint not null, status text not null, created_at bigint not null,
    check_at bigint, slot ${key}, reserved_for ${key}, invite ${key}, pair ${key}, request ${key},
    data text not null)`,
  'create index matches_due on matches (check_at) where check_at is not null',
  'create unique index matches_by_slot on matches (slot) where slot is not null',
  'create unique index matches_by_invite on matches (invite) where invite is not null',
  'create unique index matches_by_request on matches (request) where request is not null',
  'create index matches_by_pair on matches (pair, created_at) where pair is not null',
  'create index matches_reserved on matches (reserved_for, created_at, id) where reserved_for is not null',
  "create index matches_finished on matches (created_at, id) where status = 'finished'",

  // A bundle of a match's older rounds, of which the last has the number `through`.
  `create table rounds (
    match_id text not null, through integer not null, data text not null, primary key (match_id, through))`,

  // Each rule set that is on offer or that a match names, by a hash of its content.
  'create table rule_sets (id text primary key, data text not null)',
  // For those that are not built in, and so can be deleted: a stamp that guards that, and the matches that name each.
  `create table throwdown_rule_stamps (id ${key} primary key, stamp bigint not null) ${narrow}`,
  `create table throwdown_rule_uses (rules_id ${key} not null, match_id ${key} not null, primary key (rules_id, match_id)) ${narrow}`,
  // One row, which lists the rule sets that are published. Its stamp puts the changes of all nodes in one order.
  `create table throwdown_catalog (id ${key} primary key, stamp bigint not null, data text not null)`,
  // Every name that has ever been published, since its leaderboards outlive it.
  `create table throwdown_published_names (name ${key} primary key) ${narrow}`,

  // A player's seats: in unfinished matches, in finished ones that count in their record, and in the other finished
  // ones. They are apart so that the first stays small, and so that statistics need skip nothing in the second.
  `create table throwdown_open_seats (
    player_id ${key} not null, created_at bigint not null, match_id ${key} not null, queue ${key},
    primary key (player_id, created_at, match_id)) ${narrow}`,
  'create index throwdown_seats_in_queues on throwdown_open_seats (player_id, queue) where queue is not null',
  `create table throwdown_past_seats (
    player_id ${key} not null, created_at bigint not null, match_id ${key} not null,
    primary key (player_id, created_at, match_id)) ${narrow}`,
  `create table throwdown_uncounted_seats (
    player_id ${key} not null, created_at bigint not null, match_id ${key} not null,
    primary key (player_id, created_at, match_id)) ${narrow}`,
  // The matches that count between two people, for their head-to-head record. `players` has both ids, in order.
  `create table throwdown_meetings (
    players ${key} not null, created_at bigint not null, match_id ${key} not null,
    primary key (players, created_at, match_id)) ${narrow}`,
  // Those that count and finished long after they were made, so that statistics find them among newer ones.
  // Each is listed under each player's id, and under both ids as in `throwdown_meetings`.
  `create table throwdown_late_finishes (
    players ${key} not null, finished_at bigint not null, match_id ${key} not null,
    primary key (players, finished_at, match_id)) ${narrow}`,

  // The pools that the studio has declared. `status` is open, closing or final.
  `create table throwdown_pools (
    name ${key} primary key, stamp bigint not null, rules ${key} not null, first_to bigint, rounds bigint,
    move_seconds bigint not null, ends_at bigint, status text not null) ${narrow}`,
  "create index throwdown_pools_ending on throwdown_pools (ends_at) where status <> 'final'",
  "create index throwdown_pools_by_rules on throwdown_pools (rules) where status = 'open'",
  // The unfinished matches that have a pool, whether that has been declared or not.
  `create table throwdown_pool_matches (pool ${key} not null, match_id ${key} not null, primary key (pool, match_id)) ${narrow}`,

  // `state` is active, banned or erased. Other nodes find changes by `changed_at`, and `clean_up_at` is when the effects
  // of one are applied a second time. The stamp also guards what is decided from the player's ratings and queue seats.
  `create table players (
    id ${key} primary key, name text not null, account text, state text not null, epoch bigint not null,
    changed_at bigint, clean_up_at bigint, stamp bigint not null, kept_token text) ${narrow}`,
  'create index players_changed on players (changed_at) where changed_at is not null',
  'create index players_to_clean_up on players (clean_up_at) where clean_up_at is not null',

  // The studio's own id for a player.
  `create table throwdown_accounts (account ${key} primary key, player_id ${key} not null) ${narrow}`,

  // A token is good while its epoch is its player's, so raising that signs the player out everywhere. The exception is
  // the token whose hash is the player's `kept_token`.
  `create table throwdown_tokens (
    hash ${key} primary key, player_id ${key} not null, epoch bigint not null, expires_at bigint) ${narrow}`,
  'create index throwdown_tokens_by_player on throwdown_tokens (player_id, epoch)',
  'create index throwdown_tokens_expiring on throwdown_tokens (expires_at) where expires_at is not null',

  // A player's record, kept up to date so that a profile counts nothing.
  `create table throwdown_totals (
    player_id ${key} primary key, wins bigint not null, losses bigint not null, draws bigint not null) ${narrow}`,

  // A leaderboard lists the lowest `position` first, and nobody whose position is null. Public ratings have '' for a pool.
  `create table ratings (
    player_id ${key} not null, pool ${key} not null, rules ${key} not null, rating double precision not null,
    deviation double precision not null, volatility double precision not null, matches bigint not null,
    position double precision, played_at bigint, primary key (player_id, pool, rules)) ${narrow}`,
  'create index ratings_by_position on ratings (rules, pool, position, player_id) where position is not null',
  "create index ratings_last_played on ratings (player_id, played_at) where pool <> ''",

  // A row for each finished match, for the results feed and for retention. `queries/finishes.ts` explains it.
  `create table throwdown_finishes (
    place bigint not null, finished_at bigint not null, match_id ${key} not null, mark text not null,
    primary key (place, finished_at, match_id)) ${narrow}`,
  // One row, which says how far the feed has been numbered and how far it has been dropped.
  `create table throwdown_feed (id ${key} primary key, stamp bigint not null, data text not null)`,

  // Each node's last report.
  `create table throwdown_nodes (id ${key} primary key, data text not null)`,
  // Who has a socket on which node. A socket that follows all of its player's matches has '' for a match.
  `create table throwdown_sockets (
    node ${key} not null, player_id ${key} not null, match_id ${key} not null,
    primary key (node, player_id, match_id)) ${narrow}`,

  // On PostgreSQL, one row with the rights that other roles had at the last start. `postgres/privileges.ts` explains it.
  `create table throwdown_grants (id ${key} primary key, written_in bigint not null, data text not null)`,
];
