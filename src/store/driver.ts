import type { Change } from './records.ts';

/** libsql aborts the process when it is asked to bind anything else. */
export type Value = string | number | null;

export type Statement = readonly [sql: string, ...values: Value[]];

// biome-ignore lint/suspicious/noExplicitAny: a row's shape is known only to the statement that asked for it.
export type Row = any;

/**
 * A transaction, as a generator that yields statements and is handed their rows. Written once, it runs
 * synchronously on SQLite and over the network on PostgreSQL. It returns whether to commit.
 */
export type Script = Generator<Statement, boolean, Row[]>;

export interface Hints {
  /** Another node may have written this revision of a match. */
  changed(id: string, revision: number): void;
  /** Hints may have been lost. */
  missed(): void;
}

/** What differs between the databases. Both take the same SQL, with $1, $2, … for values. */
export interface Driver {
  /** A test of `id` against $1, a JSON array of ids, so that one prepared statement serves any number. */
  readonly idIsListed: string;
  query(statement: Statement): Promise<Row[]>;
  /** For each change, whether it was written. False means that another writer got there first. */
  commit(changes: readonly Change[]): Promise<boolean[]>;
  listen?(hints: Hints): void;
  close(): Promise<void>;
}

/** The database failed. Only its code is kept, because its message can quote a row, secrets and all. */
export class StoreError extends Error {
  readonly code: string;

  constructor(cause: unknown) {
    const code = codeOf(cause) || 'no answer';
    super(`The database failed (${code}).`);
    this.code = code;
  }
}

export const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');
