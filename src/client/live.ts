import type { Match, ServerFrame } from '../protocol/types.ts';
import { Audit, type CheckedRound } from './audit.ts';
import { Channel } from './channel.ts';
import type { Client } from './client.ts';
import { ThrowdownError } from './errors.ts';

export interface LiveOptions {
  /** How long a socket may be silent before it counts as dead. The server speaks every 20 seconds. */
  silenceMs?: number;
}

/** Whether the match is waiting for a move from whoever it was shown to. */
export const isMyTurn = ({ status, you }: Match): boolean =>
  status === 'playing' && you !== null && you.gesture === null;

/**
 * A match that keeps itself up to date through drops and restarts. Changes arrive on a socket. Moves go by HTTP,
 * where each gets its own answer, and are sent again until they do.
 */
export class LiveMatch {
  readonly id: string;
  /** The newest view; undefined until the first arrives. */
  match: Match | undefined;
  /** Every decided round of `match`, oldest first. */
  readonly rounds: CheckedRound[] = [];
  /** False while the server cannot be reached. */
  online = true;
  /** Why it has stopped, if it was not by `close`. */
  error: Error | undefined;

  readonly #audit: Audit;
  readonly #channel: Channel;
  readonly #listeners = new Set<() => void>();
  readonly #closed = new AbortController();
  #intake: Promise<void> = Promise.resolve();
  /** How many refreshes have been asked for since the one in flight began. */
  #refreshes = 0;
  /** Whether the server has said that the token holds no seat. */
  #unseated = false;

  constructor(
    private readonly client: Client,
    match: string | Match,
    { silenceMs = 45_000 }: LiveOptions = {},
  ) {
    this.id = typeof match === 'string' ? match : match.id;
    this.#audit = new Audit(this.id);
    this.#channel = new Channel(new URL(`v1/matches/${encodeURIComponent(this.id)}/socket`, client.url), silenceMs, {
      opened: () => this.#hello(),
      frame: (frame) => this.#hear(frame),
      // HTTP can say why a socket cannot, and keeps the match going where a proxy allows no sockets at all.
      dropped: () => this.#refresh(),
    });
    if (typeof match === 'string') this.#refresh();
    else this.#take(match);
  }

  /** Calls `listener` whenever any of the fields has changed. Returns a function that stops that. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The first view, from the present one on, that passes `test`. */
  until(test: (match: Match) => boolean): Promise<Match> {
    return new Promise((resolve, reject) => {
      const look = () => {
        if (!this.error && this.match && test(this.match)) resolve(this.match);
        else if (this.#closed.signal.aborted) reject(this.error ?? this.#closed.signal.reason);
        else return;
        stop();
      };
      const stop = this.subscribe(look);
      look();
    });
  }

  /** Yields the match at once and as it changes, up to and including its finish, and then closes. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Match> {
    try {
      for (let version = 0, over = false; !over; ) {
        const match = await this.until((match) => match.version > version);
        [version, over] = [match.version, match.status === 'finished'];
        yield match;
      }
    } finally {
      this.close();
    }
  }

  /** Resolves once the move is stored. `round` defaults to the one that is open now. */
  async move(gesture: string, round?: number): Promise<Match> {
    const open = round ?? (await this.until(() => true)).round;
    const match = await this.#persist(() => this.client.move(this.id, open, gesture));
    await this.#take(match);
    if (this.error) throw this.error;
    return match;
  }

  close(): void {
    this.#closed.abort(new ThrowdownError('closed', 'The live match has been closed.'));
    this.#channel.close();
    this.#notify();
  }

  #hello(): void {
    this.#unseated = false;
    if (this.client.token) this.#channel.send({ type: 'hello', token: this.client.token });
  }

  #hear(frame: ServerFrame): void {
    this.#setOnline(true);
    if (frame.type === 'match') {
      const { match } = frame;
      // The open seat has just been taken, perhaps with this very token.
      if (this.#unseated && match.round > 0 && !this.match?.round) this.#hello();
      // Until a hello is answered, frames show a watcher's view, which a player must not be given.
      if (match.you || !this.client.token || this.#unseated) this.#take(match);
    } else if (frame.type === 'error' && frame.code === 'not-a-player') {
      this.#unseated = true;
      this.#refresh();
    } else if (frame.type === 'error') {
      // The hello failed. If HTTP finds nothing wrong for good, it is worth another try.
      this.#refresh();
      this.#pause(1).then(() => this.#hello());
    }
  }

  async #refresh(): Promise<void> {
    if (this.#refreshes++ > 0) return;
    const held = this.match?.version ?? 0;
    const match = await this.#persist(() => this.client.match(this.id)).catch((error) => this.#fail(error));
    const again = this.#refreshes > 1;
    this.#refreshes = 0;
    if (!match) return;
    if (match.version < held)
      return this.#fail(
        new ThrowdownError('rewound', 'The server has gone back to an earlier state of this match. Open it again.'),
      );
    this.#take(match);
    // The answer may be older than whatever asked for the second look.
    if (again) this.#refresh();
  }

  /** One view at a time, each only after the rounds before it, so `match` and `rounds` always agree. */
  #take(match: Match): Promise<void> {
    this.#intake = this.#intake
      .then(async () => {
        if (this.#closed.signal.aborted || match.version < (this.match?.version ?? 0)) return;
        const decided = match.last?.round ?? 0;
        const missed =
          decided > this.rounds.length + 1
            ? (await this.#persist(() => this.client.listRounds(this.id, { limit: 1000 }))).items
            : [];
        const fresh = missed.slice(this.rounds.length, decided - 1);
        if (match.last && decided > this.rounds.length) fresh.push(match.last);
        this.rounds.push(...fresh.map((round) => this.#audit.check(round)));
        this.#audit.note(match);
        this.match = match;
        this.#notify();
      })
      .catch((error) => this.#fail(error));
    return this.#intake;
  }

  /** Repeats a request for as long as its failure may pass. Only for requests that are safe to repeat. */
  async #persist<T>(request: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      this.#closed.signal.throwIfAborted();
      try {
        const answer = await request();
        this.#setOnline(true);
        return answer;
      } catch (error) {
        if (!(error instanceof ThrowdownError && error.passing)) throw error;
        this.#setOnline(error.code === 'rate-limited');
        await this.#pause(error.retryAfter ?? Math.min(2, 0.1 * 2 ** tries));
      }
    }
  }

  #pause(seconds: number): Promise<void> {
    const { signal } = this.#closed;
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', end);
        resolve();
      };
      const timer = setTimeout(end, signal.aborted ? 0 : seconds * 1000);
      signal.addEventListener('abort', end);
    });
  }

  #setOnline(online: boolean): void {
    if (online === this.online) return;
    this.online = online;
    this.#notify();
  }

  #fail(error: Error): void {
    if (this.#closed.signal.aborted) return;
    this.error = error;
    this.close();
  }

  #notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
