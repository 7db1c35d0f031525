import type { WebSocket } from 'ws';
import type { ZodType } from 'zod';
import type { MatchView, Watcher } from '../../backend/backend.ts';
import type { Refusal } from '../../protocol/codes.ts';
import { FrameId } from '../../protocol/requests.ts';
import type { ServerFrame } from '../../protocol/types.ts';
import type { Caller } from '../callers.ts';
import { parseJson } from '../json.ts';
import type { Services } from '../services.ts';
import { Outbox } from './outbox.ts';

export type RequestId = string | number | null | undefined;

const MOST_UNANSWERED = 128;
/** A wait this long is enough for a phone to have gone to sleep. */
const LONG_WAIT_MS = 3000;
const PROBE_MS = 10_000;
/** The close code of a connection that has ended without a goodbye. */
const BROKEN = 1006;

/** What both kinds of socket do: framing, limits, pings, and knowing whose doing it is when one closes. */
export abstract class Connection<Frame extends { type: string; id?: RequestId }> implements Watcher {
  protected caller: Caller;
  #alive = true;
  #unanswered = 0;
  protected readonly outbox: Outbox;
  /** Set from when a match starts after a long wait until the client shows that it is still there. */
  #probe: { timer: NodeJS.Timeout; matchStartedAt: number } | undefined;
  /** Set once it has closed. */
  #lastSeenAt: number | undefined;

  constructor(
    protected readonly socket: WebSocket,
    address: string,
    protected readonly services: Services,
    private readonly schema: ZodType<Frame>,
  ) {
    this.caller = { address, player: undefined };
    this.outbox = new Outbox(socket, (view) => this.#matchFrame(view, undefined));
    socket.on('message', (data: Buffer) => this.#receive(data));
    socket.on('ping', () => this.outbox.dropIfBehind());
    socket.on('pong', () => this.#heard());
  }

  abstract show(view: MatchView): void;
  /** Answers a frame, or throws. One that could not be read comes as its error, to be charged and refused in turn. */
  protected abstract answer(frame: Frame | Error): Promise<void>;
  /** The newest view of each match that the socket follows. */
  protected abstract shown(): Iterable<MatchView>;
  protected abstract unwatch(lastSeenAt: number): void;

  /** Drops a connection that has been silent since the last beat, and keeps a live one from looking idle. */
  beat(): void {
    if (!this.#alive) this.socket.terminate();
    this.#alive = false;
    if (!this.isOpen) return;
    this.socket.ping();
    this.send({ type: 'ping' });
    // An open socket keeps its player's place in a queue.
    const { backend, explain } = this.services;
    const { player } = this.caller;
    for (const view of player ? this.shown() : [])
      if (view.isQueued) backend.matches.read(player, view.id).catch(explain);
  }

  /** Closes it if its player's token is known to be no longer good, and gives the reason. */
  recheck(id?: RequestId): Refusal | undefined {
    const { players } = this.services.backend;
    const { player } = this.caller;
    const objection = player && players.isUpToDate(player) ? players.objection(player) : undefined;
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
    if (player && !backend.players.isUpToDate(player)) backend.players.confirm(player).catch(explain);
  }

  /** Closes it for a reason of the server's own. */
  hangUp(code: 1001 | 1013, reason: string): void {
    this.socket.close(code, reason);
  }

  rewound(): void {
    this.hangUp(1013, 'rewound');
  }

  closed(code: number): void {
    clearTimeout(this.#probe?.timer);
    // A client that never answered the probe was already gone when its match began.
    const unseenStart = code === BROKEN ? this.#probe?.matchStartedAt : undefined;
    this.#lastSeenAt = unseenStart === undefined ? this.services.backend.now() : unseenStart - 1;
    this.unwatch(this.#lastSeenAt);
  }

  protected get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Queues a view that is newer than the one before. */
  protected sendNews(view: MatchView, before: MatchView | undefined): void {
    this.#noteView(view, before);
    this.outbox.addNews(view);
  }

  /** Answers a request with the newer of two views, and gives that one. */
  protected sendAnswer(view: MatchView, before: MatchView | undefined, id?: RequestId): MatchView {
    const newest = before && before.version > view.version ? before : view;
    this.#noteView(newest, before);
    this.outbox.dropNews(newest.id);
    this.outbox.send(this.#matchFrame(newest, id));
    return newest;
  }

  #noteView(view: MatchView, before: MatchView | undefined): void {
    const { backend } = this.services;
    const player = this.caller.player?.id;
    if (!player) return;
    if (this.#lastSeenAt !== undefined) {
      // The socket has closed while a request was on its way, and the request has just made its player look present.
      if (view.isOpenTo(player)) backend.live.leaveLate(view.id, player, this.#lastSeenAt);
      return;
    }
    const hasJustStarted = before?.status === 'waiting' && view.status === 'playing';
    if (hasJustStarted && view.waitOf(player, backend.now()) > LONG_WAIT_MS) {
      // The ping goes ahead of the view, so any client that has seen the round has also answered.
      this.socket.ping();
      this.#probe ??= { timer: setTimeout(() => this.socket.terminate(), PROBE_MS), matchStartedAt: view.openedAt };
    }
  }

  #matchFrame(view: MatchView, id: RequestId): string {
    const answers = id == null ? '' : `"id":${JSON.stringify(id)},`;
    return `{"type":"match",${answers}"match":${view.json(this.caller.player?.id, this.services.backend.now())}}`;
  }

  protected send(frame: ServerFrame): void {
    this.outbox.send(JSON.stringify(frame));
  }

  protected refuse(error: unknown, id: RequestId): void {
    const { code, message, retryAfter, more } = this.services.explain(error);
    this.services.metrics?.refusals.inc({ code });
    this.send({ type: 'error', code, detail: message, id: id ?? undefined, retryAfter, ...more });
  }

  #heard(): void {
    this.#alive = true;
    if (this.#probe) clearTimeout(this.#probe.timer);
    this.#probe = undefined;
  }

  /** A long backlog stops the reading. */
  async #receive(data: Buffer): Promise<void> {
    this.#heard();
    if (++this.#unanswered === MOST_UNANSWERED) this.socket.pause();
    let json: unknown;
    let frame: Frame | Error;
    try {
      json = parseJson(data);
      frame = this.schema.parse(json);
    } catch (error) {
      frame = error as Error;
    }
    const { metrics } = this.services;
    const began = metrics ? performance.now() : 0;
    const id = frame instanceof Error ? FrameId.safeParse(Object(json).id).data : frame.id;
    try {
      if (!this.recheck(id)) await this.answer(frame);
    } catch (error) {
      this.refuse(error, id);
    }
    if (metrics && !(frame instanceof Error))
      metrics.requests.observe({ method: frame.type, route: 'socket' }, (performance.now() - began) / 1000);
    if (--this.#unanswered === MOST_UNANSWERED / 2) this.socket.resume();
  }
}
