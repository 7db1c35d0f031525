import type { WebSocket } from 'ws';
import type { ZodType } from 'zod';
import {
  isServersFault,
  type MatchView,
  type MoveRequest,
  type Player,
  type Subscriber,
} from '../../backend/backend.ts';
import { Refusal } from '../../protocol/codes.ts';
import { FrameId } from '../../protocol/requests.ts';
import type { ServerFrame } from '../../protocol/types.ts';
import type { NowOrLater } from '../../scheduling/now-or-later.ts';
import type { Caller } from '../caller.ts';
import { parseJson } from '../json.ts';
import type { Services } from '../services.ts';
import { Liveness } from './liveness.ts';
import { Outbox } from './outbox.ts';

/** The `id` that a client has given a frame, for its answer to repeat. */
export type RequestId = string | number | null | undefined;

/** A frame that could not be read. It is charged for, and refused, in its turn like any other. */
export interface Unreadable {
  type: 'unreadable';
  id: RequestId;
  error: unknown;
}

/** Asks for a sign of life. Both kinds of socket take it. */
export interface Ping {
  type: 'ping';
  id?: RequestId;
}

const isPing = (frame: { type: string }): frame is Ping => frame.type === 'ping';

/** With this many frames unanswered, the socket is not read until half of them have been. */
const MOST_UNANSWERED = 128;
/** A wait this long is enough for a phone to have gone to sleep. */
const LONG_WAIT_MS = 3000;

/** What both kinds of socket do: read frames, send views and refusals, and close when a token has ended. */
export abstract class Connection<Frame extends { type: string; id?: RequestId }> implements Subscriber {
  protected caller: Caller;
  protected readonly outbox: Outbox;
  readonly #liveness: Liveness;
  /** The token of the last hello that has arrived, unless that has been refused for a fault of the client's. */
  #helloToken: string | undefined;
  #unanswered = 0;
  /** When its player was last there. It is set once the socket has closed. */
  #lastSeenAt: number | undefined;

  constructor(
    protected readonly socket: WebSocket,
    address: string,
    protected readonly services: Services,
    private readonly schema: ZodType<Frame | Ping>,
  ) {
    this.caller = { address, player: undefined };
    this.outbox = new Outbox(socket, this);
    this.#liveness = new Liveness(socket);
    socket.on('message', (data: Buffer) => this.#receive(data));
    socket.on('ping', () => this.outbox.dropIfBehind());
    socket.on('pong', () => this.#liveness.noteSign());
  }

  abstract show(view: MatchView): void;
  /** Answers a frame, or throws. It is called as each frame arrives, so it must itself keep them in order. */
  protected abstract answer(frame: Frame | Unreadable): Promise<void>;
  /** The newest view of each match that the socket follows. */
  protected abstract newestViews(): Iterable<MatchView>;
  protected abstract stopWatching(lastSeenAt: number): void;

  /** Drops a connection that has been silent since the last call, and keeps a live one from looking idle. */
  keepAlive(): void {
    this.#liveness.pingOrDrop();
    if (!this.isOpen) return;
    this.send({ type: 'ping' });
    const { backend, explain } = this.services;
    const { player } = this.caller;
    if (!player) return;
    // An open socket keeps its player's place in a queue.
    for (const view of this.newestViews()) if (view.isQueued) backend.matches.read(player, view.id).catch(explain);
  }

  /** To be called each second. While its player has a short clock, a socket that falls silent is soon dropped. */
  checkForSilence(now: number): void {
    this.#liveness.countSecond(this.#hasShortClock, now);
  }

  readonly #hasShortClock = (): boolean => {
    const { player } = this.caller;
    if (!player) return false;
    for (const view of this.newestViews()) if (view.isUrgent && view.hasSeatFor(player.id)) return true;
    return false;
  };

  /** Closes it if its player's token is known to be no longer good, and gives the reason. */
  closeIfTokenEnded(id?: RequestId): Refusal | undefined {
    const { tokens } = this.services.backend;
    const { player } = this.caller;
    const objection = player && tokens.isUpToDate(player) ? tokens.objection(player) : undefined;
    if (objection && this.isOpen) {
      this.refuse(objection, id);
      this.socket.close(1008, objection.code);
    }
    return objection;
  }

  /** Asks the database about its player's token, if the node may have missed a change to it. */
  confirmToken(): void {
    const { backend, explain } = this.services;
    const { player } = this.caller;
    if (player && !backend.tokens.isUpToDate(player)) backend.tokens.confirm(player).catch(explain);
  }

  rewound(): void {
    this.socket.close(1013, 'rewound');
  }

  shutDown(): void {
    this.socket.close(1001, 'shutting down');
  }

  closed(code: number): void {
    this.#lastSeenAt = this.#liveness.end(code, this.services.backend.now());
    this.stopWatching(this.#lastSeenAt);
  }

  /** The text of a `MatchFrame`. */
  frameFor(view: MatchView, id?: RequestId): string {
    const match = view.textFor(this.caller.player?.id, this.services.backend.now());
    return id == null
      ? `{"type":"match","match":${match}}`
      : `{"type":"match","id":${JSON.stringify(id)},"match":${match}}`;
  }

  protected get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Call it as a hello arrives, with the work of answering that. */
  protected async noteHello<T>(token: string, answer: () => Promise<T>): Promise<T> {
    this.#helloToken = token;
    try {
      return await answer();
    } catch (error) {
      if (!isServersFault(error) && this.#helloToken === token) this.#helloToken = undefined;
      throw error;
    }
  }

  /**
   * Takes a move in at once, so that the wait for its turn does not count against its deadline. It has the hello's token
   * with it, and so does not depend on that hello's being answered.
   */
  protected play(move: MoveRequest, takeTurn: () => NowOrLater<Player>): Promise<MatchView> {
    return this.services.backend.moves.play(move, { findPlayer: takeTurn, token: this.#helloToken });
  }

  /** Charges for a frame, and gives its player. */
  protected admit(): Player {
    this.services.limiter.charge(this.caller);
    return this.requirePlayer();
  }

  protected requirePlayer(): Player {
    if (this.caller.player) return this.caller.player;
    if (this.#helloToken === undefined) throw new Refusal('unauthorized', 'Send a hello frame with your token first.');
    throw new Refusal('unavailable', 'The server could not answer your hello. Try again shortly.', 1);
  }

  /** Queues a view that is newer than the one before. */
  protected sendNews(view: MatchView, before: MatchView | undefined, isShownToRoom = false): void {
    this.#notePresence(view, before);
    const delayMs = before ? view.newsDelayMs(before, this.caller.player?.id, isShownToRoom) : 0;
    if (delayMs > 0) this.outbox.gatherNews(view, delayMs);
    else this.outbox.addNews(view);
  }

  /** Answers a request with the newer of two views, so that no version goes down. Gives that one. */
  protected sendAnswer(view: MatchView, before: MatchView | undefined, id?: RequestId): MatchView {
    const newest = before && before.version > view.version ? before : view;
    this.#notePresence(newest, before);
    this.outbox.dropNews(newest.id);
    this.outbox.send(this.frameFor(newest, id));
    return newest;
  }

  protected send(frame: ServerFrame): void {
    this.outbox.send(JSON.stringify(frame));
  }

  protected refuse(error: unknown, id: RequestId): void {
    const { code, message, retryAfter, more } = this.services.explain(error);
    this.services.metrics?.refusals.inc({ code });
    this.send({ type: 'error', code, detail: message, id: id ?? undefined, retryAfter, ...more });
  }

  #notePresence(view: MatchView, before: MatchView | undefined): void {
    const { backend } = this.services;
    const player = this.caller.player?.id;
    if (!player) return;
    if (this.#lastSeenAt !== undefined) {
      // The socket has closed while a request was on its way, and the request has just made its player look present.
      if (view.isOpenTo(player)) backend.live.departLate(view.id, player, this.#lastSeenAt);
      return;
    }
    const hasJustStarted = before?.status === 'waiting' && view.status === 'playing';
    if (hasJustStarted && view.timeWaitedBy(player, backend.now()) > LONG_WAIT_MS) this.#liveness.probe(view.startedAt);
  }

  async #receive(data: Buffer): Promise<void> {
    const { metrics } = this.services;
    this.#liveness.noteSign();
    if (++this.#unanswered === MOST_UNANSWERED) this.socket.pause();
    const frame = this.#read(data);
    const beganAt = metrics ? performance.now() : 0;
    try {
      const hasEnded = this.closeIfTokenEnded(frame.id);
      if (!hasEnded) await (isPing(frame) ? this.#answerPing(frame) : this.answer(frame));
    } catch (error) {
      this.refuse(error, frame.id);
    }
    if (metrics && frame.type !== 'unreadable') {
      metrics.requests.observe({ method: frame.type, route: 'socket' }, (performance.now() - beganAt) / 1000);
    }
    if (--this.#unanswered === MOST_UNANSWERED / 2) this.socket.resume();
  }

  /** It waits for no other frame and touches no database, so the answer shows only that the connection works. */
  #answerPing({ id }: Ping): void {
    this.services.limiter.charge(this.caller);
    this.send({ type: 'ping', id: id ?? undefined });
  }

  #read(data: Buffer): Frame | Ping | Unreadable {
    let json: unknown;
    try {
      json = parseJson(data);
      return this.schema.parse(json);
    } catch (error) {
      return { type: 'unreadable', id: FrameId.safeParse(Object(json).id).data, error };
    }
  }
}
