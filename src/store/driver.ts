// What SQLite and PostgreSQL must each provide.
import type { Sql } from './sql.ts';
import type { Change } from './writes.ts';

/** A node has written a match, and given it this stamp. `audience` is the players whom that concerns. */
export interface Hint {
  id: string;
  stamp: number;
  audience: readonly string[];
}

export interface HintListener {
  hear(hint: Hint): void;
  /** The connection for hints has been made anew. Some may have been lost, and the database may have failed over. */
  reconnected(): void;
}

/** The line to the other nodes. Whatever goes along it may be lost. */
export interface Peers {
  listen(listener: HintListener): void;
  send(hint: Hint): void;
}

export interface Driver extends Sql {
  /** Absent where a database has one node only. */
  readonly peers?: Peers;
  /** Commits once. For each change, whether it was written: false means that its rows had changed, or were locked. */
  write(changes: readonly Change[]): Promise<boolean[]>;
  /**
   * Fails if the database is away or read-only, or if any of `TABLES_FOR_MOVES` is locked. A database that nodes share
   * gives the time by its clock.
   */
  probe(): Promise<number | undefined>;
  /** Whether several matches that were made by this time are in play, and all their rows are locked. */
  areMatchesLocked?(madeBy: number): Promise<boolean>;
  close(): Promise<void>;
}
