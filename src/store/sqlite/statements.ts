// The SQL for one row of each kind of write.
import { columnsOf, expectsStamp, type Kind, onConflict, type Shape, WRITES } from '../writes.ts';

export interface RowStatement {
  sql: string;
  /** The names of its values, in order. */
  columns: string[];
  /** Whether its change fails if it changes no row. */
  isGuarded: boolean;
}

function statementFor(shape: Shape): RowStatement {
  const { verb, table, key, set } = shape;
  const columns = Object.keys(columnsOf(shape));
  const parameter = (column: string) => `$${columns.indexOf(column) + 1}`;
  const equalities = (names: object) => Object.keys(names).map((name) => `${name} = ${parameter(name)}`);
  const conditions = equalities(key);
  if (expectsStamp(verb)) conditions.push(`stamp = ${parameter('expected')}`);
  const where = `where ${conditions.join(' and ')}`;
  const isGuarded = expectsStamp(verb) || verb === 'claim';

  if (verb === 'swap') return { sql: `update ${table} set ${equalities(set)} ${where}`, columns, isGuarded };
  if (verb === 'check') return { sql: `update ${table} set stamp = stamp ${where}`, columns, isGuarded };
  if (verb === 'drop' || verb === 'delete') return { sql: `delete from ${table} ${where}`, columns, isGuarded };
  const sql = `insert into ${table} (${columns}) values (${columns.map(parameter)}) ${onConflict(shape)}`;
  return { sql, columns, isGuarded };
}

export const STATEMENTS = Object.fromEntries(
  Object.entries<Shape>(WRITES).map(([kind, shape]) => [kind, statementFor(shape)]),
) as Record<Kind, RowStatement>;
