import type { Change } from './writes.ts';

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

export interface Session {
  readonly dialect: Dialect;
  query<Row>(sql: string, ...values: Value[]): Promise<Row[]>;
}

/** A node has written a match, and given it this stamp. `audience` is the players whom that concerns. */
export interface Hint {
  id: string;
  stamp: number;
  audience: readonly string[];
}

export interface Hints {
  changed(hint: Hint): void;
  /** Hints may have been lost. */
  missed(): void;
}

/** The line to other nodes. Whatever goes along it may be lost. */
export interface Peers {
  listen(hints: Hints): void;
  announce(hint: Hint): void;
}

export interface Driver extends Session {
  /** Absent where a database has one node only. */
  readonly peers?: Peers;
  /** Commits once. For each change, whether it was written: false means that its rows had changed, or were locked. */
  write(changes: readonly Change[]): Promise<boolean[]>;
  /** Fails unless a match could be written now. A database that nodes share gives the time by its clock. */
  probe(): Promise<number | undefined>;
  close(): Promise<void>;
}

export type Log = (level: 'info' | 'warn', message: string) => void;

/** The database failed. Only its code is kept, because its message can quote a row, secrets and all. */
export class StoreError extends Error {
  readonly code: string;

  constructor(cause: unknown) {
    const code = codeOf(cause) || 'no answer';
    super(`The database failed (${code}).`);
    this.code = code;
  }

  /** False if the database itself has refused. A commit that merely got no answer may still land, at any time. */
  get isInDoubt(): boolean {
    return !/^(SQLITE_|\d\w{4}$)/.test(this.code);
  }
}

export const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');
