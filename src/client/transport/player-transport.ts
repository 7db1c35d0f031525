import { type Code, STATUS } from '../../protocol/codes.ts';
import type { Match, PlayerFrame, ServerFrame } from '../../protocol/types.ts';
import { Api } from '../http/api.ts';
import type { Credentials } from '../http/credentials.ts';
import { ANSWER_MS, hasCode, mayPass, ThrowdownError } from '../http/errors.ts';
import { onAbort } from '../http/waiting.ts';
import { Socket, type SocketListener } from './socket.ts';
import type { LiveOptions } from './watchdog.ts';

export type Request = Exclude<PlayerFrame, { type: 'hello' | 'ping' }>;

export interface PlayerListener {
  /** Aborts when the session has ended. */
  signal: AbortSignal;
  /** The socket is ready. These are the matches that the server has greeted it with. */
  welcomed(matches: Match[]): void;
  changed(match: Match): void;
  /** The socket has fallen silent, or no token can be had for it. */
  wentOffline(): void;
  /** The socket cannot be used for now. `heardAt` is when it last could, if it has been ready since the last call. */
  dropped(heardAt: number | undefined): void;
  /** The player may not connect, and trying again will not help. */
  refused(error: Error): void;
  isUrgent(): boolean;
}

const HELLO_AGAIN_MS = 1000;

/** A frame holds 16 KiB, and a character takes up to three bytes. */
const SAFE_FRAME_LENGTH = 5000;

/** A frame that is too large closes the socket with no answer, and would be sent again for ever. HTTP refuses it. */
const surelyFitsFrame = (request: Request): boolean => JSON.stringify(request).length <= SAFE_FRAME_LENGTH;

/** Carries a player's requests, each once: on their socket while that is ready, and otherwise by HTTP. */
export class PlayerTransport implements SocketListener {
  readonly #socket: Socket;
  /** When the socket was last heard. It is set only from the welcome until the socket drops. */
  #heardAt: number | undefined;
  /** The hello of the present connection, with its token once that is known. */
  #hello: { token?: string } | undefined;
  #helloTimer: ReturnType<typeof setTimeout> | undefined;
  #greeting: Match[] = [];
  readonly #awaitingAnswer = new Map<unknown, (answer: Match | ThrowdownError) => void>();
  #lastId = 0;

  constructor(
    private readonly url: URL,
    private readonly credentials: Credentials,
    private readonly listener: PlayerListener,
    options: LiveOptions,
  ) {
    this.#socket = new Socket(new URL('v1/socket', url), options, this);
  }

  get isReady(): boolean {
    return this.#heardAt !== undefined;
  }

  /** `signal` is that of the session or live match that asks. Once it aborts, the request ends and is not sent. */
  async send(request: Request, signal: AbortSignal): Promise<Match> {
    if (signal.aborted) throw signal.reason;
    if (!this.isReady || !surelyFitsFrame(request)) return this.#sendByHttp(request, signal);
    try {
      return await this.#sendOnSocket(request, signal);
    } catch (error) {
      // The server is closing the socket. HTTP gets a new token, and repeats the request with that.
      if (hasCode(error, 'unauthorized') && this.credentials.canRenew) return this.#sendByHttp(request, signal);
      throw error;
    }
  }

  close(): void {
    this.#socket.close();
    this.#forgetConnection();
  }

  opened(): void {
    this.#sayHello();
  }

  received(frame: ServerFrame): void {
    if (this.isReady || frame.type === 'welcome') this.#heardAt = Date.now();
    if (frame.type === 'welcome') {
      this.#socket.noteHelloAnswered();
      this.listener.welcomed(this.#greeting.splice(0));
    } else if (frame.type === 'match') {
      if (this.isReady) this.listener.changed(frame.match);
      else this.#addToGreeting(frame.match);
      this.#awaitingAnswer.get(frame.id)?.(frame.match);
    } else if (frame.type === 'error') {
      this.#receiveError(ThrowdownError.from({ ...frame, status: STATUS[frame.code as Code] }), frame.id);
    }
  }

  wentSilent(): void {
    this.listener.wentOffline();
  }

  dropped(): void {
    const heardAt = this.#heardAt;
    this.#forgetConnection();
    this.listener.dropped(heardAt);
  }

  isUrgent(): boolean {
    return this.listener.isUrgent();
  }

  async #sayHello(): Promise<void> {
    const hello: { token?: string } = {};
    this.#hello = hello;
    try {
      hello.token = await this.credentials.current(this.listener.signal);
      if (this.#hello === hello) this.#socket.sayHello(hello.token ?? '');
    } catch (error) {
      if (this.#hello !== hello) return;
      if (!mayPass(error)) return this.listener.refused(error as Error);
      this.#helloTimer = setTimeout(() => this.#sayHello(), HELLO_AGAIN_MS);
      if (error.code !== 'rate-limited') this.listener.wentOffline();
      this.listener.dropped(undefined);
    }
  }

  /** A long greeting on a slow network is given more time for as long as it keeps coming. */
  #addToGreeting(match: Match): void {
    this.#greeting.push(match);
    this.#socket.expectHelloAnswered();
  }

  #receiveError(error: ThrowdownError, id: unknown): void {
    const willRenew = error.code === 'unauthorized' && this.credentials.canRenew;
    // The server now closes the socket, and the next hello has a new token.
    if (willRenew) this.credentials.discard(this.#hello?.token);

    if (id !== undefined) this.#awaitingAnswer.get(id)?.(error);
    else if (!willRenew && ['unauthorized', 'banned'].includes(error.code)) this.listener.refused(error);
  }

  #forgetConnection(): void {
    clearTimeout(this.#helloTimer);
    this.#hello = undefined;
    this.#heardAt = undefined;
    this.#greeting = [];
    for (const answer of this.#awaitingAnswer.values())
      answer(new ThrowdownError('offline', 'The connection was lost.'));
  }

  #sendOnSocket(request: Request, signal: AbortSignal): Promise<Match> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const timer = setTimeout(() => this.#socket.reconnect(), ANSWER_MS);
      const end = (answer: Match | ThrowdownError) => {
        clearTimeout(timer);
        stopListening();
        this.#awaitingAnswer.delete(id);
        if (answer instanceof Error) reject(answer);
        else resolve(answer);
      };
      const stopListening = onAbort(signal, () => end(signal.reason));
      this.#awaitingAnswer.set(id, end);
      this.#socket.send({ ...request, id });
    });
  }

  #sendByHttp(request: Request, signal: AbortSignal): Promise<Match> {
    const api = new Api(this.url, this.credentials, signal);
    const { type, ...settings } = request;
    switch (request.type) {
      case 'create':
        return api.createMatch(settings as object);
      case 'quick':
        return api.quickMatch(settings as object);
      case 'join':
        return api.join(request.invite, request);
      case 'cancel':
        return api.cancel(request.match, request);
      case 'move':
        return api.move(request.match, request.round, request.gesture);
      case 'hurry':
        return api.hurry(request.match, request.round);
      case 'read':
        return api.match(request.match);
      default:
        return api[request.type](request.match);
    }
  }
}
