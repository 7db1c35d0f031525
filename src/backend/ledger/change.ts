import assert from 'node:assert/strict';
import type { PlayerRow } from '../../store/rows.ts';
import type { WriteResult } from '../../store/store.ts';
import { type Change, rowKey, type Write } from '../../store/writes.ts';
import { newStamp } from '../ids.ts';
import { encode } from '../match/codec.ts';
import type { MatchEvent } from '../match/decision.ts';
import { decidedRounds, keysOf, type MatchRecord, reservedFor, sameVersion } from '../match/record.ts';
import type { MatchView } from '../views/match-view.ts';

const ROUNDS_A_BUNDLE = 8;

export interface StampedMatch {
  match: MatchRecord;
  stamp: number;
  /** The view that it was announced with, if it has been. */
  view?: MatchView;
}

/** A match while a batch works on it. */
export interface WorkingMatch {
  /** As it is in the database, or null for a new one. Once its change has been turned into writes, as they store it. */
  stored: StampedMatch | null;
  /** Whether `stored` came from the cache, and another node may have changed it since. */
  mayBeStale: boolean;
  /** As the batch's commands have left it so far. */
  match: MatchRecord;
  view: MatchView | undefined;
  /** The change that will write it, once a command has changed it. */
  change: PendingChange | undefined;
}

/** A player while a batch works on them. */
export interface WorkingPlayer {
  /** The stamp in the database, or null for a new player. */
  storedStamp: number | null;
  row: PlayerRow;
  /** The id of the player's match in each queue. */
  queues: Map<string, string>;
  change?: PendingChange;
}

/**
 * A change while it is put together: the rows that are written all or not at all. Usually that is one command's.
 * A command that has seen another's effect joins that one's change, since it must not be written without it.
 */
export class PendingChange {
  readonly matches: WorkingMatch[] = [];
  readonly events: MatchEvent[] = [];
  /** Whether it makes a match or an account. The PostgreSQL statement can undo a change only if it has at most one. */
  hasClaim = false;
  /** Set once the batch has been committed. */
  result: WriteResult | undefined;
  readonly #players: WorkingPlayer[] = [];
  #otherWrites: Map<unknown, Write> | undefined;

  addMatch(working: WorkingMatch): void {
    if (working.change === this) return;
    assert(!working.change, 'a batch writes a match in one change only');
    working.change = this;
    this.matches.push(working);
  }

  /** The player's row is rewritten, even if it is the same, so that its stamp guards what was decided from it. */
  addPlayer(working: WorkingPlayer): void {
    if (working.change === this) return;
    assert(!working.change, 'a batch writes a player in one change only');
    working.change = this;
    this.#players.push(working);
  }

  /** A later write to a row replaces an earlier one, except that taking a seat and leaving it cancel out. */
  addWrite(write: Write): void {
    this.#otherWrites ??= new Map();
    const key = rowKey(write);
    const isAboutSeat = write.kind === 'addOpenSeat' || write.kind === 'dropOpenSeat';
    if (isAboutSeat && this.#otherWrites.has(key)) this.#otherWrites.delete(key);
    else this.#otherWrites.set(key, write);
  }

  /** Gives each guarded row its new stamp, and so is called once. */
  toWrites(): Change {
    // The guarded rows go first, so that a stale change is found out before its other rows can break a constraint.
    const writes = this.#players.map(playerWrite);
    const bundles: Write[] = [];
    for (const working of this.matches) {
      let { match } = working;
      if (match.recent.length >= ROUNDS_A_BUNDLE) {
        bundles.push(bundleWrite(match));
        match = sameVersion(match, { recent: [] });
      }
      const next = { match, stamp: newStamp() };
      writes.push(matchWrite(working.stored, next));
      working.stored = next;
    }
    for (const write of bundles) writes.push(write);
    for (const write of this.#otherWrites?.values() ?? []) writes.push(write);
    return writes;
  }
}

function playerWrite({ row, storedStamp }: WorkingPlayer): Write {
  const stamp = newStamp();
  if (storedStamp === null) return { kind: 'addPlayer', row: { ...row, stamp } };
  return { kind: 'swapPlayer', row: { ...row, stamp, expected: storedStamp } };
}

function bundleWrite(match: MatchRecord): Write {
  const row = { match_id: match.id, through: decidedRounds(match), data: JSON.stringify(match.recent) };
  return { kind: 'addRounds', row };
}

function matchWrite(before: StampedMatch | null, { match, stamp }: StampedMatch): Write {
  const { id, status, checkAt: check_at } = match;
  const data = encode(match);
  const touchesNoIndex = before?.match.status === status && before.match.checkAt === check_at;
  if (touchesNoIndex) return { kind: 'swapMatchData', row: { id, stamp, data, expected: before.stamp } };

  const { invite, slot, pair, request } = keysOf(match);
  const reserved_for = status === 'waiting' ? reservedFor(match) : null;
  if (before) {
    return {
      kind: 'swapMatch',
      row: { id, stamp, data, status, check_at, slot, reserved_for, expected: before.stamp },
    };
  }
  const row = {
    id,
    stamp,
    data,
    status,
    check_at,
    slot,
    reserved_for,
    created_at: match.createdAt,
    invite,
    pair,
    request,
  };
  return { kind: 'addMatch', row };
}
