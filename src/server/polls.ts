import type { FastifyReply } from 'fastify';
import type { StoredMatch } from '../lobby/lobby.ts';
import { addressKey } from './limits.ts';
import type { Services } from './services.ts';

export interface Poll {
  id: string;
  seconds: number;
  /** The read or the move that the request asks for. */
  first(): Promise<StoredMatch>;
  until(match: StoredMatch): boolean;
}

/** Requests that wait for a match to change. */
export class Polls {
  readonly #wakes = new Set<() => void>();
  #closing = false;

  constructor(private readonly services: Services) {}

  async wait(reply: FastifyReply, { id, seconds, first, until }: Poll): Promise<StoredMatch> {
    if (seconds === 0 || this.#closing) return first();
    const { lobby, limiter } = this.services;
    const { ip, player } = reply.request;
    const release = limiter.hold(addressKey(ip), player?.id);
    let wake = () => {};
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
    });
    let awaited: StoredMatch | undefined;
    const watcher = {
      show(match: StoredMatch) {
        if (!until(match)) return;
        awaited = match;
        wake();
      },
    };
    let timer: NodeJS.Timeout | undefined;
    lobby.watchers.add(id, watcher);
    this.#wakes.add(wake);
    reply.raw.once('close', wake);
    try {
      const match = await first();
      if (until(match)) return match;
      timer = setTimeout(wake, seconds * 1000);
      await woken;
      // Should this last look fail, what came first still stands, and may be the receipt for a move.
      return awaited ?? (await lobby.play.read(id, player).catch(() => match));
    } finally {
      clearTimeout(timer);
      this.#wakes.delete(wake);
      lobby.watchers.remove(id, watcher);
      release();
      if (this.#closing) reply.header('connection', 'close');
    }
  }

  /** Answers everyone who is waiting. */
  close(): void {
    this.#closing = true;
    for (const wake of this.#wakes) wake();
  }
}
