// The words that every part of the store shares.

/** libsql aborts the process when it is asked to bind anything else. */
export type Value = string | number | null;

/** The few words in which the databases differ. Otherwise both take the same SQL, with $1, $2, … for values. */
export interface Dialect {
  /** Turns a JSON array into rows with one column, `value`, so that one statement serves any number of keys. */
  each: string;
  /** Selects `columns` for one element of $1 after another, with the element as `k.value`. */
  forEach(columns: string, from: string): string;
  /** Tests a column against a subquery's rows, which are found first. */
  among(select: string): string;
  /** The type of a column that is compared byte by byte. */
  key: string;
  /** Ends the definition of a table whose rows are little more than their keys. */
  narrow: string;
}

/** Anything that runs SQL. */
export interface Sql {
  readonly dialect: Dialect;
  query<Row>(sql: string, ...values: Value[]): Promise<Row[]>;
}

export type Log = (level: 'info' | 'warn', message: string) => void;
