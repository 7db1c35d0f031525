import { type Code, STATUS } from '../protocol/codes.ts';
import type { Match, PlayerFrame, ServerFrame } from '../protocol/types.ts';
import { Channel, type LiveOptions } from './channel.ts';
import type { Client } from './client.ts';
import { PATIENCE_SECONDS, ThrowdownError } from './errors.ts';

export type Request = Exclude<PlayerFrame, { type: 'hello' }>;

interface Listener {
  match(match: Match): void;
  /** The socket is ready. These are the matches that the server has shown on it so far. */
  welcomed(matches: Match[]): void;
  dropped(): void;
  refused(error: ThrowdownError): void;
}

/** Carries a player's requests, each once: on their socket while that is ready, and otherwise by HTTP. */
export class Line {
  isReady = false;
  /** When the socket, while ready, was last heard. */
  heardAt = 0;
  readonly #channel: Channel;
  readonly #asked = new Map<unknown, (answer: Match | ThrowdownError) => void>();
  #greeting: Match[] = [];
  #count = 0;

  constructor(
    private readonly client: Client,
    options: LiveOptions,
    private readonly listener: Listener,
  ) {
    this.#channel = new Channel(new URL('v1/socket', client.url), options, {
      opened: () => this.#channel.send({ type: 'hello', token: client.token ?? '' }),
      frame: (frame) => this.#hear(frame),
      dropped: () => {
        this.#reset();
        listener.dropped();
      },
    });
  }

  send(request: Request): Promise<Match> {
    if (!this.isReady) return this.#overHttp(request);
    return new Promise((resolve, reject) => {
      const id = ++this.#count;
      const timer = setTimeout(() => this.#channel.reconnect(), PATIENCE_SECONDS * 1000);
      this.#asked.set(id, (answer) => {
        clearTimeout(timer);
        this.#asked.delete(id);
        if (answer instanceof Error) reject(answer);
        else resolve(answer);
      });
      this.#channel.send({ ...request, id });
    });
  }

  close(): void {
    this.#channel.close();
    this.#reset();
  }

  #hear(frame: ServerFrame): void {
    if (frame.type === 'welcome') {
      this.isReady = true;
      this.listener.welcomed(this.#greeting.splice(0));
    } else if (frame.type === 'match') {
      if (this.isReady) this.listener.match(frame.match);
      else this.#greeting.push(frame.match);
      this.#asked.get(frame.id)?.(frame.match);
    } else if (frame.type === 'error') {
      const error = ThrowdownError.from({ ...frame, status: STATUS[frame.code as Code] });
      if (frame.id !== undefined) this.#asked.get(frame.id)?.(error);
      else if (['unauthorized', 'banned'].includes(frame.code)) this.listener.refused(error);
    }
    if (this.isReady) this.heardAt = Date.now();
  }

  #reset(): void {
    [this.isReady, this.#greeting] = [false, []];
    for (const answer of this.#asked.values()) answer(new ThrowdownError('offline', 'The connection was lost.'));
  }

  #overHttp(request: Request): Promise<Match> {
    const { client } = this;
    const { type, ...body } = request;
    switch (request.type) {
      case 'create':
        return client.createMatch(body as object);
      case 'quick':
        return client.quickMatch(body as object);
      case 'join':
        return client.join(request.invite);
      case 'move':
        return client.move(request.match, request.round, request.gesture);
      case 'read':
        return client.match(request.match);
      default:
        return client[request.type](request.match);
    }
  }
}
