import type { Match, Round } from '../../protocol/types.ts';
import { Api } from '../http/api.ts';
import type { Credentials } from '../http/credentials.ts';
import { hasCode, ThrowdownError } from '../http/errors.ts';
import { Connected } from '../transport/connected.ts';
import { type Follower, hasLostSeat, type Transport } from '../transport/transport.ts';
import { Audit, type CheckedRound } from './audit.ts';

/** Whether the match is waiting for a move from whoever it was shown to. */
export const isMyTurn = ({ status, you, seats }: Match): boolean =>
  status === 'playing' && you !== null && you.gesture === null && !seats[you.seat - 1].out;

/** A match that keeps itself up to date through drops and restarts. A move is sent again until it is answered. */
export class LiveMatch extends Connected {
  readonly id: string;
  /** The newest view; undefined until the first arrives. */
  match: Match | undefined;
  /** Every decided round of `match`, oldest first. */
  readonly rounds: CheckedRound[] = [];

  readonly #api: Api;
  readonly #audit: Audit;
  readonly #transport: Transport;
  /** Resolves once every view that has arrived so far has been taken. */
  #taken: Promise<void> = Promise.resolve();
  #isRefreshing = false;
  #isRefreshWanted = false;

  constructor(
    url: URL,
    credentials: Credentials,
    match: string | Match,
    connect: (id: string, follower: Follower) => Transport,
  ) {
    super();
    this.#api = new Api(url, credentials, this.signal);
    this.id = typeof match === 'string' ? match : match.id;
    this.#audit = new Audit(this.id);
    if (typeof match !== 'string') this.#takeInTurn(match);
    this.#transport = connect(this.id, {
      signal: this.signal,
      show: (match) => this.#takeInTurn(match),
      refresh: () => this.#refresh(),
      setOnline: (online) => this.setOnline(online),
      fail: this.fail,
    });
    this.signal.addEventListener('abort', () => this.#transport.close());
    if (typeof match === 'string') this.#refresh();
  }

  /** The first view, from the present one on, that passes `test`. */
  until(test: (match: Match) => boolean): Promise<Match> {
    return this.when(() => (this.match && test(this.match) ? this.match : undefined));
  }

  /** Yields the match at once and as it changes, up to and including its finish or the loss of the player's seat. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Match> {
    try {
      let last: Match | undefined;
      let hasLeft = false;
      while (last?.status !== 'finished' && !hasLeft) {
        const before: Match | undefined = last;
        last = await this.until((match) => match.version > (before?.version ?? 0));
        hasLeft = hasLostSeat(before, last);
        yield last;
      }
    } finally {
      this.close();
    }
  }

  /** Resolves once the move is stored. `round` defaults to the one that is open now. */
  async move(gesture: string, round?: number): Promise<Match> {
    const openRound = round ?? (await this.until(() => true)).round;
    const match = await this.#sendMove(openRound, gesture);
    await this.#takeInTurn(match);
    if (this.error) throw this.error;
    return match;
  }

  async #sendMove(round: number, gesture: string): Promise<Match> {
    try {
      return await this.retry(() => this.#transport.move(round, gesture));
    } catch (error) {
      // News of the finish can overtake the answer to the last move, and a `for await` loop then closes the live match.
      const { match } = this;
      const wasPlayed = match?.you && this.rounds[round - 1]?.gestures[match.you.seat - 1] === gesture;
      if (wasPlayed && hasCode(error, 'closed')) return match;
      throw error;
    }
  }

  /** Calls that come during a read lead to one more, since its answer may be older than whatever prompted them. */
  async #refresh(): Promise<void> {
    this.#isRefreshWanted = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isRefreshWanted && !this.signal.aborted) {
      this.#isRefreshWanted = false;
      await this.#read().catch(this.fail);
    }
    this.#isRefreshing = false;
  }

  async #read(): Promise<void> {
    await this.#taken;
    const versionBefore = this.match?.version ?? 0;
    const match = await this.retry(() => this.#transport.read());
    if (match.version < versionBefore) {
      throw new ThrowdownError('rewound', 'The server has gone back to an earlier state of this match. Open it again.');
    }
    this.#takeInTurn(match);
  }

  /** Views are taken one at a time, each only after the rounds before it, so that `match` and `rounds` always agree. */
  #takeInTurn(match: Match): Promise<void> {
    this.#taken = this.#taken.then(() => this.#take(match)).catch(this.fail);
    return this.#taken;
  }

  async #take(match: Match): Promise<void> {
    if (this.signal.aborted || match.version < (this.match?.version ?? 0)) return;
    const { last } = match;
    if (last && last.round > this.rounds.length) {
      const hasMissedRounds = last.round > this.rounds.length + 1;
      const missed = hasMissedRounds ? await this.#readRoundsBefore(last.round) : [];
      this.rounds.push(...[...missed, last].map((round) => this.#audit.check(round)));
    }
    this.#audit.noteCommitment(match);
    this.match = match;
    this.notify();
  }

  async #readRoundsBefore(round: number): Promise<Round[]> {
    const { items } = await this.retry(() => this.#api.listRounds(this.id, { limit: round - 1 }));
    return items.slice(this.rounds.length);
  }
}
