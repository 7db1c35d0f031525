import WebSocket from 'isomorphic-ws';
import ReconnectingSocket from 'partysocket/ws';
import type { MatchSocketFrame, PlayerFrame, ServerFrame } from '../protocol/types.ts';

export interface LiveOptions {
  /** How long a socket may be silent before it counts as dead. The server speaks every 20 seconds. */
  silenceMs?: number;
}

export interface Listener {
  opened(): void;
  frame(frame: ServerFrame): void;
  dropped(): void;
}

/** In Node, closing a socket that has gone silent would keep the process alive for 30 seconds. Browsers ignore this. */
class Impatient extends WebSocket {
  constructor(url: string) {
    super(url, [], { closeTimeout: 1000 } as object);
  }
}

/** A socket that reconnects when it is closed, and also when it falls silent. */
export class Channel {
  readonly #socket: ReconnectingSocket;
  readonly #closed = new AbortController();
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(url: URL, { silenceMs = 45_000 }: LiveOptions, listener: Listener) {
    const socket = new ReconnectingSocket(url.href.replace(/^http/, 'ws'), [], {
      WebSocket: Impatient,
      // Spread out, so that a restarted server's clients do not all return in the same instant.
      minReconnectionDelay: 200 + 400 * Math.random(),
      maxReconnectionDelay: 3000,
      // Queued frames would go out ahead of the hello.
      maxEnqueuedMessages: 0,
    });
    const heard = () => {
      clearTimeout(this.#watchdog);
      this.#watchdog = setTimeout(() => socket.reconnect(), silenceMs);
    };
    socket.onopen = () => {
      heard();
      listener.opened();
    };
    socket.onmessage = ({ data }) => {
      heard();
      listener.frame(JSON.parse(data));
    };
    socket.onclose = () => {
      clearTimeout(this.#watchdog);
      listener.dropped();
    };
    // A browser knows of a change of network long before a socket does.
    for (const event of ['offline', 'online']) {
      (globalThis as Partial<EventTarget>).addEventListener?.(event, () => socket.reconnect(), {
        signal: this.#closed.signal,
      });
    }
    this.#socket = socket;
  }

  send(frame: MatchSocketFrame | PlayerFrame): void {
    if (this.#socket.readyState === ReconnectingSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  reconnect(): void {
    this.#socket.reconnect();
  }

  close(): void {
    this.#closed.abort();
    this.#socket.onclose = null;
    clearTimeout(this.#watchdog);
    this.#socket.close();
  }
}
