// A whole batch as one statement, so that it takes one round trip and holds no lock across one.
//
// Each kind of write gets its rows as parallel arrays, of which the first says which change a row belongs to.
// For a batch of moves, of which some also store a bundle of rounds, the statement is:
//
//   with
//   -- 1. The rows to write. One that changes a stored row finds it, and locks it unless someone else has.
//   swapMatchData as materialized (
//     select *, (select ctid from matches t where t.ctid = seen for update skip locked) as locked from (
//       select *, (select ctid from matches t where t.id = w.id and t.stamp = w.expected) as seen
//       from unnest($1::integer[], $2::text[], …) as w (change, id, stamp, data, expected) offset 0) w),
//   addRounds as materialized (
//     select * from unnest($6::integer[], $7::text[], …) as w (change, match_id, through, data)),
//   -- 2. The changes with a row that has another stamp by now, or is locked.
//   stale as materialized (
//     select change from swapMatchData where seen is null or locked is distinct from seen),
//   -- 3. Claims would be tried here, for the changes that are not stale. Those that lose are added to `failed`.
//   failed as materialized (select change from stale),
//   -- 4. All the other changes are written.
//   swapMatchData_done as (
//     update matches t set stamp = w.stamp, data = w.data from swapMatchData w
//     where change not in (select change from failed) and t.ctid = w.locked returning 1),
//   addRounds_done as (
//     insert into rounds (match_id, through, data) select match_id, through, data from addRounds w
//     where change not in (select change from failed) order by match_id, through)
//   -- 5. The answer is the changes that were left out. The statement fails if an update has missed a row.
//   select change from failed union all select 1 / (…the updates changed all their rows…)::integer …
import type { Value } from '../sql.ts';
import { type Change, columnsOf, expectsStamp, type Kind, onConflict, type Shape, valueAt, WRITES } from '../writes.ts';

const KINDS = Object.keys(WRITES) as Kind[];
const COLUMNS = Object.fromEntries(KINDS.map((kind) => [kind, Object.keys(columnsOf(WRITES[kind]))]));
const LOCK_WAIT_MS = 50;

/** The text of each statement that has been made, by the kinds of write that it holds. */
const statements = new Map<string, string>();

/** The statement answers with the position of each change that it left out. */
export function batchStatement(changes: readonly Change[]): { sql: string; values: Value[][] } {
  const arrays = arraysByKind(changes);
  const kinds = KINDS.filter((kind) => arrays.has(kind));
  const name = kinds.join();
  const sql = statements.get(name) ?? statementFor(kinds);
  statements.set(name, sql);
  return { sql, values: kinds.flatMap((kind) => arrays.get(kind) ?? []) };
}

/** For each kind of write, an array of the changes' positions, and then an array for each column. */
function arraysByKind(changes: readonly Change[]): Map<Kind, Value[][]> {
  const byKind = new Map<Kind, Value[][]>();
  for (const [position, change] of changes.entries()) {
    for (const write of change) {
      const columns = COLUMNS[write.kind];
      const arrays = byKind.get(write.kind) ?? [[], ...columns.map(() => [])];
      byKind.set(write.kind, arrays);
      arrays[0].push(position);
      for (let at = 0; at < columns.length; at++) arrays[at + 1].push(valueAt(write, columns[at]));
    }
  }
  return byKind;
}

function statementFor(kinds: Kind[]): string {
  const withVerb = (test: (verb: Shape['verb']) => boolean) => kinds.filter((kind) => test(WRITES[kind].verb));
  const claims = withVerb((verb) => verb === 'claim');
  const otherWrites = withVerb((verb) => verb !== 'claim' && verb !== 'check');
  let parameters = 0;
  const nextParameter = () => `$${++parameters}`;

  // This selects nothing. It limits the wait for a locked row, and is set here so as to spare a wait for the table.
  const setLockTimeout = `select 0 as change where set_config('lock_timeout', '${LOCK_WAIT_MS}', true) = ''`;
  const steps = [
    ...kinds.map((kind) => named(kind, inputRows(kind, nextParameter))),
    named('stale', union([setLockTimeout, ...withVerb(locksStoredRow).map(staleChanges)])),
    ...claims.map((kind) => `${kind}_done as (${writeRows(kind, 'stale')})`),
    named('failed', union(['select change from stale', ...claims.map(lostClaims)])),
    ...otherWrites.map((kind) => `${kind}_done as (${writeRows(kind, 'failed')})`),
  ];
  const answer = union([
    'select change from failed',
    ...withVerb((verb) => verb === 'swap' || verb === 'drop').map(requireAllChanged),
  ]);
  return `with ${steps.join(',\n')} ${answer}`;
}

const named = (name: string, select: string) => `${name} as materialized (${select})`;
const union = (selects: string[]) => selects.join(' union all ');
const locksStoredRow = (verb: Shape['verb']) => expectsStamp(verb) || verb === 'delete';
const keysOf = (kind: Kind) => Object.keys(WRITES[kind].key);
const rowsNotIn = (kind: Kind, list: string) => `${kind} w where change not in (select change from ${list})`;

/**
 * `seen` is where the stored row lies in the statement's snapshot, and `locked` is where it lay when it was locked.
 * They differ if somebody has updated the row in between, even without changing its stamp.
 */
function inputRows(kind: Kind, nextParameter: () => string): string {
  const shape: Shape = WRITES[kind];
  const types = ['integer', ...Object.values(columnsOf(shape)).map(({ sql }) => sql)];
  const arrays = types.map((type) => `${nextParameter()}::${type}[]`);
  const given = `unnest(${arrays}) as w (change, ${COLUMNS[kind]})`;
  if (!locksStoredRow(shape.verb)) return `select * from ${given}`;

  const conditions = keysOf(kind).map((name) => `t.${name} = w.${name}`);
  if (expectsStamp(shape.verb)) conditions.push('t.stamp = w.expected');
  const seen = `select ctid from ${shape.table} t where ${conditions.join(' and ')}`;
  const lock = shape.verb === 'check' ? 'share' : 'update';
  const locked = `select ctid from ${shape.table} t where t.ctid = seen for ${lock} skip locked`;
  // The offset keeps the planner from looking the row up once for each use of `seen`.
  return `select *, (${locked}) as locked from (select *, (${seen}) as seen from ${given} offset 0) w`;
}

/** A plain delete does not mind that its row is gone. */
function staleChanges(kind: Kind): string {
  const isMissing = expectsStamp(WRITES[kind].verb) ? 'seen is null or' : '';
  return `select change from ${kind} where ${isMissing} locked is distinct from seen`;
}

function lostClaims(kind: Kind): string {
  const keys = keysOf(kind);
  return `select change from ${kind} where (${keys}) not in (select ${keys} from ${kind}_done)`;
}

/** Selects nothing, but divides by zero, and so undoes the batch, if a trigger or a policy has skipped a row. */
function requireAllChanged(kind: Kind): string {
  const isComplete = `(select count(*) from ${kind}_done) = (select count(*) from ${rowsNotIn(kind, 'failed')})`;
  return `select 0 where 1 / (${isComplete})::integer = 0`;
}

function writeRows(kind: Kind, leftOut: 'stale' | 'failed'): string {
  const shape: Shape = WRITES[kind];
  const { verb, table } = shape;
  const keys = keysOf(kind);
  const others = Object.keys(shape.set);
  const rows = rowsNotIn(kind, leftOut);

  if (verb === 'delete' || verb === 'drop') {
    return `delete from ${table} t using ${rows} and t.ctid = w.locked returning 1`;
  }
  if (verb === 'swap') {
    const assignments = others.map((name) => `${name} = w.${name}`);
    return `update ${table} t set ${assignments} from ${rows} and t.ctid = w.locked returning 1`;
  }
  const columns = [...keys, ...others];
  const sums = others.map((name) => `sum(${name})`);
  const source = verb === 'add' ? `${keys}, ${sums} from ${rows} group by ${keys}` : `${columns} from ${rows}`;
  const returning = verb === 'claim' ? `returning ${keys}` : '';
  // Rows go in key order, so that two nodes that add to the same ones cannot deadlock.
  return `insert into ${table} (${columns}) select ${source} order by ${keys} ${onConflict(shape)} ${returning}`;
}
