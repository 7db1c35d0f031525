import type { FastifyReply } from 'fastify';
import type { MatchView, Player, Subscriber } from '../backend/backend.ts';
import type { Match } from '../protocol/types.ts';
import { andThen, type NowOrLater } from '../scheduling/now-or-later.ts';
import type { Caller } from './caller.ts';
import { alreadyWritten } from './json.ts';
import type { Services } from './services.ts';

/** A read or a move, whose answer may wait for the match to change. */
export interface Poll {
  match: string;
  /** Makes the read or the move. It is called at once, and must not act before `admit` has given it the caller. */
  perform(admit: () => NowOrLater<Caller>): NowOrLater<MatchView>;
  /** The longest to wait for a view that passes `isAwaited`. */
  seconds: number;
  isAwaited(view: MatchView): boolean;
}

/** One long poll's wait. */
class Wait implements Subscriber {
  #end: (view?: MatchView) => void = () => {};
  /** Gives the view that was awaited, or nothing if the wait was cut short. */
  readonly ended = new Promise<MatchView | undefined>((resolve) => {
    this.#end = resolve;
  });

  constructor(private readonly poll: Poll) {}

  show(view: MatchView): void {
    if (this.poll.isAwaited(view)) this.#end(view);
  }

  readonly cutShort = (): void => this.#end();
}

export class Polls {
  readonly #waits = new Set<Wait>();
  #isClosing = false;

  constructor(private readonly services: Services) {}

  async answer(reply: FastifyReply, poll: Poll): Promise<Match> {
    const { backend } = this.services;
    const { request } = reply;
    const identify = () => andThen(request.authenticated, () => request.caller);
    const mayWait = poll.seconds > 0 && !this.#isClosing;
    const view = await (mayWait ? this.#performAndWait(reply, poll, identify) : poll.perform(identify));

    // The token may have ended during the wait, and the view may show what has been played with another since.
    const { player } = request.caller;
    if (mayWait && player) await this.#requireGoodToken(player);
    // A whole room may be answered with one view, whose text is written once for them all.
    return alreadyWritten<Match>(reply, view.textFor(player?.id, backend.now()));
  }

  /** Answers everyone who is waiting. */
  close(): void {
    this.#isClosing = true;
    for (const wait of this.#waits) wait.cutShort();
  }

  /** While the database is away, the view is one that was read when the token was known to be good. */
  async #requireGoodToken(player: Player): Promise<void> {
    const { tokens } = this.services.backend;
    if (!tokens.isUpToDate(player)) await tokens.confirm(player).catch(() => {});
    const objection = tokens.objection(player);
    if (objection) throw objection;
  }

  async #performAndWait(reply: FastifyReply, poll: Poll, identify: () => NowOrLater<Caller>): Promise<MatchView> {
    const { backend, limiter } = this.services;
    let uncount = () => {};
    const count = (caller: Caller) => {
      uncount = limiter.countConnection(caller.isAdmin ? undefined : caller.address, caller.player?.id);
      return caller;
    };
    const wait = new Wait(poll);
    let timer: NodeJS.Timeout | undefined;
    backend.live.watch(poll.match, wait);
    this.#waits.add(wait);
    reply.raw.once('close', wait.cutShort);
    try {
      const first = await poll.perform(() => andThen(identify(), count));
      if (poll.isAwaited(first)) return first;
      timer = setTimeout(wait.cutShort, poll.seconds * 1000);
      // Should the last look fail, what came first still stands, and may be the receipt for a move.
      const lookAgain = () => backend.matches.read(reply.request.caller.player, poll.match).catch(() => first);
      return (await wait.ended) ?? (await lookAgain());
    } finally {
      clearTimeout(timer);
      this.#waits.delete(wait);
      backend.live.unwatch(poll.match, wait);
      uncount();
      if (this.#isClosing) reply.header('connection', 'close');
    }
  }
}
