// A server for one player that shows whatever a test tells it to, for orders of events that a real one rarely gives.
import { vi } from 'vitest';
import { Client } from '../../src/client/index.ts';
import { STATUS } from '../../src/protocol/codes.ts';
import { closing, elapsed, networkTo, pass, SERVER_URL } from './network.ts';
import { decided, now } from './views.ts';

const CHALLENGES_IN_GREETING = 20;

export const refusal = (code, more = {}) => ({ code, detail: `Refused as ${code}.`, ...more });

/** Holds back the next answer of one of the server's mocks, and gives the function that sends it. */
export function holdNext(mock) {
  let release = null;
  mock.mockReturnValueOnce(new Promise((resolve) => (release = resolve)));
  return async (answer) => {
    release(answer);
    await pass();
  };
}

/** The requests that one of the server's mocks has had. */
export const requestsTo = (mock) => mock.mock.calls.map(([request]) => request);

/** The time from each request to the next. */
export const gapsBetween = (requests) => requests.slice(1).map(({ at }, before) => at - requests[before].at);

/** A server that has these views, the network to it, and a client that has a good token. */
export function scripted(makeViews = () => []) {
  const server = new ScriptedServer();
  const network = networkTo(server);
  // The views are made only now, since they have the fake clock's time.
  server.store(...makeViews());
  return { server, network, client: new Client(SERVER_URL, { token: 'me' }) };
}

/** Opens a session, and lets it connect. `events` gets an entry such as "start a" for each of its events. */
export async function connect(client, options) {
  const session = closing(client.connect(options));
  const events = [];
  for (const event of ['challenge', 'start', 'finish']) session.on(event, ({ id }) => events.push(`${event} ${id}`));
  await pass();
  return { session, events };
}

/** Opens a live match of a client or a session, and lets it connect. */
export async function follow(source, match, options) {
  const live = closing(source.live(match, options));
  await pass();
  return live;
}

/**
 * Each kind of request goes to a mock, whether it came by HTTP or on a socket. The mock is given the request's fields,
 * its `token`, its time as `at`, and `via`. It refuses by throwing a `refusal`.
 */
class ScriptedServer {
  /** The stored views by id, oldest first. */
  matches = new Map();
  /** The tokens that have ended. Any other is good, and is for the player whose id it starts with, as in "me-2". */
  endedTokens = new Set();
  pageSize = 20;
  /** The sockets that are shown changes, each with a function that shows one. */
  #listeners = new Map();

  hello = vi.fn(() => {});
  me = vi.fn(({ token }) => ({ id: token.split('-')[0] }));
  read = vi.fn(({ match }) => this.#find(match));
  move = vi.fn(({ match }) => this.#find(match));
  /** Any other request that a match answers, such as `create` or `resign`. */
  act = vi.fn(({ match }) => this.#find(match));
  listOpen = vi.fn((query) => this.#page(this.#open(), query));
  listChallenges = vi.fn((query) => this.#page(this.#challenges(), query));
  listFinished = vi.fn((query) => this.#page(this.#finished(), query));
  listRounds = vi.fn(({ limit }) => ({ items: Array.from({ length: Number(limit) }, (_, at) => decided(at + 1)) }));

  /** Changes what is stored, and tells nobody. */
  store(...views) {
    for (const view of views) this.matches.set(view.id, view);
  }

  /** Sends views on the sockets, and stores nothing. */
  async send(...views) {
    for (const view of views) for (const show of this.#listeners.values()) show(view);
    await pass();
  }

  change(...views) {
    this.store(...views);
    return this.send(...views);
  }

  /** Ends a token as a real server does: each socket is told, and then closed. */
  async endToken(token) {
    this.endedTokens.add(token);
    for (const socket of this.#listeners.keys()) this.#shutOut(socket, refusal('unauthorized'));
    await pass();
  }

  async answer({ method, url, headers, body }) {
    const token = headers.authorization?.replace('Bearer ', '');
    const fields = { ...Object.fromEntries(url.searchParams), ...JSON.parse(body ?? '{}') };
    const { mock, ...named } = this.#route(method, url.pathname, fields);
    try {
      const answer = await this.#call(mock, { via: 'http', token, ...named, ...fields });
      return Response.json(answer.items ? { ...answer, items: answer.items.map(stamped) } : stamped(answer));
    } catch ({ retryAfter = '', ...problem }) {
      return Response.json(problem, { status: STATUS[problem.code], headers: { 'retry-after': retryAfter } });
    }
  }

  accept(socket) {
    const [, match] = socket.url.match(/matches\/(.+)\/socket$/) ?? [];
    if (match && !this.matches.has(match)) return socket.drop();
    const answer = match ? this.#serveMatch(socket, match) : this.#servePlayer(socket);
    socket.onClose = () => this.#listeners.delete(socket);
    socket.onFrame = (frame) => {
      if (frame.type === 'ping') return socket.deliver(frame);
      return answer(frame).catch((problem) => socket.deliver({ type: 'error', id: frame.id, ...problem }));
    };
    socket.open();
    if (match) this.#listeners.get(socket)(this.matches.get(match));
  }

  /** A match's socket shows a watcher's view until it has had a hello from someone with a seat. */
  #serveMatch(socket, id) {
    let isPlayer = false;
    const show = (view) => {
      if (view.id === id) socket.deliver({ type: 'match', match: stamped(isPlayer ? view : { ...view, you: null }) });
    };
    this.#listeners.set(socket, show);
    return async ({ token }) => {
      await this.#call(this.hello, { via: 'socket', token });
      if (!this.#find(id).you) throw refusal('not-a-player');
      isPlayer = true;
      show(this.#find(id));
    };
  }

  #servePlayer(socket) {
    let token = null;
    const show = (view, id) => socket.deliver({ type: 'match', id, match: stamped(view) });
    const greet = () => {
      for (const view of [...this.#open(), ...this.#challenges().slice(0, CHALLENGES_IN_GREETING)]) show(view);
      this.#listeners.set(socket, show);
      socket.deliver({ type: 'welcome' });
    };
    return async ({ id, ...frame }) => {
      token ??= frame.token;
      const request = { via: 'socket', token, ...frame };
      if (frame.type === 'hello') {
        return this.#call(this.hello, request).then(greet, (problem) => this.#shutOut(socket, problem));
      }
      if (this.endedTokens.has(token)) return this.#shutOut(socket, { id, ...refusal('unauthorized') });
      const mock = { read: this.read, move: this.move }[frame.type] ?? this.act;
      return show(await this.#call(mock, request), id);
    };
  }

  #shutOut(socket, problem) {
    socket.deliver({ type: 'error', ...problem });
    socket.drop();
  }

  async #call(mock, request) {
    if (this.endedTokens.has(request.token)) throw refusal('unauthorized');
    return mock({ at: elapsed(), ...request });
  }

  #route(method, path, { status }) {
    const [resource, match, action, round] = path.split('/').slice(2);
    if (resource === 'me') return { mock: this.me };
    if (resource === 'challenges') return { mock: this.listChallenges };
    if (method === 'PUT') return { mock: this.move, type: 'move', match, round: Number(round) };
    if (method === 'POST' && action) return { mock: this.act, type: action, match };
    if (method === 'POST') return { mock: this.act, type: match ?? 'create' };
    if (!match) return { mock: { finished: this.listFinished, 'waiting,playing': this.listOpen }[status] };
    return action ? { mock: this.listRounds, match } : { mock: this.read, type: 'read', match };
  }

  #find(id) {
    if (!this.matches.has(id)) throw refusal('not-found');
    return this.matches.get(id);
  }

  #newestFirst = (test) => [...this.matches.values()].filter(test).reverse();
  #open = () => this.#newestFirst(({ you, status }) => you && status !== 'finished');
  #finished = () => this.#newestFirst(({ you, status }) => you && status === 'finished');
  #challenges = () => this.#newestFirst(({ you, reservedFor }) => !you && reservedFor);

  #page(views, { cursor = 0, limit = this.pageSize }) {
    const end = Number(cursor) + Number(limit);
    return { items: views.slice(Number(cursor), end), next: end < views.length ? String(end) : null };
  }
}

const stamped = (view) => ({ serverTime: now(), ...view });
