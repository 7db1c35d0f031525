import type { PlayerRow } from '../../store/store.ts';
import { type Change, rowKey, type Write } from '../../store/writes.ts';
import { newStamp } from '../ids.ts';
import { encode } from '../match/codec.ts';
import type { MatchEvent } from '../match/decide.ts';
import { decidedRounds, guestOf, keysOf, type MatchRecord } from '../match/record.ts';
import type { MatchView } from '../match/view.ts';

export interface StampedMatch {
  match: MatchRecord;
  stamp: number;
}

export interface MatchEntry {
  /** As it is in the database; null for a new one. */
  stored: StampedMatch | null;
  /** Whether `stored` came from the cache. */
  isGuess: boolean;
  /** As the batch has left it so far. */
  match: MatchRecord;
  view?: MatchView;
  change?: PendingChange;
}

export interface PlayerEntry {
  /** The stamp in the database; null for a new player. */
  stamp: number | null;
  row: PlayerRow;
  /** The player's match in each queue. */
  queues: Map<string | null, string | null>;
  change?: PendingChange;
}

const ROUNDS_A_BUNDLE = 8;

/** The commands in a batch that have seen each other's effects, as the rows that they write together. */
export class PendingChange {
  readonly matches: MatchEntry[] = [];
  readonly events: MatchEvent[] = [];
  readonly #players: PlayerEntry[] = [];
  /** Whether it makes a match or an account. It can make only one. */
  claims = false;
  #writes: Map<unknown, Write> | undefined;

  addMatch(entry: MatchEntry): void {
    if (!entry.change) this.matches.push(entry);
    entry.change = this;
  }

  /** A later write to a row replaces an earlier one. `guards` are the players that the writes were decided from. */
  add(writes: readonly Write[], guards: readonly PlayerEntry[]): void {
    for (const write of writes) this.#writes = (this.#writes ?? new Map()).set(rowKey(write), write);
    for (const player of guards) {
      if (!player.change) this.#players.push(player);
      player.change = this;
    }
  }

  /** Gives the rows, and from then on each match's `stored` is what they would store. */
  seal(): Change {
    const writes: Write[] = [];
    for (const entry of this.matches) {
      let { match } = entry;
      if (match.recent.length >= ROUNDS_A_BUNDLE) {
        const row = { match_id: match.id, through: decidedRounds(match), data: JSON.stringify(match.recent) };
        writes.push({ kind: 'addRounds', row });
        match = { ...match, recent: [] };
      }
      const next = { match, stamp: newStamp() };
      // Guards go first, so that a stale change is found out before its other rows can break a constraint.
      writes.unshift(matchWrite(entry.stored, next));
      entry.stored = next;
    }
    for (const { row, stamp: expected } of this.#players) {
      const stamp = newStamp();
      writes.unshift(
        expected === null
          ? { kind: 'addPlayer', row: { ...row, stamp } }
          : { kind: 'swapPlayer', row: { ...row, stamp, expected } },
      );
    }
    for (const write of this.#writes?.values() ?? []) writes.push(write);
    return writes;
  }
}

function matchWrite(before: StampedMatch | null, { match, stamp }: StampedMatch): Write {
  const { id, status, checkAt: check_at, origin } = match;
  const data = encode(match);
  if (before?.match.status === status && before.match.checkAt === check_at) {
    return { kind: 'swapMatchData', row: { id, stamp, data, expected: before.stamp } };
  }
  const { slot, pair, request } = keysOf(match);
  const reserved_for = status === 'waiting' ? guestOf(match) : null;
  if (before) {
    return {
      kind: 'swapMatch',
      row: { id, stamp, data, status, check_at, slot, reserved_for, expected: before.stamp },
    };
  }
  const [created_at, invite] = [match.createdAt, origin.kind === 'invite' ? origin.code : null];
  const row = { id, stamp, data, status, check_at, slot, reserved_for, created_at, invite, pair, request };
  return { kind: 'addMatch', row };
}
