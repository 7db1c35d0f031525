// A whole batch as one statement: one round trip, and no lock that outlives it.
import type { Value } from '../driver.ts';
import { type Change, columnsOf, expects, type Kind, onConflict, type Shape, valueAt, WRITES } from '../writes.ts';

const KINDS = Object.keys(WRITES) as Kind[];
const COLUMNS = Object.fromEntries(KINDS.map((kind) => [kind, Object.keys(columnsOf(WRITES[kind]))]));
const LOCK_WAIT_MS = 50;
const statements = new Map<string, string>();

export const mayWait = (change: Change): boolean =>
  change.some(({ kind }) => ['claim', 'put', 'add', 'delete'].includes(WRITES[kind].verb));

/** The statement answers with the position of each change that it left out. */
export function batchStatement(changes: readonly Change[]): { sql: string; values: Value[][] } {
  // For each kind of write, an array of change numbers and then an array for each column.
  const arrays: Partial<Record<Kind, Value[][]>> = {};
  for (const [at, change] of changes.entries()) {
    for (const write of change) {
      const columns = COLUMNS[write.kind];
      arrays[write.kind] ??= [[], ...columns.map(() => [])];
      const [numbers, ...rest] = arrays[write.kind] as Value[][];
      numbers.push(at);
      for (const [position, column] of columns.entries()) rest[position].push(valueAt(write, column));
    }
  }
  const kinds = KINDS.filter((kind) => arrays[kind]);
  const sql = statements.get(kinds.join()) ?? compose(kinds);
  statements.set(kinds.join(), sql);
  return { sql, values: kinds.flatMap((kind) => arrays[kind] ?? []) };
}

/** First the swaps' rows are locked, then the claims are tried, and then the changes that got both are written. */
function compose(kinds: Kind[]): string {
  let parameters = 0;
  const inputs: string[] = [];
  // An insert cannot pass over a locked row, so it gives up soon. Set here, the limit spares a wait for the table.
  const stale = [`select 0 as change where set_config('lock_timeout', '${LOCK_WAIT_MS}', true) = ''`];
  const claims: string[] = [];
  const failed = ['select change from stale'];
  const writes: string[] = [];
  for (const kind of kinds) {
    const shape: Shape = WRITES[kind];
    const types = ['integer', ...Object.values(columnsOf(shape)).map(({ sql }) => sql)];
    const arrays = types.map((type) => `$${++parameters}::${type}[]`);
    const rows = `select *, ${locate(shape)} as tuple from unnest(${arrays}) as w (change, ${COLUMNS[kind]})`;
    inputs.push(`${kind} as materialized (${rows})`);

    const keys = Object.keys(shape.key);
    const without = (list: string) => `${kind} w where change not in (select change from ${list})`;
    if (expects(shape.verb)) stale.push(`select change from ${kind} where tuple is null`);
    if (shape.verb === 'claim') {
      claims.push(`${kind}_done as (${write(shape, without('stale'))} returning ${keys})`);
      failed.push(`select change from ${kind} where (${keys}) not in (select ${keys} from ${kind}_done)`);
    } else {
      writes.push(`${kind}_done as (${write(shape, without('failed'))})`);
    }
  }
  const list = (name: string, selects: string[]) => `${name} as materialized (${selects.join(' union all ')})`;
  const steps = [...inputs, list('stale', stale), ...claims, list('failed', failed), ...writes];
  return `with ${steps.join(',\n')} select change from failed`;
}

/** Where the row that is to be changed lies. A swap passes over one that is locked, and so waits for nobody. */
function locate({ verb, table, key }: Shape): string {
  if (!expects(verb) && verb !== 'delete') return 'null';
  const same = Object.keys(key).map((name) => `t.${name} = w.${name}`);
  const guard = expects(verb) ? 'and t.stamp = w.expected for update skip locked' : '';
  return `(select ctid from ${table} t where ${same.join(' and ')} ${guard})`;
}

function write(shape: Shape, rows: string): string {
  const { verb, table } = shape;
  const [keys, set] = [Object.keys(shape.key), Object.keys(shape.set)];
  if (verb === 'delete' || verb === 'drop') return `delete from ${table} t using ${rows} and t.ctid = tuple`;
  if (verb === 'swap') {
    return `update ${table} t set ${set.map((name) => `${name} = w.${name}`)} from ${rows} and t.ctid = tuple`;
  }
  const source =
    verb === 'add'
      ? `${keys}, ${set.map((name) => `sum(${name})`)} from ${rows} group by ${keys}`
      : `${[...keys, ...set]} from ${rows}`;
  // In key order, so that two nodes that add to the same rows cannot deadlock.
  return `insert into ${table} (${[...keys, ...set]}) select ${source} order by ${keys} ${onConflict(shape)}`;
}
