import type { WebSocket } from 'ws';

const PROBE_MS = 10_000;
/** The close code of a connection that has ended without a goodbye. */
const BROKEN = 1006;

/** Finds out whether anyone is still at the other end of a socket, since a network can fail without a word. */
export class Liveness {
  #hasShownLife = true;
  /** Set from a `probe` until the next sign of life. */
  #probe: { timer: NodeJS.Timeout; matchStartedAt: number } | undefined;

  constructor(private readonly socket: WebSocket) {}

  noteSign(): void {
    this.#hasShownLife = true;
    if (this.#probe) clearTimeout(this.#probe.timer);
    this.#probe = undefined;
  }

  /** Drops the socket if there has been no sign since the last call, and otherwise asks for one. */
  pingOrDrop(): void {
    if (this.#hasShownLife) this.socket.ping();
    else this.socket.terminate();
    this.#hasShownLife = false;
  }

  /** Asks for a sign sooner, because a match has started. Send this before the view: whoever sees that has answered. */
  probe(matchStartedAt: number): void {
    this.socket.ping();
    this.#probe ??= { timer: setTimeout(() => this.socket.terminate(), PROBE_MS), matchStartedAt };
  }

  /** The socket has closed. Gives when its client was last there. */
  end(closeCode: number, now: number): number {
    clearTimeout(this.#probe?.timer);
    // A client that never answered the probe was already gone when its match began.
    return this.#probe && closeCode === BROKEN ? this.#probe.matchStartedAt - 1 : now;
  }
}
