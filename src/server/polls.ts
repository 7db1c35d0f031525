import type { FastifyReply } from 'fastify';
import type { MatchView } from '../backend/backend.ts';
import type { Match } from '../protocol/types.ts';
import { type Operation, perform, shownTo } from './operations.ts';
import type { Services } from './services.ts';

export interface Poll {
  /** The read or the move that the request asks for. */
  operation: Operation & { match: string };
  seconds: number;
  until(view: MatchView): boolean;
}

/** Requests that wait for a match to change. */
export class Polls {
  readonly #wakes = new Set<() => void>();
  #closing = false;

  constructor(private readonly services: Services) {}

  async answer(reply: FastifyReply, poll: Poll): Promise<Match> {
    const { caller, receivedAt } = reply.request;
    const isWaiting = poll.seconds > 0 && !this.#closing;
    const view = await (isWaiting
      ? this.#wait(reply, poll)
      : perform(this.services, caller, poll.operation, receivedAt));
    // The token may have ended during the wait, and what the view shows may have been played since.
    const objection = isWaiting && caller.player && this.services.backend.players.objection(caller.player);
    if (objection) throw objection;
    return shownTo(this.services, caller, view);
  }

  async #wait(reply: FastifyReply, { operation, seconds, until }: Poll): Promise<MatchView> {
    const { backend, limiter } = this.services;
    const { caller, receivedAt } = reply.request;
    const id = operation.match;
    const release = limiter.hold(caller.isAdmin ? undefined : caller.address, caller.player?.id);
    let wake = () => {};
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
    });
    let awaited: MatchView | undefined;
    const watcher = {
      show(match: MatchView) {
        if (!until(match)) return;
        awaited = match;
        wake();
      },
    };
    let timer: NodeJS.Timeout | undefined;
    backend.live.watch(id, watcher);
    this.#wakes.add(wake);
    reply.raw.once('close', wake);
    try {
      const match = await perform(this.services, caller, operation, receivedAt);
      if (until(match)) return match;
      timer = setTimeout(wake, seconds * 1000);
      await woken;
      // Should this last look fail, what came first still stands, and may be the receipt for a move.
      return awaited ?? (await backend.matches.read(caller.player, id).catch(() => match));
    } finally {
      clearTimeout(timer);
      this.#wakes.delete(wake);
      backend.live.unwatch(id, watcher);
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
