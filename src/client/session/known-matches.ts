import type { Match } from '../../protocol/types.ts';

/**
 * A match has been reserved for the player; one of theirs is in play; one has ended, or been cancelled; the host of a
 * group has removed them.
 */
export type SessionEvent = 'challenge' | 'start' | 'finish' | 'removal';

/** What a view has turned out to be. */
export type Taken =
  | { kind: 'taken'; event: SessionEvent | undefined }
  | { kind: 'ignored' }
  /** It shows a match in play that was seen to finish. It is a late answer, or else the server has been restored. */
  | { kind: 'doubtful' };

const MOST_KEPT = 1000;
const CROWD_FROM_SEATS = 33;

function setKeepingLatest<T>(byMatch: Map<string, T>, id: string, value: T): void {
  byMatch.set(id, value);
  if (byMatch.size <= MOST_KEPT) return;
  const [oldest] = byMatch.keys();
  byMatch.delete(oldest);
}

/** Whether a match ended after a time by this device's clock. It compares two spans, so the clocks need not agree. */
export const hasEndedSince = ({ finishedAt, serverTime }: Match, time: number): boolean =>
  Date.parse(serverTime) - Date.parse(finishedAt ?? '') <= Date.now() - time;

/** The newest view of each of a player's matches. Views can come in any order, by socket and by HTTP. */
export class KnownMatches {
  /** Those that the player sits in, or that are reserved for them. */
  readonly unfinished = new Map<string, Match>();
  /** The latest to have finished, so that a late answer cannot bring one back to life, and a finish is reported once. */
  readonly #finished = new Map<string, Pick<Match, 'version' | 'finishedAt'>>();
  /** The groups that the player has left, each with its version then, so that a late answer cannot seat them again. */
  readonly #left = new Map<string, number>();
  readonly #openedAt = Date.now();
  /** Whether the player has been in a group so large that lists of their matches are heavy. */
  hasSeenCrowd = false;

  /** 0 for a match that is not known. */
  versionOf(id: string): number {
    return (this.unfinished.get(id) ?? this.#finished.get(id))?.version ?? 0;
  }

  take(match: Match): Taken {
    const { id, status, version, finishedAt } = match;
    if (match.you && match.seats.length >= CROWD_FROM_SEATS) this.hasSeenCrowd = true;
    const before = this.unfinished.get(id);
    const finish = this.#finished.get(id);
    const isOwn = before || match.you || match.reservedFor;
    const isOutdated = version < (before?.version ?? this.#left.get(id) ?? 0);
    if (isOutdated) return { kind: 'ignored' };
    if (match.pick && !match.you) return this.#noteLeft(match);
    if (!isOwn) return { kind: 'ignored' };
    if (finish && status !== 'finished') return { kind: 'doubtful' };
    // After a restore, a match can finish a second time.
    if (finish?.finishedAt === finishedAt) return { kind: 'ignored' };

    if (status === 'finished') this.#noteFinish(match);
    else this.unfinished.set(id, match);
    return { kind: 'taken', event: this.#eventFor(match, before) };
  }

  forget(id: string): void {
    this.unfinished.delete(id);
    this.#finished.delete(id);
    this.#left.delete(id);
  }

  #noteLeft({ id, version, removed }: Match): Taken {
    setKeepingLatest(this.#left, id, version);
    return this.unfinished.delete(id) ? { kind: 'taken', event: removed ? 'removal' : undefined } : { kind: 'ignored' };
  }

  #noteFinish({ id, version, finishedAt }: Match): void {
    this.unfinished.delete(id);
    setKeepingLatest(this.#finished, id, { version, finishedAt });
  }

  #eventFor(match: Match, before: Match | undefined): SessionEvent | undefined {
    if (match.removed && !before?.removed && match.status !== 'finished') return 'removal';
    if (match.status === before?.status) return undefined;
    if (match.status === 'playing') return 'start';
    if (match.status === 'waiting') return match.you ? undefined : 'challenge';
    // An old match comes again when a rematch is offered, and that is no finish.
    return before || hasEndedSince(match, this.#openedAt) ? 'finish' : undefined;
  }
}
