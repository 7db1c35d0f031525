// Every kind of write, as data. Each driver makes its own SQL from this table.
import type { Value } from './sql.ts';

interface Column<T extends Value = Value> {
  sql: string;
  /** Never set: it carries the type of the column's values. */
  holds?: T;
}

const text: Column<string> = { sql: 'text' };
const whole: Column<number> = { sql: 'bigint' };
const real: Column<number> = { sql: 'double precision' };
const orNull = <T extends Value>(column: Column<T>): Column<T | null> => column;

export interface Shape {
  /**
   * Four verbs are guarded. If one of them finds that somebody else has got there first, its whole change is left out.
   * - `claim` inserts a row, unless a unique index forbids it. A change holds at most one.
   * - `swap` updates a row, if its stamp is still the `expected` one.
   * - `drop` deletes a row, on the same condition.
   * - `check` changes nothing, but has that condition too, and keeps the row as it is until the commit.
   *
   * The others go with a guarded write, or need none.
   * - `insert` and `delete` do just that.
   * - `put` inserts a row, or replaces the one that has its key.
   * - `add` inserts a row, or adds its numbers to the one that has its key.
   */
  verb: 'claim' | 'swap' | 'drop' | 'check' | 'insert' | 'put' | 'add' | 'delete';
  table: string;
  key: Record<string, Column>;
  set: Record<string, Column>;
}

const shape = <Verb extends Shape['verb'], Key extends Shape['key'], Set extends Shape['set']>(
  verb: Verb,
  table: string,
  key: Key,
  set: Set,
) => ({ verb, table, key, set });

const id = { id: text };
const content = { stamp: whole, data: text };
const indexed = { ...content, status: text, check_at: orNull(whole), slot: orNull(text), reserved_for: orNull(text) };
const seat = { player_id: text, created_at: whole, match_id: text };
const rating = {
  rating: real,
  deviation: real,
  volatility: real,
  matches: whole,
  position: orNull(real),
  played_at: orNull(whole),
};
const rated = { player_id: text, pool: text, rules: text };
const bundle = { match_id: text, through: whole };
const finish = { place: whole, finished_at: whole, match_id: text };
const meeting = { players: text, created_at: whole, match_id: text };
const lateFinish = { players: text, finished_at: whole, match_id: text };
const poolMatch = { pool: text, match_id: text };
const ruleUse = { rules_id: text, match_id: text };
const pool = {
  stamp: whole,
  rules: text,
  first_to: orNull(whole),
  rounds: orNull(whole),
  move_seconds: whole,
  ends_at: orNull(whole),
  status: text,
};
const socket = { node: text, player_id: text, match_id: text };
const player = {
  name: text,
  account: orNull(text),
  state: text,
  epoch: whole,
  changed_at: orNull(whole),
  clean_up_at: orNull(whole),
  stamp: whole,
  kept_token: orNull(text),
};

export const WRITES = {
  addMatch: shape('claim', 'matches', id, {
    ...indexed,
    created_at: whole,
    invite: orNull(text),
    pair: orNull(text),
    request: orNull(text),
  }),
  swapMatch: shape('swap', 'matches', id, indexed),
  /** For a change that touches no index, as is true of nearly every move. */
  swapMatchData: shape('swap', 'matches', id, content),
  dropMatch: shape('drop', 'matches', id, {}),
  addRounds: shape('insert', 'rounds', bundle, { data: text }),
  dropRounds: shape('delete', 'rounds', bundle, {}),
  addOpenSeat: shape('insert', 'throwdown_open_seats', seat, { queue: orNull(text) }),
  dropOpenSeat: shape('delete', 'throwdown_open_seats', seat, {}),
  addPastSeat: shape('insert', 'throwdown_past_seats', seat, {}),
  dropPastSeat: shape('delete', 'throwdown_past_seats', seat, {}),
  addUncountedSeat: shape('insert', 'throwdown_uncounted_seats', seat, {}),
  dropUncountedSeat: shape('delete', 'throwdown_uncounted_seats', seat, {}),
  addMeeting: shape('insert', 'throwdown_meetings', meeting, {}),
  dropMeeting: shape('delete', 'throwdown_meetings', meeting, {}),
  addLateFinish: shape('insert', 'throwdown_late_finishes', lateFinish, {}),
  dropLateFinish: shape('delete', 'throwdown_late_finishes', lateFinish, {}),
  addFinish: shape('insert', 'throwdown_finishes', finish, { mark: text }),
  dropFinish: shape('delete', 'throwdown_finishes', finish, {}),
  addFeed: shape('claim', 'throwdown_feed', id, content),
  swapFeed: shape('swap', 'throwdown_feed', id, content),

  addPlayer: shape('insert', 'players', id, player),
  swapPlayer: shape('swap', 'players', id, player),
  addAccount: shape('claim', 'throwdown_accounts', { account: text }, { player_id: text }),
  dropAccount: shape('delete', 'throwdown_accounts', { account: text }, {}),
  addToken: shape(
    'insert',
    'throwdown_tokens',
    { hash: text },
    { player_id: text, epoch: whole, expires_at: orNull(whole) },
  ),
  dropToken: shape('delete', 'throwdown_tokens', { hash: text }, {}),
  addToTotals: shape('add', 'throwdown_totals', { player_id: text }, { wins: whole, losses: whole, draws: whole }),
  dropTotals: shape('delete', 'throwdown_totals', { player_id: text }, {}),
  putRating: shape('put', 'ratings', rated, rating),
  dropRating: shape('delete', 'ratings', rated, {}),

  addPool: shape('claim', 'throwdown_pools', { name: text }, pool),
  swapPool: shape('swap', 'throwdown_pools', { name: text }, pool),
  addPoolMatch: shape('insert', 'throwdown_pool_matches', poolMatch, {}),
  dropPoolMatch: shape('delete', 'throwdown_pool_matches', poolMatch, {}),

  putSocket: shape('put', 'throwdown_sockets', socket, {}),
  dropSocket: shape('delete', 'throwdown_sockets', socket, {}),
  putNode: shape('put', 'throwdown_nodes', id, { data: text }),
  dropNode: shape('delete', 'throwdown_nodes', id, {}),

  putRules: shape('put', 'rule_sets', id, { data: text }),
  dropRules: shape('delete', 'rule_sets', id, {}),
  putRuleStamp: shape('put', 'throwdown_rule_stamps', id, { stamp: whole }),
  checkRuleStamp: shape('check', 'throwdown_rule_stamps', id, {}),
  swapRuleStamp: shape('swap', 'throwdown_rule_stamps', id, { stamp: whole }),
  dropRuleStamp: shape('drop', 'throwdown_rule_stamps', id, {}),
  addRuleUse: shape('insert', 'throwdown_rule_uses', ruleUse, {}),
  dropRuleUse: shape('delete', 'throwdown_rule_uses', ruleUse, {}),
  addCatalog: shape('claim', 'throwdown_catalog', id, content),
  swapCatalog: shape('swap', 'throwdown_catalog', id, content),
  putPublishedName: shape('put', 'throwdown_published_names', { name: text }, {}),
} satisfies Record<string, Shape>;

export const TABLES = [...new Set(Object.values(WRITES).map(({ table }) => table))];

/** No move waits for these. */
const HOUSEKEEPING_TABLES = ['throwdown_feed', 'throwdown_catalog', 'throwdown_published_names'];

/** The tables that a move can wait for, itself or through a command that shares its commit. A new one is among them. */
export const TABLES_FOR_MOVES = TABLES.filter((table) => !HOUSEKEEPING_TABLES.includes(table));

export type Kind = keyof typeof WRITES;

type Values<Columns> = { [Name in keyof Columns]: Columns[Name] extends Column<infer T> ? T : never };

export type RowOf<K extends Kind> = Values<(typeof WRITES)[K]['key'] & (typeof WRITES)[K]['set']> &
  ((typeof WRITES)[K]['verb'] extends 'swap' | 'drop' | 'check' ? { expected: number } : unknown);

export type Write = { [K in Kind]: { kind: K; row: RowOf<K> } }[Kind];

/** Writes that commit together or not at all. No row is written twice in one batch, other than by `add` or `check`. */
export type Change = readonly Write[];

export const expectsStamp = (verb: Shape['verb']): boolean => verb === 'swap' || verb === 'drop' || verb === 'check';

/** Whether a change inserts a row whose key another transaction may hold. An insert cannot skip a lock. */
export const mayWaitForLock = (change: Change): boolean =>
  change.some(({ kind }) => ['claim', 'put', 'add'].includes(WRITES[kind].verb));

/** The values that a write of this shape takes, in order. */
export const columnsOf = ({ verb, key, set }: Shape): Record<string, Column> => ({
  ...key,
  ...set,
  ...(expectsStamp(verb) && { expected: whole }),
});

export const valueAt = ({ row }: Write, column: string): Value => (row as Record<string, Value>)[column];

/** What an insert does when its key is taken, in words that both databases understand. */
export function onConflict({ verb, table, key, set }: Shape): string {
  if (verb === 'insert') return '';
  if (verb === 'claim' || Object.keys(set).length === 0) return 'on conflict do nothing';
  const sets = Object.keys(set).map(
    (name) => `${name} = excluded.${name}${verb === 'add' ? ` + ${table}.${name}` : ''}`,
  );
  return `on conflict (${Object.keys(key)}) do update set ${sets}`;
}

/** Identifies the row that a write replaces. An `add` replaces nothing, so its key is like no other. */
export function rowKey(write: Write): unknown {
  const { verb, table, key }: Shape = WRITES[write.kind];
  return verb === 'add' ? write : Object.keys(key).reduce((text, name) => `${text} ${valueAt(write, name)}`, table);
}
