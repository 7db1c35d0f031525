import type { WebSocket } from 'ws';
import type { Player, StoredMatch } from '../lobby/lobby.ts';
import { requireSeat } from '../lobby/play.ts';
import { isQueued } from '../lobby/transitions.ts';
import { Refusal } from '../protocol/codes.ts';
import { ClientFrame, FrameId } from '../protocol/requests.ts';
import type { ServerFrame } from '../protocol/types.ts';
import { unauthorized } from './callers.ts';
import { parseJson } from './json.ts';
import type { Services } from './services.ts';

/** A client this far behind is not reading. It loses nothing by reconnecting, since every frame is the whole match. */
const MOST_UNSENT_BYTES = 256 * 1024;
const MOST_UNANSWERED = 16;

/** One socket on one match. */
export class Connection {
  #player: Player | undefined;
  #releaseSeat: (() => void) | undefined;
  #shown: StoredMatch | undefined;
  #framesShown = 0;
  #alive = true;
  #unanswered = 0;
  #turn: Promise<void>;

  constructor(
    private readonly socket: WebSocket,
    private readonly id: string,
    private readonly address: string,
    private readonly services: Services,
  ) {
    services.lobby.watchers.add(id, this);
    // The read shows the match, through the watcher. Without it the client would have nothing, so it must reconnect.
    this.#turn = services.lobby.play.read(id).then(
      () => {},
      () => socket.close(1013, 'unavailable'),
    );
    socket.on('message', (data: Buffer) => this.#receive(data));
    socket.on('ping', () => this.#dropIfBehind());
    socket.on('pong', () => {
      this.#alive = true;
    });
  }

  show(match: StoredMatch): void {
    if (match.version > (this.#shown?.version ?? 0)) this.#sendMatch(match);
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
    this.services.lobby.watchers.remove(this.id, this);
    this.#releaseSeat?.();
    this.#attend();
  }

  /** An open socket keeps its player's place in the queue. */
  #attend(): void {
    const { lobby, explain } = this.services;
    if (this.#player && this.#shown && isQueued(this.#shown)) lobby.play.read(this.id, this.#player).catch(explain);
  }

  /** Frames are answered in order, so a move may follow its hello at once. A long backlog stops the reading. */
  #receive(data: Buffer): void {
    this.#alive = true;
    if (++this.#unanswered === MOST_UNANSWERED) this.socket.pause();
    this.#turn = this.#turn.then(() => this.#answer(data));
  }

  async #answer(data: Buffer): Promise<void> {
    const { lobby, limiter, explain } = this.services;
    let json: unknown;
    try {
      try {
        json = parseJson(data);
      } finally {
        // Malformed frames count too, and a refusal for haste still repeats the frame's id.
        if (this.#player) limiter.players.take(this.#player.id);
        else limiter.addresses.take(this.address);
      }
      const frame = ClientFrame.parse(json);
      if (frame.type === 'hello') return await this.#hello(frame.token);
      if (!this.#player) throw new Refusal('unauthorized', 'Send a hello frame with your token before moving.');
      const framesShown = this.#framesShown;
      const match = await lobby.play.move(this.id, this.#player, frame.round, frame.gesture);
      // A new move has just been shown to every watcher, this one too. A repeat changed nothing, and needs an answer.
      if (framesShown === this.#framesShown) this.#sendMatch(match);
    } catch (error) {
      const { code, message } = explain(error);
      this.#send({ type: 'error', code, detail: message, id: FrameId.safeParse(Object(json).id).data });
    } finally {
      if (--this.#unanswered === 0 && this.socket.isPaused) this.socket.resume();
    }
  }

  async #hello(token: string): Promise<void> {
    const { lobby, limiter } = this.services;
    const player = lobby.players.recall(token) ?? (await lobby.players.identify(token));
    if (!player) throw unauthorized();
    const match = await lobby.play.read(this.id, player);
    requireSeat(match, player);
    if (player.id !== this.#player?.id && this.socket.readyState === this.socket.OPEN) {
      const release = limiter.hold(undefined, player.id);
      this.#releaseSeat?.();
      this.#releaseSeat = release;
    }
    this.#player = player;
    this.#sendMatch(match);
  }

  #sendMatch(match: StoredMatch): void {
    const newest = this.#shown && this.#shown.revision > match.revision ? this.#shown : match;
    this.#shown = newest;
    this.#framesShown++;
    this.#send(`{"type":"match","match":${this.services.lobby.viewJson(newest, this.#player)}}`);
  }

  #send(frame: ServerFrame | string): void {
    this.socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
    this.#dropIfBehind();
  }

  #dropIfBehind(): void {
    if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) this.socket.terminate();
  }
}
