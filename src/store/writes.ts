// Every kind of write, as data. Each driver makes its own SQL from this table.
import type { Value } from './driver.ts';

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
   * Two verbs can fail, and then their whole change is left out:
   * - `claim` inserts a row unless a unique index forbids it. A change holds at most one.
   * - `swap` updates a row if its stamp is still `expected`.
   *
   * `put` inserts or replaces, and `add` inserts or adds to what is there.
   */
  verb: 'claim' | 'swap' | 'insert' | 'put' | 'add' | 'delete';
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
const rating = { rating: real, deviation: real, volatility: real, matches: whole, position: real };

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
  addRounds: shape('insert', 'rounds', { match_id: text, through: whole }, { data: text }),
  addPlayer: shape('claim', 'players', id, { name: text, stamp: whole }),
  swapPlayer: shape('swap', 'players', id, { stamp: whole }),
  addToken: shape('insert', 'throwdown_tokens', { hash: text }, { player_id: text }),
  addOpenSeat: shape('insert', 'throwdown_open_seats', seat, { queue: orNull(text) }),
  dropOpenSeat: shape('delete', 'throwdown_open_seats', seat, {}),
  addPastSeat: shape('insert', 'throwdown_past_seats', seat, {}),
  addToTotals: shape('add', 'throwdown_totals', { player_id: text }, { wins: whole, losses: whole, draws: whole }),
  putRating: shape('put', 'ratings', { player_id: text, rules: text }, rating),
  putNode: shape('put', 'throwdown_nodes', id, { data: text }),
  dropNode: shape('delete', 'throwdown_nodes', id, {}),
  addRules: shape('claim', 'rule_sets', id, { data: text }),
} satisfies Record<string, Shape>;

export type Kind = keyof typeof WRITES;

type Values<Columns> = { [Name in keyof Columns]: Columns[Name] extends Column<infer T> ? T : never };

export type RowOf<K extends Kind> = Values<(typeof WRITES)[K]['key'] & (typeof WRITES)[K]['set']> &
  ((typeof WRITES)[K]['verb'] extends 'swap' ? { expected: number } : unknown);

export type Write = { [K in Kind]: { kind: K; row: RowOf<K> } }[Kind];

/** Writes that commit together or not at all. No row is written twice in one batch, other than by `add`. */
export type Change = readonly Write[];

/** The values that a write of this shape takes, in order. */
export const columnsOf = ({ verb, key, set }: Shape): Record<string, Column> => ({
  ...key,
  ...set,
  ...(verb === 'swap' && { expected: whole }),
});

export const valueAt = ({ row }: Write, column: string): Value => (row as Record<string, Value>)[column];

/** What an insert does when its key is taken, in words that both databases understand. */
export function onConflict({ verb, table, key, set }: Shape): string {
  if (verb === 'insert') return '';
  if (verb === 'claim') return 'on conflict do nothing';
  const sets = Object.keys(set).map(
    (name) => `${name} = excluded.${name}${verb === 'add' ? ` + ${table}.${name}` : ''}`,
  );
  return `on conflict (${Object.keys(key)}) do update set ${sets}`;
}

/** The same for two writes of which the second makes the first needless. */
export function rowKey(write: Write): unknown {
  const { verb, table, key }: Shape = WRITES[write.kind];
  return verb === 'add' ? write : Object.keys(key).reduce((text, name) => `${text} ${valueAt(write, name)}`, table);
}
