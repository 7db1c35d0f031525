import type { WebSocket } from 'ws';
import type { MatchView } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import { ClientFrame, FrameId } from '../protocol/requests.ts';
import type { ClientFrame as Frame, ServerFrame } from '../protocol/types.ts';
import { authenticate, type Caller, playerOf } from './callers.ts';
import { parseJson } from './json.ts';
import { perform } from './operations.ts';
import type { Services } from './services.ts';

/** A client this far behind is not reading. It loses nothing by reconnecting, since every frame is the whole match. */
const MOST_UNSENT_BYTES = 256 * 1024;
const MOST_UNANSWERED = 16;

/** One socket on one match. */
export class Connection {
  #caller: Caller;
  #releaseSeat: (() => void) | undefined;
  #shown: MatchView | undefined;
  #alive = true;
  #unanswered = 0;
  #turn = Promise.resolve();
  readonly #id: string;

  /** `view` must be the newest that the node has announced. */
  constructor(
    private readonly socket: WebSocket,
    view: MatchView,
    address: string,
    private readonly services: Services,
  ) {
    this.#id = view.id;
    this.#caller = { address, player: undefined };
    services.backend.watchers.add(view.id, this);
    this.show(view);
    socket.on('message', (data: Buffer) => this.#receive(data));
    socket.on('ping', () => this.#dropIfBehind());
    socket.on('pong', () => {
      this.#alive = true;
    });
  }

  show(view: MatchView): void {
    if (view.version > (this.#shown?.version ?? 0)) this.#sendMatch(view);
  }

  /** Drops a connection that has been silent since the last beat, and keeps a live one from looking idle. */
  beat(): void {
    if (this.#alive) {
      this.#alive = false;
      this.socket.ping();
      this.#send({ type: 'ping' });
      this.#attend();
    } else {
      this.socket.terminate();
    }
  }

  closed(): void {
    this.services.backend.watchers.remove(this.#id, this);
    this.#releaseSeat?.();
    this.#attend();
  }

  #read(caller: Caller): Promise<MatchView> {
    return perform(this.services, caller, { type: 'read', match: this.#id });
  }

  /** An open socket keeps its player's place in the queue. */
  #attend(): void {
    if (this.#caller.player && this.#shown?.isQueued) this.#read(this.#caller).catch(this.services.explain);
  }

  /** Frames are answered in order, so a move may follow its hello at once. A long backlog stops the reading. */
  #receive(data: Buffer): void {
    this.#alive = true;
    if (++this.#unanswered === MOST_UNANSWERED) this.socket.pause();
    const { backend } = this.services;
    const receivedAt = backend.now();
    // It may be a move, and the wait for the frames before it is not the player's doing.
    const release = this.#unanswered > 1 ? backend.hold(this.#id, receivedAt) : undefined;
    this.#turn = this.#turn.then(() => this.#answer(data, receivedAt)).then(release);
  }

  async #answer(data: Buffer, receivedAt: number): Promise<void> {
    const { limiter, explain } = this.services;
    let json: unknown;
    let frame: Frame | undefined;
    try {
      try {
        json = parseJson(data);
        frame = ClientFrame.parse(json);
      } finally {
        // Malformed frames count too, and a refusal for haste still repeats the frame's id.
        if (frame?.type !== 'hello') limiter.charge(this.#caller);
      }
      if (frame.type === 'hello') return await this.#hello(frame.token);
      if (!this.#caller.player) throw new Refusal('unauthorized', 'Send a hello frame with your token before moving.');
      this.#sendMatch(await perform(this.services, this.#caller, { ...frame, match: this.#id, receivedAt }));
    } catch (error) {
      const { code, message } = explain(error);
      this.#send({ type: 'error', code, detail: message, id: FrameId.safeParse(Object(json).id).data });
    } finally {
      if (--this.#unanswered === 0 && this.socket.isPaused) this.socket.resume();
    }
  }

  async #hello(token: string): Promise<void> {
    const caller = await authenticate(this.services, 'player', token, this.#caller.address);
    const player = playerOf(caller).id;
    const view = await this.#read(caller);
    if (!view.seats(player)) throw new Refusal('not-a-player', 'You have no seat in this match.');
    if (player !== this.#caller.player?.id && this.socket.readyState === this.socket.OPEN) {
      const release = this.services.limiter.hold(undefined, player);
      this.#releaseSeat?.();
      this.#releaseSeat = release;
    }
    this.#caller = caller;
    this.#sendMatch(view);
  }

  #sendMatch(view: MatchView): void {
    this.#shown = this.#shown && this.#shown.version > view.version ? this.#shown : view;
    this.#send(`{"type":"match","match":${this.#shown.json(this.#caller.player?.id, this.services.backend.now())}}`);
  }

  #send(frame: ServerFrame | string): void {
    this.socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
    this.#dropIfBehind();
  }

  #dropIfBehind(): void {
    if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) this.socket.terminate();
  }
}
