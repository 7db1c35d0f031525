import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { List, Match, NewMatch, QuickMatch } from '../protocol/types.ts';
import type { LiveOptions } from './channel.ts';
import type { Client } from './client.ts';
import { hasCode } from './errors.ts';
import { Line, type Request } from './line.ts';
import { type Feed, LiveMatch } from './live.ts';
import { Persistent } from './persistent.ts';

/** A match has been reserved for the player; one of theirs is in play; one has ended, or been cancelled. */
export type SessionEvent = 'challenge' | 'start' | 'finish';

export interface SessionOptions extends LiveOptions {
  /**
   * The server's pings are too far apart for a 30-second clock. With this, a silent network is found by asking, this
   * often, about a match that is followed, or whose clock is a minute or less.
   */
  checkMs?: number;
  /** If false, only moves are sent again. Any other request might take effect long after a person had given up on it. */
  resends?: boolean;
}

const POLL_SECONDS = 1;
/** A limit that takes longer than this to lift, such as the one on unfinished matches, is the caller's to know of. */
const LONGEST_WAIT_SECONDS = 5;
const FINISHES_KEPT = 1000;

/** All of a player's matches, on one socket. Where that is blocked or down, it asks by HTTP each second. */
export class Session extends Persistent {
  /** The newest view of each unfinished match that the player sits in, or that is reserved for them. */
  readonly matches = new Map<string, Match>();

  readonly #line: Line;
  readonly #longestWait: number;
  readonly #feeds = new Map<Feed, string>();
  readonly #handlers = new Set<{ event: SessionEvent; handler: (match: Match) => void }>();
  /** So that a late answer cannot bring a match back to life, and a finish is reported once. */
  readonly #finished = new Set<string>();
  readonly #openedAt = Date.now();
  #isPolling = false;
  /** When, by this machine's clock, it last knew of everything. */
  #completeAt: number | undefined;

  constructor(
    private readonly client: Client,
    { checkMs, resends = true, ...options }: SessionOptions = {},
  ) {
    super();
    this.#longestWait = resends ? LONGEST_WAIT_SECONDS : -Infinity;
    this.#line = new Line(client, options, {
      match: (match) => this.#take(match),
      welcomed: (matches) => {
        this.setOnline(true);
        this.persist(() => this.#catchUp(matches)).catch((error) => this.fail(error));
      },
      dropped: () => {
        this.#completeAt &&= Math.max(this.#completeAt, this.#line.heardAt);
        this.#poll().catch((error) => this.fail(error));
      },
      refused: (error) => this.fail(error),
    });
    if (checkMs) this.#keepChecking(checkMs / 1000);
    this.subscribe(() => {
      for (const feed of this.#feeds.keys()) feed.setOnline(this.online);
    });
    this.signal.addEventListener('abort', () => {
      this.#line.close();
      for (const feed of this.#feeds.keys()) feed.fail(this.error ?? this.signal.reason);
    });
  }

  /** Resolves once `matches` has been filled. Requests need not wait for that. */
  async ready(): Promise<void> {
    await this.when(() => this.#completeAt);
  }

  /** Returns a function that stops it. What is already so on connecting is reported too. */
  on(event: SessionEvent, handler: (match: Match) => void): () => void {
    const entry = { event, handler };
    this.#handlers.add(entry);
    return () => this.#handlers.delete(entry);
  }

  createMatch(settings: NewMatch = {}): Promise<Match> {
    return this.#request({ ...settings, type: 'create', requestId: settings.requestId ?? bytesToHex(randomBytes(16)) });
  }

  quickMatch(settings: QuickMatch = {}): Promise<Match> {
    return this.#request({ ...settings, type: 'quick' });
  }

  join(invite: string): Promise<Match> {
    return this.#request({ type: 'join', invite });
  }

  accept(match: string): Promise<Match> {
    return this.#request({ type: 'accept', match });
  }

  move(match: string, round: number, gesture: string): Promise<Match> {
    return this.#request({ type: 'move', match, round, gesture }, Infinity);
  }

  /** Withdraws a waiting match, or declines one. */
  cancel(match: string): Promise<Match> {
    return this.#request({ type: 'cancel', match });
  }

  resign(match: string): Promise<Match> {
    return this.#request({ type: 'resign', match });
  }

  rematch(match: string): Promise<Match> {
    return this.#request({ type: 'rematch', match });
  }

  /** Follows one of the player's matches, given as its id or as any answer that showed it. */
  live(match: string | Match): LiveMatch {
    return new LiveMatch(this.client, match, (id, feed) => {
      const newest = this.matches.get(id);
      this.#feeds.set(feed, id);
      if (newest) feed.take(newest);
      else if (typeof match !== 'string') feed.refresh();
      if (this.signal.aborted) feed.fail(this.error ?? this.signal.reason);
      return {
        read: () => this.#line.send({ type: 'read', match: id }),
        move: async (round, gesture) => this.#take(await this.#line.send({ type: 'move', match: id, round, gesture })),
        close: () => this.#feeds.delete(feed),
      };
    });
  }

  async #request(request: Request, longestWait = this.#longestWait): Promise<Match> {
    return this.#take(await this.persist(() => this.#line.send(request), longestWait));
  }

  async #keepChecking(seconds: number): Promise<void> {
    while (!this.signal.aborted) {
      await this.pause(seconds);
      const followed = new Set(this.#feeds.values());
      const match = [...this.matches.values()].find(({ id, moveSeconds }) => moveSeconds <= 60 || followed.has(id));
      // Whatever is wrong shows in `online`, or in the match's own requests.
      if (match) await this.#request({ type: 'read', match: match.id }).catch(() => {});
    }
  }

  async #poll(): Promise<void> {
    if (this.#isPolling) return;
    this.#isPolling = true;
    for (let isFirst = true; !this.#line.isReady && !this.signal.aborted; isFirst = false) {
      await this.persist(async () => {
        if (this.#line.isReady) return;
        const { client } = this;
        const lists = await Promise.all([
          everyPage((cursor) => client.listMatches({ status: ['waiting', 'playing'], cursor })),
          client.listChallenges({ limit: 20 }).then(({ items }) => items),
        ]);
        // A list does not count as a request about a match, so a closed socket would leave the player away.
        const isSettled = ({ you, seats }: Match) => !you || !(isFirst || seats[you.seat - 1].away);
        const read = ({ id }: Match) => this.#line.send({ type: 'read', match: id });
        await this.#catchUp(await Promise.all(lists.flat().map((match) => (isSettled(match) ? match : read(match)))));
      });
      await this.pause(POLL_SECONDS);
    }
    this.#isPolling = false;
  }

  /** `open` is every unfinished match. The others that it knew of have ended, and some may have come and gone. */
  async #catchUp(open: Match[]): Promise<void> {
    const [since, began] = [this.#completeAt, Date.now()];
    const shown = new Map(open.map((match) => [match.id, match.version]));
    const followed = [...this.#feeds].filter(([, id]) => !this.matches.has(id) && !shown.has(id));
    // A version that has gone down may be a stale answer, or a server that has gone back. Only asking again tells.
    const doubtful = [...this.matches.values()].filter(({ id, version }) => (shown.get(id) ?? 0) < version);
    for (const match of open) this.#take(match);
    for (const [feed] of since ? followed : []) feed.refresh();
    await Promise.all(doubtful.map((held) => this.#recheck(held)));
    // The list goes by start rather than by finish, so it is read for as long as each page has any.
    for (let cursor: string | null | undefined = since ? undefined : null; cursor !== null; ) {
      const { items, next }: List<Match> = await this.client.listMatches({ status: ['finished'], cursor, limit: 20 });
      const missed = items.filter((match) => hasEndedSince(match, since ?? began));
      for (const match of missed.reverse()) this.#take(match);
      cursor = missed.length > 0 ? next : null;
    }
    this.#completeAt = began;
    this.notify();
  }

  async #recheck({ id, version }: Match): Promise<void> {
    const match = await this.#line.send({ type: 'read', match: id }).catch((error) => {
      if (!hasCode(error, 'not-found')) throw error;
    });
    if (!match || match.version < version) {
      this.matches.delete(id);
      for (const [feed, followed] of this.#feeds) if (followed === id) feed.refresh();
    }
    if (match) this.#take(match);
  }

  #take(match: Match): Match {
    const { id, status } = match;
    for (const [feed, followed] of this.#feeds) if (followed === id) feed.take(match);
    const before = this.matches.get(id);
    const isOwn = before || match.you || match.reservedFor;
    if (!isOwn || this.#finished.has(id) || match.version < (before?.version ?? 0)) return match;
    if (status === 'finished') {
      this.matches.delete(id);
      this.#finished.add(id);
      if (this.#finished.size > FINISHES_KEPT) this.#finished.delete(this.#finished.values().next().value ?? '');
    } else {
      this.matches.set(id, match);
    }
    // An old match comes again when a rematch is offered, and that is no finish.
    const isFinish = before !== undefined || hasEndedSince(match, this.#openedAt);
    const event = { waiting: !match.you && 'challenge', playing: 'start', finished: isFinish && 'finish' }[status];
    for (const entry of status === before?.status ? [] : [...this.#handlers]) {
      // Apart from this call, so that a handler which throws cannot stop the session.
      if (entry.event === event) queueMicrotask(() => entry.handler(match));
    }
    this.notify();
    return match;
  }
}

/** It compares two spans, so the two machines' clocks need not agree. */
const hasEndedSince = ({ finishedAt, serverTime }: Match, time: number): boolean =>
  Date.parse(serverTime) - Date.parse(finishedAt ?? '') <= Date.now() - time;

async function everyPage(
  read: (cursor: string | null) => Promise<List<Match>>,
  cursor: string | null = null,
): Promise<Match[]> {
  const { items, next } = await read(cursor);
  return next ? [...items, ...(await everyPage(read, next))] : items;
}
