import type { WebSocket } from 'ws';
import type { MatchView } from '../../backend/backend.ts';

/** News waits while more than this is unsent, so that a burst of it on a slow link breaks no limit. */
const BUSY_BYTES = 32 * 1024;
/** A client that is this far behind is not reading. It loses nothing by reconnecting, since every frame is a whole match. */
const MOST_UNSENT_BYTES = 256 * 1024;
/** Nor is one that takes nothing for this long while news waits for it. */
const STALL_MS = 10_000;

/** News that waits for more of its kind. */
interface Gathered {
  view: MatchView;
  timer: NodeJS.Timeout;
}

/** What a socket has yet to send. News of a match replaces any older news of it that is still waiting. */
export class Outbox {
  /**
   * The outboxes that have just been given news. It waits a moment, so that a request's answer can stand in for the news
   * of its own change. That only saves a frame: if the news went first, the answer would repeat its version.
   */
  static readonly #due: Outbox[] = [];

  static #sendAllDue(): void {
    for (const outbox of Outbox.#due.splice(0)) outbox.#sendNews();
  }

  /** By match. Most sockets are idle, so the map exists only while something waits. */
  #news: Map<string, MatchView> | undefined;
  #gathered: Map<string, Gathered> | undefined;
  /** Someone who waits for so many more frames of news to have gone. */
  #waiter: { framesLeft: number; resolve(): void } | undefined;
  /** Set while the outbox waits for the link to take what has been sent. */
  #stallTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly socket: WebSocket,
    private readonly writer: { frameFor(view: MatchView): string },
  ) {}

  /** Sends a view soon, unless a newer one or an answer overtakes it. */
  addNews(view: MatchView): void {
    this.#dropGathered(view.id);
    if (!this.#news) {
      this.#news = new Map();
      if (Outbox.#due.push(this) === 1) process.nextTick(Outbox.#sendAllDue);
    }
    this.#news.set(view.id, view);
  }

  /** Sends a view after a while, or a newer one in its place. If 32 people move at once, each then hears of it once or twice. */
  gatherNews(view: MatchView, delayMs: number): void {
    this.#gathered ??= new Map();
    const waiting = this.#gathered.get(view.id);
    if (waiting) {
      waiting.view = view;
      return;
    }
    const gathered: Gathered = { view, timer: setTimeout(() => this.addNews(gathered.view), delayMs).unref() };
    this.#gathered.set(view.id, gathered);
  }

  /** For when an answer is about to show the match's newest view. */
  dropNews(match: string): void {
    this.#news?.delete(match);
    this.#dropGathered(match);
  }

  /** Resolves once the news that is waiting now has gone, or the socket has closed. No answer may be sent meanwhile. */
  async untilNewsIsSent(): Promise<void> {
    const framesLeft = this.#news?.size ?? 0;
    if (framesLeft === 0 || !this.#isOpen) return;
    await new Promise<void>((resolve) => {
      this.#waiter = { framesLeft, resolve };
    });
    this.#waiter = undefined;
  }

  send(frame: string, onSent?: () => void): void {
    // Bytes are cheaper than a string for Node to write behind the frame's header.
    this.socket.send(Buffer.from(frame), { binary: false }, onSent);
    this.dropIfBehind();
  }

  dropIfBehind(): void {
    if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) this.socket.terminate();
  }

  #dropGathered(match: string): void {
    const waiting = this.#gathered?.get(match);
    if (!waiting) return;
    clearTimeout(waiting.timer);
    this.#gathered?.delete(match);
  }

  #sendNews(): void {
    if (this.#stallTimer) clearTimeout(this.#stallTimer);
    this.#stallTimer = undefined;
    for (const [match, view] of this.#news ?? []) {
      if (!this.#isOpen) break;
      this.#news?.delete(match);
      if (this.#waiter && --this.#waiter.framesLeft === 0) this.#waiter.resolve();
      if (this.socket.bufferedAmount >= BUSY_BYTES) {
        // The callback comes once this frame and all before it have gone, or the socket has closed.
        this.send(this.writer.frameFor(view), () => this.#sendNews());
        this.#stallTimer = setTimeout(() => this.socket.terminate(), STALL_MS);
        return;
      }
      this.send(this.writer.frameFor(view));
    }
    this.#news = undefined;
    this.#waiter?.resolve();
  }

  get #isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }
}
