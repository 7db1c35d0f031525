// What a host and 255 guests do in an evening. Everyone calls from one address.
import { setTimeout } from 'node:timers/promises';
import { inTurn, times } from '../measure.js';
import { Phone } from './phone.js';

const GUESTS = 255;

/** How a guest joins and moves. Either way they have a socket open, on which they hear the news. */
export const BY_SOCKET = {
  join: (phone, invite) => phone.ask({ type: 'join', invite, groups: true }),
  move: (phone, match, round, gesture) => phone.ask({ type: 'move', match, round, gesture }),
};
export const BY_HTTP = {
  join: (phone, invite) => phone.call('POST', '/v1/matches/join', { invite, groups: true }),
  move: (phone, match, round, gesture) => phone.call('PUT', `/v1/matches/${match}/rounds/${round}/move`, { gesture }),
};

export class Event {
  /** The longest that the host has waited to see a join or a move, in milliseconds. */
  hostDelay = 0;
  /** When each guest sent the join or the move that the host has yet to see. */
  #unseen = new Map();
  #match;
  #invite = '';

  constructor(urls, nameOf) {
    this.nameOf = nameOf;
    this.host = new Phone(urls[0]);
    this.guests = Array.from({ length: GUESTS }, (_, at) => new Phone(urls[at % urls.length]));
    this.host.onView = (bytes) => this.#showHost(JSON.parse(String(bytes)).match);
  }

  get matchId() {
    return this.#match.id;
  }

  async open() {
    await this.host.signUp('host');
    await this.host.connect();
    await this.host.ask({ type: 'create', pick: 'winner', capacity: GUESTS + 1, hostPlays: false });
    this.#invite = this.#match.you.invite;
  }

  /** Each guest scans the code: they look at the group, sign up, connect and join. */
  arrive(overMs) {
    return this.#gather(overMs, async (phone, at) => {
      await phone.call('POST', '/v1/matches/preview', { invite: this.#invite });
      await phone.signUp(this.nameOf(at));
      await phone.connect();
      this.#unseen.set(phone.id, performance.now());
      await BY_SOCKET.join(phone, this.#invite);
    });
  }

  /** Each guest fetches the page, and the files that it names. */
  async loadPage(overMs) {
    const page = await (await fetch(this.host.url)).text();
    const paths = ['/', ...[...page.matchAll(/(?:src|href)="\.([^"]+)"/g)].map(([, path]) => path)];
    await this.#spread(overMs, (phone) => inTurn(paths.length, (at) => phone.call('GET', paths[at])));
  }

  async anotherGo(way, overMs) {
    await this.host.ask({ type: 'rematch', match: this.#match.id });
    await this.#gather(overMs, (phone) => {
      this.#unseen.set(phone.id, performance.now());
      return way.join(phone, this.#invite);
    });
  }

  async start() {
    const seen = this.guests.map((phone) => phone.until(({ status }) => status === 'playing'));
    await Promise.all([...seen, this.host.ask({ type: 'start', match: this.#match.id })]);
  }

  /** Plays a round that is drawn, or else one that ends the game. Gives the time from the last move until all have seen that. */
  async playRound(way, overMs, { isLast = false } = {}) {
    const { id, round } = this.#match;
    const isResult = (frame) => frame.id === id && (frame.round > round || frame.status === 'finished');
    const seen = [this.host, ...this.guests].map((phone) => phone.until(isResult));
    let lastMoveAt = 0;
    const moved = this.#spread(overMs, (phone, at) => {
      lastMoveAt = performance.now();
      this.#unseen.set(phone.id, lastMoveAt);
      return way.move(phone, id, round, isLast && at === 0 ? 'paper' : 'rock');
    });
    await Promise.all([...seen, moved]);
    return performance.now() - lastMoveAt;
  }

  /** Every socket drops, and comes back. Each phone then looks for games that it has missed, as the typed client does. */
  async reconnect(awayMs) {
    for (const phone of this.guests) phone.disconnect();
    await setTimeout(awayMs);
    const start = performance.now();
    await this.#spread(0, async (phone) => {
      await phone.connect();
      await phone.call('GET', '/v1/matches?status=finished&limit=2');
    });
    return performance.now() - start;
  }

  async #gather(overMs, join) {
    const isFull = this.host.until(() => this.#match.seats.length > GUESTS);
    await Promise.all([isFull, this.#spread(overMs, join)]);
  }

  #spread(overMs, task) {
    return times(GUESTS, async (at) => {
      if (overMs > 0) await setTimeout((overMs * at) / GUESTS);
      await task(this.guests[at], at);
    });
  }

  #showHost(match) {
    // The last game is shown once more, to announce the next.
    if (match.rematch) return;
    const isNewRound = match.round !== this.#match?.round;
    this.#match = match;
    for (const { id, moved } of match.seats) {
      const isShown = match.status !== 'playing' || moved || isNewRound;
      if (!isShown || !this.#unseen.has(id)) continue;
      this.hostDelay = Math.max(this.hostDelay, performance.now() - this.#unseen.get(id));
      this.#unseen.delete(id);
    }
  }
}
