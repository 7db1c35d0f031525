import WebSocket from 'isomorphic-ws';
import ReconnectingSocket from 'partysocket/ws';
import type { MatchSocketFrame, PlayerFrame, ServerFrame } from '../../protocol/types.ts';
import { type LiveOptions, Watchdog } from './watchdog.ts';

export interface SocketListener {
  opened(): void;
  received(frame: ServerFrame): void;
  /** The socket has fallen silent, and is about to be dropped. */
  wentSilent(): void;
  dropped(): void;
  /** Whether a silent network must be found within seconds. */
  isUrgent(): boolean;
}

/** A WebSocket that reconnects when it is closed, and also when it falls silent. */
export class Socket {
  readonly #socket: ReconnectingSocket;
  readonly #watchdog: Watchdog;
  readonly #closed = new AbortController();

  constructor(url: URL, options: LiveOptions, listener: SocketListener) {
    const socket = new ReconnectingSocket(url.href.replace(/^http/, 'ws'), [], {
      WebSocket: quickToClose(),
      // The delay is spread out, so that a restarted server's clients do not all return in the same instant.
      minReconnectionDelay: 200 + 400 * Math.random(),
      maxReconnectionDelay: 3000,
      // Queued frames would go out ahead of the hello.
      maxEnqueuedMessages: 0,
    });
    const watchdog = new Watchdog(
      {
        isUrgent: () => listener.isUrgent(),
        ping: () => this.send({ type: 'ping', id: 'ping' }),
        replace: () => {
          listener.wentSilent();
          this.reconnect();
        },
      },
      options,
    );
    socket.onopen = () => {
      watchdog.noteSign();
      listener.opened();
    };
    socket.onmessage = ({ data }) => {
      watchdog.noteSign();
      const frame: ServerFrame = JSON.parse(data);
      // Even a refusal of the watchdog's ping, over a rate limit, has shown that the connection works.
      listener.received(frame.id === 'ping' ? { type: 'ping' } : frame);
    };
    socket.onclose = () => {
      watchdog.stop();
      listener.dropped();
    };
    // A browser knows of a change of network long before a socket does.
    for (const event of ['offline', 'online']) {
      (globalThis as Partial<EventTarget>).addEventListener?.(event, () => this.reconnect(), {
        signal: this.#closed.signal,
      });
    }
    this.#socket = socket;
    this.#watchdog = watchdog;
  }

  /** A frame for a socket that is not open is dropped. */
  send(frame: MatchSocketFrame | PlayerFrame): void {
    if (this.#socket.readyState === ReconnectingSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  reconnect(): void {
    if (!this.#closed.signal.aborted) this.#socket.reconnect();
  }

  close(): void {
    this.#closed.abort();
    this.#socket.onclose = null;
    this.#watchdog.stop();
    this.#socket.close();
  }
}

/** In Node, closing a socket that has gone silent would keep the process alive for 30 seconds. Browsers ignore this. */
function quickToClose() {
  return class extends WebSocket {
    constructor(url: string) {
      super(url, [], { closeTimeout: 1000 } as object);
    }
  };
}
