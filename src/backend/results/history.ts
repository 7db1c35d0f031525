// The rows by which a finished match is found: in its players' lists, in their statistics, and between the two of them.
import type { Write } from '../../store/writes.ts';
import { kindOf } from '../match/kind.ts';
import { type MatchRecord, playersOf } from '../match/record.ts';

export type SeatOutcome = 'win' | 'draw' | 'loss';

/** A match that was abandoned or cancelled is no draw, and a group or a player's own rule set counts for nobody. */
export function countsInRecord(match: MatchRecord): boolean {
  const { result } = match.state;
  const isCounted = kindOf(match).isCounted && !match.ownRules;
  return result !== null && isCounted && (result.winner !== null || result.by === 'score');
}

/** For the seat at this index, in a match that counts. */
export function outcomeOf({ state: { result } }: MatchRecord, at: number): SeatOutcome {
  if (!result?.winner) return 'draw';
  return result.winner === at + 1 ? 'win' : 'loss';
}

/** The key of a player's row in any of the tables of seats. */
export function seatRow(match: MatchRecord, player: string) {
  return { player_id: player, created_at: match.createdAt, match_id: match.id };
}

export const meetingKey = (one: string, other: string): string => (one < other ? `${one} ${other}` : `${other} ${one}`);

const KINDS = {
  add: { counted: 'addPastSeat', uncounted: 'addUncountedSeat', meeting: 'addMeeting', late: 'addLateFinish' },
  drop: { counted: 'dropPastSeat', uncounted: 'dropUncountedSeat', meeting: 'dropMeeting', late: 'dropLateFinish' },
} as const;

/**
 * Matches are listed by when they were made. For most that is close enough to find the last to finish, and so only one
 * that has taken longer than this is also listed by its finish.
 */
const LATE_MS = 300_000;

export function historyWrites(match: MatchRecord, verb: keyof typeof KINDS): Write[] {
  const kinds = KINDS[verb];
  const players = playersOf(match);
  const counts = countsInRecord(match);
  const kind = counts ? kinds.counted : kinds.uncounted;
  const writes = players.map((player): Write => ({ kind, row: seatRow(match, player) }));
  if (!counts) return writes;

  const { id: match_id, createdAt, finishedAt } = match;
  const pair = players.length === 2 ? meetingKey(players[0], players[1]) : null;
  if (pair) writes.push({ kind: kinds.meeting, row: { players: pair, created_at: createdAt, match_id } });
  if (finishedAt !== null && finishedAt - createdAt / 1000 > LATE_MS) {
    for (const key of pair ? [...players, pair] : players) {
      writes.push({ kind: kinds.late, row: { players: key, finished_at: finishedAt, match_id } });
    }
  }
  return writes;
}
