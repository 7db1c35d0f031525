import type { WebSocket } from 'ws';
import { Lanes, type MatchView } from '../../backend/backend.ts';
import { Refusal } from '../../protocol/codes.ts';
import { PlayerFrame as Schema } from '../../protocol/requests.ts';
import type { PlayerFrame, ServerFrame } from '../../protocol/types.ts';
import { authenticate, playerOf } from '../callers.ts';
import { invited, type Operation, perform } from '../operations.ts';
import type { Services } from '../services.ts';
import { Connection, type RequestId } from './connection.ts';

const HELLO_MS = 10_000;
const FINISHED_KEPT = 8;

/** One socket for all of a player's matches. */
export class PlayerSocket extends Connection<PlayerFrame> {
  /** So that no version goes down, and no change is sent both as an answer and as news. */
  readonly #views = new Map<string, MatchView>();
  readonly #lanes = new Lanes();
  #finished = 0;
  /** Later frames wait for this: the hello, or an invite code's being looked up to see which lane it is in. */
  #gate: Promise<unknown> | undefined;
  #impatience: NodeJS.Timeout | undefined;
  #releaseSlot: (() => void) | undefined;

  constructor(socket: WebSocket, address: string, services: Services) {
    super(socket, address, services, Schema);
    this.#impatience = setTimeout(() => {
      this.refuse(new Refusal('invalid-request', 'A socket must say hello within 10 seconds.'), undefined);
      socket.close(1008, 'no hello');
    }, HELLO_MS);
  }

  show(view: MatchView): void {
    const before = this.#views.get(view.id);
    if (view.version <= (before?.version ?? 0)) return;
    this.sendNews(view, before);
    this.#keep(view);
  }

  protected shown(): Iterable<MatchView> {
    this.#forgetFinished();
    return this.#views.values();
  }

  protected unwatch(lastSeenAt: number): void {
    clearTimeout(this.#impatience);
    this.#releaseSlot?.();
    if (this.caller.player) this.services.backend.live.unfollow(this.caller.player.id, this, lastSeenAt);
  }

  protected async answer(frame: PlayerFrame | Error): Promise<void> {
    const { backend, limiter } = this.services;
    if (this.#finished > FINISHED_KEPT) this.#forgetFinished();
    const receivedAt = backend.now();
    const match = 'match' in frame ? frame.match : undefined;
    const mustWait = match !== undefined && (this.#gate || this.#lanes.has(match));
    const release = mustWait && 'round' in frame ? backend.hold(match, receivedAt) : undefined;
    try {
      while (this.#gate) await this.#gate;
      if ('token' in frame && this.#impatience) return await this.#ahead(this.#hello(frame.token, frame.id));
      limiter.charge(this.caller);
      if (frame instanceof Error) throw frame;
      if (frame.type === 'hello') throw new Refusal('invalid-request', 'This socket has had its hello.');
      if (!this.caller.player) throw new Refusal('unauthorized', 'Send a hello frame with your token first.');
      const run = async (operation: Operation) =>
        this.#send(await perform(this.services, this.caller, operation, receivedAt), frame.id);
      if (frame.type === 'create' || frame.type === 'quick') return await run(frame);
      if (frame.type !== 'join') return await this.#lanes.run(frame.match, () => run(frame));
      // It is in its lane before the gate opens.
      const entering = invited(this.services, this.caller, frame.invite).then((match) => ({
        answered: this.#lanes.run(match, () => run({ type: 'enter', match })),
      }));
      await (await this.#ahead(entering)).answered;
    } finally {
      release?.();
    }
  }

  #ahead<T>(task: Promise<T>): Promise<T> {
    const open = () => {
      this.#gate = undefined;
    };
    this.#gate = task.then(open, open);
    return task;
  }

  async #hello(token: string, id: RequestId): Promise<void> {
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    try {
      const caller = await authenticate(this.services, 'player', token, this.caller.address);
      const player = playerOf(caller);
      if (!this.isOpen) return;
      this.#releaseSlot = this.services.limiter.hold(undefined, player.id);
      this.caller = caller;
      for (const view of await this.services.backend.live.follow(player.id, this)) this.show(view);
      const name = await this.services.backend.players.name(player.id);
      const welcome: ServerFrame = { type: 'welcome', player: { id: player.id, name }, id: id ?? undefined };
      this.outbox.sendAfterNews(JSON.stringify(welcome));
    } catch (error) {
      const refusal = this.services.explain(error);
      this.refuse(refusal, id);
      if (refusal.retryAfter || refusal.code === 'internal') this.hangUp(1013, refusal.code);
      else this.socket.close(1008, refusal.code);
    }
  }

  #send(view: MatchView, id?: RequestId): void {
    this.#keep(this.sendAnswer(view, this.#views.get(view.id), id));
  }

  #keep(newest: MatchView): void {
    this.#views.set(newest.id, newest);
    if (!newest.isOpenTo(this.caller.player?.id)) this.#finished++;
  }

  /** Called only at the start of a turn of the event loop, when no older view can still be on its way. */
  #forgetFinished(): void {
    const player = this.caller.player?.id;
    for (const [id, view] of this.#views) if (!view.isOpenTo(player) && !this.#lanes.has(id)) this.#views.delete(id);
    this.#finished = 0;
  }
}
