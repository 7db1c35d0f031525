import type { List, Match } from '../../protocol/types.ts';
import type { Api } from '../http/api.ts';
import { hasCode } from '../http/errors.ts';
import { pause } from '../http/waiting.ts';
import { hasEndedSince, type KnownMatches } from './known-matches.ts';

/** What catching up needs of its session. */
export interface CatchUpHost {
  api: Api;
  known: KnownMatches;
  signal: AbortSignal;
  /** Repeats one request until it is answered. */
  retry<T>(request: () => Promise<T>): Promise<T>;
  read(match: string): Promise<Match>;
  take(match: Match): void;
  /** The server no longer has the state of this match that the session was shown. */
  lose(match: string): void;
  fail(error: Error): void;
}

// These pauses keep catching up to about half of a player's rate limit, which leaves the rest for their moves.
export const BETWEEN_PAGES_MS = 200;
const BETWEEN_READS_MS = 20;
/** More challenges than this are confirmed from the list, rather than one by one. */
const FEW_CHALLENGES = 20;
const FINISHES_A_PAGE = 20;
/** A large group's view is 45 kB, and a whole room may reconnect together, so its players read fewer at first. */
const FIRST_FINISHES_IN_A_CROWD = 2;

/**
 * Finds out what has happened while a session was not listening. It sends one request at a time and repeats only the
 * one that has failed, so however much there is to do, and however often the connection drops, it gets there.
 */
export class CatchUp {
  /** The matches whose state is in doubt. */
  readonly #toRead = new Set<string>();
  /** Set if matches may have finished unseen since this time. */
  #finishesSince: number | undefined;
  #isWorking = false;

  constructor(private readonly host: CatchUpHost) {}

  lookForFinishes(since: number): void {
    this.#finishesSince = Math.min(since, this.#finishesSince ?? since);
    this.#work();
  }

  readLater(match: string): void {
    this.#toRead.add(match);
    this.#work();
  }

  /** For when the server has shown the match by itself. */
  cancelRead(match: string): void {
    this.#toRead.delete(match);
  }

  async #work(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    try {
      // This lets the caller add the rest of its work first.
      await null;
      while (this.#toRead.size > 0 || this.#finishesSince !== undefined) {
        await this.#findFinishes();
        await this.#confirmChallenges();
        await this.#readTheRest();
      }
    } catch (error) {
      this.host.fail(error as Error);
    }
    this.#isWorking = false;
  }

  /** The list goes by start rather than by finish, so it is read for as long as each page has any that was missed. */
  async #findFinishes(): Promise<void> {
    const since = this.#finishesSince;
    this.#finishesSince = undefined;
    if (since === undefined) return;
    const firstLimit = this.host.known.hasSeenCrowd ? FIRST_FINISHES_IN_A_CROWD : FINISHES_A_PAGE;
    const read = (cursor: string | null) =>
      this.host.api.listMatches({ status: ['finished'], cursor, limit: cursor ? FINISHES_A_PAGE : firstLimit });
    for await (const page of this.#pages(read)) {
      const missed = page.filter((match) => hasEndedSince(match, since));
      if (missed.length === 0) return;
      for (const match of missed.reverse()) this.#confirm(match);
    }
  }

  /** A greeting has only the newest challenges, so all the older ones are in doubt after each drop. */
  async #confirmChallenges(): Promise<void> {
    const { known, api } = this.host;
    const inDoubt = [...this.#toRead].flatMap((id) => known.unfinished.get(id) ?? []).filter(({ you }) => !you);
    if (inDoubt.length <= FEW_CHALLENGES) return;
    const [oldest] = inDoubt.map(({ createdAt }) => createdAt).sort();
    for await (const page of this.#pages((cursor) => api.listChallenges({ cursor }))) {
      for (const match of page) if (this.#toRead.has(match.id)) this.#confirm(match);
      if (page.some(({ createdAt }) => createdAt < oldest)) return;
    }
  }

  async #readTheRest(): Promise<void> {
    for (const id of [...this.#toRead]) {
      if (!this.#toRead.delete(id)) continue;
      await this.#read(id);
      if (this.#toRead.size > 0) await pause(BETWEEN_READS_MS, this.host.signal);
    }
  }

  /** An answer that is older than what was known before the request was sent shows that the server has gone back. */
  async #read(id: string): Promise<void> {
    const { known, retry, read, lose, take } = this.host;
    const versionBefore = known.versionOf(id);
    const hadFinished = versionBefore > 0 && !known.unfinished.has(id);
    try {
      const match = await retry(() => read(id));
      if (match.version < versionBefore || (hadFinished && match.status !== 'finished')) lose(id);
      take(match);
    } catch (error) {
      if (!hasCode(error, 'not-found')) throw error;
      lose(id);
    }
  }

  /** A listed view settles the doubt, unless it is older than the one that is known. */
  #confirm(match: Match): void {
    if (match.version >= this.host.known.versionOf(match.id)) this.#toRead.delete(match.id);
    this.host.take(match);
  }

  async *#pages(read: (cursor: string | null) => Promise<List<Match>>): AsyncGenerator<Match[]> {
    let page = await this.host.retry(() => read(null));
    yield page.items;
    while (page.next) {
      const cursor = page.next;
      await pause(BETWEEN_PAGES_MS, this.host.signal);
      page = await this.host.retry(() => read(cursor));
      yield page.items;
    }
  }
}
