import type { WebSocket } from 'ws';

const PROBE_MS = 10_000;
/**
 * While a short clock runs, a socket is pinged at this many checks after its last sign, which come a second apart. Most
 * players move sooner, and so cost no pings.
 */
const CHECKS_BEFORE_PING = 5;
const CHECKS_FOR_ANSWER = 10;
/** The close code of a connection that has ended without a goodbye. */
const BROKEN = 1006;

/** Finds out whether anyone is still at the other end of a socket, since a network can fail without a word. */
export class Liveness {
  #hasShownLife = true;
  /** They are counted and not timed, so that a pause of the server's does not pass for the client's silence. */
  #silentChecks = 0;
  /** When such a ping was sent, until the next sign of life. */
  #pingedAt: number | undefined;
  /** Set from a `probe` until the next sign of life. */
  #probe: { timer: NodeJS.Timeout; matchStartedAt: number } | undefined;

  constructor(private readonly socket: WebSocket) {}

  noteSign(): void {
    this.#hasShownLife = true;
    this.#silentChecks = 0;
    this.#pingedAt = undefined;
    if (this.#probe) clearTimeout(this.#probe.timer);
    this.#probe = undefined;
  }

  /** Drops the socket if there has been no sign since the last call, and otherwise asks for one. */
  pingOrDrop(): void {
    if (this.#hasShownLife) this.socket.ping();
    else this.socket.terminate();
    this.#hasShownLife = false;
  }

  /** To be called each second. It drops a socket that has a short clock running, and has answered no ping for ten. */
  countSecond(hasShortClock: () => boolean, now: number): void {
    this.#silentChecks++;
    if (this.#silentChecks < CHECKS_BEFORE_PING) return;
    if (!hasShortClock()) {
      this.#silentChecks = 0;
      this.#pingedAt = undefined;
    } else if (this.#silentChecks === CHECKS_BEFORE_PING) {
      this.#pingedAt = now;
      this.socket.ping();
    } else if (this.#silentChecks === CHECKS_BEFORE_PING + CHECKS_FOR_ANSWER) {
      this.socket.terminate();
    }
  }

  /** Asks for a sign sooner, because a match has started. Send this before the view: whoever sees that has answered. */
  probe(matchStartedAt: number): void {
    this.socket.ping();
    this.#probe ??= { timer: setTimeout(() => this.socket.terminate(), PROBE_MS), matchStartedAt };
  }

  /** The socket has closed. Gives when its client was last there. */
  end(closeCode: number, now: number): number {
    clearTimeout(this.#probe?.timer);
    if (closeCode !== BROKEN) return now;
    // A client that never answered the probe was already gone when its match began.
    return this.#probe ? this.#probe.matchStartedAt - 1 : (this.#pingedAt ?? now);
  }
}
