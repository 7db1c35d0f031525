export const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');

/** The database has failed. Only its code is kept, because its message can quote a row, secrets and all. */
export class StoreError extends Error {
  readonly code: string;

  constructor(cause: unknown) {
    const code = codeOf(cause) || 'no answer';
    super(`The database failed (${code}).`);
    this.code = code;
  }

  /** False if the database itself has refused. A commit that merely got no answer may still land, at any time. */
  get isInDoubt(): boolean {
    const isDatabasesOwnCode = /^(SQLITE_|\d\w{4}$)/.test(this.code);
    // PostgreSQL's classes 08 and 57P say that a connection has ended, which it can do in the middle of a commit.
    const hasConnectionEnded = /^(08|57P)/.test(this.code);
    return !isDatabasesOwnCode || hasConnectionEnded;
  }

  get isDiskFull(): boolean {
    return /^(SQLITE_FULL|53100)/.test(this.code);
  }

  /** Whether a page or an index is corrupt, which fails only the rows that lie in it. */
  get isDamage(): boolean {
    return /^(SQLITE_CORRUPT|XX00[12])/.test(this.code);
  }
}

/** Whether a row breaks a constraint, or holds a value that its column cannot. PostgreSQL's classes are 21 to 23. */
export const isBadRow = (error: unknown): boolean => /^(SQLITE_CONSTRAINT|2[123]...$)/.test(codeOf(error));

/** Whether PostgreSQL has given up a wait for a locked row, or has found a deadlock. */
export const isLockTimeout = (error: unknown): boolean => ['55P03', '40P01'].includes(codeOf(error));
