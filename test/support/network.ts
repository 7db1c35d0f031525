// A network in memory, on a clock that only the test moves. The client's `fetch` and WebSocket both lead into it.
import { onTestFinished, vi } from 'vitest';
import { replaceWebSocket } from './switchable-socket.ts';

/** Nothing is ever sent to this address. */
export const SERVER_URL = 'http://games.test';

/** The time at which each test begins. */
export const START = Date.UTC(2030, 0, 1);

/** The milliseconds since the test began. */
export const elapsed = () => Date.now() - START;

/** Moves the clock, and lets all that is due happen. With no time given, it only delivers what is on its way. */
export const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** Gives an object whose `outcome` is "pending" until it is the promise's value, or its error. */
export function track(promise) {
  const tracked = { outcome: 'pending' };
  const note = (outcome) => Object.assign(tracked, { outcome });
  promise.then(note, note);
  return tracked;
}

/** What has become of a promise after some time. Unlike `await`, this cannot hang. */
export async function outcomeOf(promise, ms = 0) {
  const tracked = track(promise);
  await pass(ms);
  return tracked.outcome;
}

/** Closes a session or a live match at the end of the test. */
export function closing(connected) {
  onTestFinished(connected.close);
  return connected;
}

/**
 * Puts a server behind the client until the end of the test. It needs two methods:
 *
 * - `answer({ method, url, headers, body })` gives a `Response`.
 * - `accept(socket)` is handed each new `MemorySocket`, and opens or drops it.
 */
export function networkTo(server) {
  const network = new Network(server);
  vi.useFakeTimers({ now: START, toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  // A socket then waits 400 ms before it first connects again.
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
  vi.stubGlobal('fetch', (url, options) => network.fetch(url, options));
  replaceWebSocket(
    class extends MemorySocket {
      constructor(url) {
        super(url);
        network.connect(this);
      }
    },
  );
  onTestFinished(() => {
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });
  return network;
}

class Network {
  /** Every request and every socket that the client has tried, whether or not it got through. */
  requests = [];
  sockets = [];
  blocksSockets = false;
  isDown = false;

  constructor(private readonly server) {}

  get openSockets() {
    return this.sockets.filter((socket) => socket.isOpen);
  }

  goDown() {
    this.isDown = true;
    this.dropSockets();
  }

  comeBack() {
    this.isDown = false;
  }

  dropSockets() {
    for (const socket of this.openSockets) socket.drop();
  }

  /** The sockets that are open pass nothing more, and say nothing of it. New ones work. */
  silenceSockets() {
    for (const socket of this.openSockets) Object.assign(socket, { isDeaf: true, isMute: true });
  }

  /** The sockets that are open still reach the server, but bring nothing back. */
  deafenSockets() {
    for (const socket of this.openSockets) socket.isDeaf = true;
  }

  fetch(url, { method, headers, body, signal }) {
    const request = { at: elapsed(), method, url, headers: Object.fromEntries(headers), body, signal };
    this.requests.push(request);
    if (this.isDown) return Promise.reject(new TypeError('fetch failed'));
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      Promise.resolve(this.server.answer(request)).then(resolve, reject);
    });
  }

  connect(socket) {
    this.sockets.push(socket);
    queueMicrotask(() => (this.isDown || this.blocksSockets ? socket.drop() : this.server.accept(socket)));
  }
}

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];

/** The client calls `send` and `close`, as on any WebSocket. The rest is the server's end. */
class MemorySocket extends EventTarget {
  readyState = CONNECTING;
  /** The frames that the client has sent. */
  sent = [];
  isDeaf = false;
  isMute = false;
  onFrame = (_frame) => {};
  onClose = () => {};

  constructor(readonly url) {
    super();
  }

  get isOpen() {
    return this.readyState === OPEN;
  }

  send(text) {
    this.sent.push(JSON.parse(text));
    if (!this.isMute) queueMicrotask(() => this.onFrame(JSON.parse(text)));
  }

  close() {
    this.readyState = CLOSED;
    if (!this.isMute) this.onClose();
  }

  open() {
    this.readyState = OPEN;
    this.dispatchEvent(new Event('open'));
  }

  deliver(frame) {
    if (this.isOpen && !this.isDeaf) this.dispatchEvent(new MessageEvent('message', { data: JSON.stringify(frame) }));
  }

  drop() {
    if (this.readyState === CLOSED) return;
    this.close();
    this.dispatchEvent(new Event('close'));
  }
}
