import type { Match } from '../protocol/types.ts';
import { Audit, type CheckedRound } from './audit.ts';
import type { Client } from './client.ts';
import { ThrowdownError } from './errors.ts';
import { Persistent } from './persistent.ts';

/** Whether the match is waiting for a move from whoever it was shown to. */
export const isMyTurn = ({ status, you }: Match): boolean =>
  status === 'playing' && you !== null && you.gesture === null;

/** What a transport can tell a live match. */
export interface Feed {
  take(match: Match): void;
  /** Asks for the match afresh, which also finds out whether the server has gone back. */
  refresh(): void;
  setOnline(online: boolean): void;
  fail(error: Error): void;
  pause(seconds: number): Promise<void>;
}

/** Where a live match gets its changes, and sends its requests. Each request is tried once. */
export interface Transport {
  read(): Promise<Match>;
  move(round: number, gesture: string): Promise<Match>;
  close(): void;
}

/** A match that keeps itself up to date through drops and restarts. A move is sent again until it is answered. */
export class LiveMatch extends Persistent {
  readonly id: string;
  /** The newest view; undefined until the first arrives. */
  match: Match | undefined;
  /** Every decided round of `match`, oldest first. */
  readonly rounds: CheckedRound[] = [];

  readonly #audit: Audit;
  readonly #transport: Transport;
  #intake: Promise<void> = Promise.resolve();
  /** How many refreshes have been asked for since the one in flight began. */
  #refreshes = 0;

  constructor(
    private readonly client: Client,
    match: string | Match,
    connect: (id: string, feed: Feed) => Transport,
  ) {
    super();
    this.id = typeof match === 'string' ? match : match.id;
    this.#audit = new Audit(this.id);
    if (typeof match !== 'string') this.#take(match);
    this.#transport = connect(this.id, {
      take: (match) => this.#take(match),
      refresh: () => this.#refresh(),
      setOnline: (online) => this.setOnline(online),
      fail: (error) => this.fail(error),
      pause: (seconds) => this.pause(seconds),
    });
    this.signal.addEventListener('abort', () => this.#transport.close());
    if (typeof match === 'string') this.#refresh();
  }

  /** The first view, from the present one on, that passes `test`. */
  until(test: (match: Match) => boolean): Promise<Match> {
    return this.when(() => (this.match && test(this.match) ? this.match : undefined));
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
    const match = await this.persist(() => this.#transport.move(open, gesture));
    await this.#take(match);
    if (this.error) throw this.error;
    return match;
  }

  async #refresh(): Promise<void> {
    if (this.#refreshes++ > 0) return;
    await this.#intake;
    const held = this.match?.version ?? 0;
    const match = await this.persist(() => this.#transport.read()).catch((error) => this.fail(error));
    const again = this.#refreshes > 1;
    this.#refreshes = 0;
    if (!match) return;
    if (match.version < held) {
      return this.fail(
        new ThrowdownError('rewound', 'The server has gone back to an earlier state of this match. Open it again.'),
      );
    }
    this.#take(match);
    // The answer may be older than whatever asked for the second look.
    if (again) this.#refresh();
  }

  /** One view at a time, each only after the rounds before it, so `match` and `rounds` always agree. */
  #take(match: Match): Promise<void> {
    this.#intake = this.#intake
      .then(async () => {
        if (this.signal.aborted || match.version < (this.match?.version ?? 0)) return;
        const decided = match.last?.round ?? 0;
        const missed =
          decided > this.rounds.length + 1
            ? (await this.persist(() => this.client.listRounds(this.id, { limit: decided }))).items
            : [];
        const fresh = missed.slice(this.rounds.length, decided - 1);
        if (match.last && decided > this.rounds.length) fresh.push(match.last);
        this.rounds.push(...fresh.map((round) => this.#audit.check(round)));
        this.#audit.note(match);
        this.match = match;
        this.notify();
      })
      .catch((error) => this.fail(error));
    return this.#intake;
  }
}
