import type { WebSocket } from 'ws';
import type { ZodType } from 'zod';
import type { MatchView, Watcher } from '../../backend/backend.ts';
import type { Refusal } from '../../protocol/codes.ts';
import { FrameId } from '../../protocol/requests.ts';
import type { ServerFrame } from '../../protocol/types.ts';
import type { Caller } from '../callers.ts';
import { parseJson } from '../json.ts';
import type { Services } from '../services.ts';

export type RequestId = string | number | null | undefined;

/** A client this far behind is not reading. It loses nothing by reconnecting, since every frame is the whole match. */
const MOST_UNSENT_BYTES = 256 * 1024;
const MOST_UNANSWERED = 128;
/** A wait this long is enough for a phone to have gone to sleep. */
const LONG_WAIT_MS = 3000;
const PROBE_MS = 10_000;

/** What both kinds of socket do: framing, limits, pings, and knowing whose doing it is when one closes. */
export abstract class Connection<Frame extends { type: string; id?: RequestId }> implements Watcher {
  protected caller: Caller;
  #alive = true;
  #unanswered = 0;
  #probe: NodeJS.Timeout | undefined;
  #isServersFault = false;
  #hasLeft = false;

  constructor(
    protected readonly socket: WebSocket,
    address: string,
    protected readonly services: Services,
    private readonly schema: ZodType<Frame>,
  ) {
    this.caller = { address, player: undefined };
    socket.on('message', (data: Buffer) => this.#receive(data));
    socket.on('ping', () => this.#dropIfBehind());
    socket.on('pong', () => this.#heard());
  }

  abstract show(view: MatchView): void;
  /** Answers a frame, or throws. One that could not be read comes as its error, to be charged and refused in turn. */
  protected abstract answer(frame: Frame | Error): Promise<void>;
  /** The newest view of each match that the socket follows. */
  protected abstract shown(): Iterable<MatchView>;
  protected abstract unwatch(hasLeft: boolean): void;

  /** Drops a connection that has been silent since the last beat, and keeps a live one from looking idle. */
  beat(): void {
    if (!this.#alive) this.socket.terminate();
    this.#alive = false;
    if (!this.isOpen) return;
    this.socket.ping();
    this.send({ type: 'ping' });
    // An open socket keeps its player's place in a queue.
    const { backend, explain } = this.services;
    const player = this.caller.player?.id;
    for (const view of player ? this.shown() : [])
      if (view.isQueued) backend.matches.read(player, view.id).catch(explain);
  }

  /** Closes it if its player's token is no longer good, and gives the reason. */
  recheck(id?: RequestId): Refusal | undefined {
    const objection = this.caller.player && this.services.backend.players.objection(this.caller.player);
    if (objection && this.isOpen) {
      this.refuse(objection, id);
      this.socket.close(1008, objection.code);
    }
    return objection;
  }

  /** Closes it for a reason of the server's own, which makes nobody away. */
  hangUp(code: 1001 | 1013, reason: string): void {
    this.#isServersFault ||= this.isOpen;
    this.socket.close(code, reason);
  }

  rewound(): void {
    this.hangUp(1013, 'rewound');
  }

  closed(): void {
    clearTimeout(this.#probe);
    this.#hasLeft = !this.#isServersFault;
    this.unwatch(this.#hasLeft);
  }

  protected get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Sends the newer of two views, and gives it. */
  protected sendMatch(view: MatchView, before: MatchView | undefined, id?: RequestId): MatchView {
    const newest = before && before.version > view.version ? before : view;
    const [player, now] = [this.caller.player?.id, this.services.backend.now()];
    // The socket has closed while a request was on its way, and the request has just made its player look present.
    if (this.#hasLeft && player && newest.isOpenTo(player)) this.services.backend.watchers.leave(newest.id, player);
    const answers = id == null ? '' : `"id":${JSON.stringify(id)},`;
    this.send(`{"type":"match",${answers}"match":${newest.json(player, now)}}`);
    if (before?.status === 'waiting' && newest.status === 'playing' && newest.waitOf(player, now) > LONG_WAIT_MS) {
      this.socket.ping();
      this.#probe ??= setTimeout(() => this.socket.terminate(), PROBE_MS);
    }
    return newest;
  }

  protected send(frame: ServerFrame | string): void {
    // Bytes are cheaper than a string for Node to write behind the frame's header.
    this.socket.send(Buffer.from(typeof frame === 'string' ? frame : JSON.stringify(frame)), { binary: false });
    this.#dropIfBehind();
  }

  protected refuse(error: unknown, id: RequestId): void {
    const { code, message, retryAfter, more } = this.services.explain(error);
    this.services.metrics?.refusals.inc({ code });
    this.send({ type: 'error', code, detail: message, id: id ?? undefined, retryAfter, ...more });
  }

  #heard(): void {
    this.#alive = true;
    if (this.#probe) clearTimeout(this.#probe);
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

  #dropIfBehind(): void {
    if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) this.socket.terminate();
  }
}
