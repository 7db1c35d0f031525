// How a live match and its transport talk. The transport is a socket of the match's own, or a session.
import type { Match } from '../../protocol/types.ts';

/** What a transport can tell a live match. */
export interface Follower {
  /** Takes a view, unless it already has a newer one. */
  show(match: Match): void;
  /** Reads the match afresh, which also finds out whether the server has gone back. */
  refresh(): void;
  setOnline(online: boolean): void;
  fail(error: Error): void;
}

/** What a live match can ask of its transport. Each request is tried once. */
export interface Transport {
  read(): Promise<Match>;
  move(round: number, gesture: string): Promise<Match>;
  close(): void;
}
