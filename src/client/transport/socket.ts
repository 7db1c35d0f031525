import WebSocket from 'isomorphic-ws';
import ReconnectingSocket from 'partysocket/ws';
import type { MatchSocketFrame, PlayerFrame, ServerFrame } from '../../protocol/types.ts';
import { ANSWER_MS } from '../http/errors.ts';
import { pause } from '../http/waiting.ts';
import { type LiveOptions, Watchdog } from './watchdog.ts';

export interface SocketListener {
  opened(): void;
  received(frame: ServerFrame): void;
  /** The socket has fallen silent or left a hello unanswered, and is about to be dropped. */
  wentSilent(): void;
  dropped(): void;
  /** Whether a silent network must be found within seconds. */
  isUrgent(): boolean;
}

const LONGEST_DELAY_MS = 3000;
const DELAY_GROWTH = 1.3;

/** A WebSocket that reconnects when it is closed, and also when it falls silent or leaves a hello unanswered. */
export class Socket {
  readonly #socket: ReconnectingSocket;
  readonly #watchdog: Watchdog;
  readonly #closed = new AbortController();
  readonly #listener: SocketListener;
  /** It is spread out, so that a restarted server's clients do not all return in the same instant. */
  readonly #firstDelayMs = 200 + 400 * Math.random();
  #helloTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: URL, options: LiveOptions, listener: SocketListener) {
    const addressAfterDelay = async () => {
      await this.#delayReconnection();
      return url.href.replace(/^http/, 'ws');
    };
    const socket = new ReconnectingSocket(addressAfterDelay, [], {
      WebSocket: quickToClose(),
      // The library's own delay is not used, because closing does not clear its timer.
      minReconnectionDelay: 0,
      // Queued frames would go out ahead of the hello.
      maxEnqueuedMessages: 0,
    });
    const watchdog = new Watchdog(
      {
        isUrgent: () => listener.isUrgent(),
        ping: () => this.send({ type: 'ping', id: 'ping' }),
        replace: () => this.#replace(),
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
      this.#stopTimers();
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
    this.#listener = listener;
  }

  /** A frame for a socket that is not open is dropped. */
  send(frame: MatchSocketFrame | PlayerFrame): void {
    if (this.#socket.readyState === ReconnectingSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  sayHello(token: string): void {
    this.send({ type: 'hello', token });
    this.expectHelloAnswered();
  }

  /** Starts the time for the hello's answer from now. Pings keep the watchdog content, so it cannot see to this. */
  expectHelloAnswered(): void {
    clearTimeout(this.#helloTimer);
    if (this.#socket.readyState !== ReconnectingSocket.OPEN) return;
    this.#helloTimer = setTimeout(() => this.#replace(), ANSWER_MS);
  }

  noteHelloAnswered(): void {
    clearTimeout(this.#helloTimer);
  }

  reconnect(): void {
    if (!this.#closed.signal.aborted) this.#socket.reconnect();
  }

  close(): void {
    this.#closed.abort();
    this.#socket.onclose = null;
    this.#stopTimers();
    this.#socket.close();
  }

  #replace(): void {
    this.#listener.wentSilent();
    this.reconnect();
  }

  #stopTimers(): void {
    this.#watchdog.stop();
    clearTimeout(this.#helloTimer);
  }

  async #delayReconnection(): Promise<void> {
    const { retryCount } = this.#socket;
    if (retryCount === 0) return;
    const ms = Math.min(LONGEST_DELAY_MS, this.#firstDelayMs * DELAY_GROWTH ** (retryCount - 1));
    await pause(ms, this.#closed.signal);
  }
}

/** In Node, closing a socket that has gone silent would keep the process alive for 30 seconds. Browsers ignore this. */
function quickToClose() {
  return class extends WebSocket {
    constructor(url: string) {
      super(url, [], { closeTimeout: 1 } as object);
    }
  };
}
