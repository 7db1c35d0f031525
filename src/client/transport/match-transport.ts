import type { Match, ServerFrame } from '../../protocol/types.ts';
import { Api } from '../http/api.ts';
import type { Credentials } from '../http/credentials.ts';
import { segment } from '../http/http.ts';
import { Socket, type SocketListener } from './socket.ts';
import { type Follower, hasLostSeat, type Transport } from './transport.ts';
import { isUrgentMatch, type LiveOptions } from './watchdog.ts';

const HELLO_AGAIN_MS = 1000;

/** Changes arrive on the match's own socket. Moves go by HTTP, where each gets its own answer. */
export class MatchTransport implements Transport, SocketListener {
  readonly #api: Api;
  readonly #socket: Socket;
  /** The last view that was passed on. */
  #match: Match | undefined;
  /** Whether the server has said that the token has no seat. */
  #hasNoSeat = false;
  /** The ids in its seats, as last seen. */
  #seated = '';
  #helloTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    url: URL,
    private readonly credentials: Credentials,
    private readonly id: string,
    private readonly follower: Follower,
    options: LiveOptions,
  ) {
    this.#api = new Api(url, credentials, follower.signal);
    this.#socket = new Socket(new URL(`v1/matches/${segment(id)}/socket`, url), options, this);
  }

  async read(): Promise<Match> {
    this.#match = await this.#api.match(this.id);
    this.#noteSeats(this.#match);
    return this.#match;
  }

  move(round: number, gesture: string): Promise<Match> {
    return this.#api.move(this.id, round, gesture);
  }

  close(): void {
    clearTimeout(this.#helloTimer);
    this.#socket.close();
  }

  opened(): void {
    this.#sayHello();
  }

  received(frame: ServerFrame): void {
    // Frames come to a socket that has no token too, but the player cannot move without one.
    const lacksToken = this.credentials.canRenew && this.credentials.token === undefined;
    if (!lacksToken) this.follower.setOnline(true);
    if (frame.type === 'match') this.#receiveMatch(frame.match);
    if (frame.type !== 'error') return;
    this.#socket.noteHelloAnswered();
    this.#hasNoSeat = frame.code === 'not-a-player';
    if (this.#hasNoSeat) this.follower.refresh();
    else this.#retryHello();
  }

  wentSilent(): void {
    this.follower.setOnline(false);
  }

  /** HTTP can say why, and keeps the match going where a proxy allows no sockets at all. */
  dropped(): void {
    this.follower.refresh();
  }

  isUrgent(): boolean {
    return this.#match !== undefined && isUrgentMatch(this.#match);
  }

  #receiveMatch(match: Match): void {
    if (match.you) this.#socket.noteHelloAnswered();
    this.#noteSeats(match);
    this.#hasNoSeat ||= hasLostSeat(this.#match, match);
    // Until a hello has been answered, frames show a watcher's view, which a player must not be given.
    const isWatcher = this.#hasNoSeat || (!this.credentials.token && !this.credentials.canRenew);
    if (!match.you && !isWatcher) return;
    this.#match = match;
    this.follower.show(match);
  }

  /** A seat may just have been taken with this very token. */
  #noteSeats({ seats }: Match): void {
    const seated = seats.map(({ id }) => id).join();
    if (seated !== this.#seated && this.#hasNoSeat) this.#sayHello();
    this.#seated = seated;
  }

  async #sayHello(): Promise<void> {
    this.#hasNoSeat = false;
    try {
      const token = await this.credentials.current(this.follower.signal);
      if (token) this.#socket.sayHello(token);
    } catch {
      this.follower.setOnline(false);
      this.#retryHello();
    }
  }

  /** The read renews the token, or ends the live match if something is wrong for good. */
  #retryHello(): void {
    if (this.follower.signal.aborted) return;
    this.follower.refresh();
    clearTimeout(this.#helloTimer);
    this.#helloTimer = setTimeout(() => this.#sayHello(), HELLO_AGAIN_MS);
  }
}
