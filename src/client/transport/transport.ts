// How a live match and its transport talk. The transport is a socket of the match's own, or a session.
import type { Match } from '../../protocol/types.ts';

/** What a transport can tell a live match. */
export interface Follower {
  /** Aborts when the live match has ended. Its requests then end too, and nothing more is sent for it. */
  signal: AbortSignal;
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

/** Whether the player who was shown `before` has since left its group, or been removed from it. */
export function hasLostSeat(before: Match | undefined, after: Match): boolean {
  if (!before?.you || after.version <= before.version) return false;
  const player = before.seats[before.you.seat - 1].id;
  return !after.seats.some(({ id }) => id === player);
}
