import type { WebSocket } from 'ws';
import { Lanes, type MatchView } from '../../backend/backend.ts';
import { Refusal } from '../../protocol/codes.ts';
import { ClientFrame as Schema } from '../../protocol/requests.ts';
import type { ClientFrame } from '../../protocol/types.ts';
import { authenticate, playerOf } from '../callers.ts';
import { perform } from '../operations.ts';
import type { Services } from '../services.ts';
import { Connection } from './connection.ts';

/** One socket on one match, for a watcher or a player. */
export class MatchSocket extends Connection<ClientFrame> {
  #view: MatchView;
  #releaseSeat: (() => void) | undefined;
  readonly #lanes = new Lanes();

  /** `view` must be the newest that the node has announced. */
  constructor(socket: WebSocket, address: string, services: Services, view: MatchView) {
    super(socket, address, services, Schema);
    services.backend.watchers.add(view.id, this);
    this.#view = this.sendMatch(view, undefined);
  }

  get present(): string | undefined {
    return this.caller.player?.id;
  }

  show(view: MatchView): void {
    if (view.version > this.#view.version) this.#view = this.sendMatch(view, this.#view);
  }

  protected shown(): MatchView[] {
    return [this.#view];
  }

  protected unwatch(hasLeft: boolean): void {
    this.services.backend.watchers.remove(this.#view.id, this, hasLeft);
    this.#releaseSeat?.();
  }

  /** Frames are answered in order, so a move may follow its hello at once. */
  protected answer(frame: ClientFrame | Error): Promise<void> {
    const { backend } = this.services;
    const receivedAt = backend.now();
    const release = this.#lanes.has('') && 'round' in frame && backend.hold(this.#view.id, receivedAt);
    const turn = this.#lanes.run('', () => this.#answer(frame, receivedAt));
    return release ? turn.finally(release) : turn;
  }

  async #answer(frame: ClientFrame | Error, receivedAt: number): Promise<void> {
    if (!(frame instanceof Error) && frame.type === 'hello') return this.#hello(frame.token);
    this.services.limiter.charge(this.caller);
    if (frame instanceof Error) throw frame;
    if (!this.caller.player) throw new Refusal('unauthorized', 'Send a hello frame with your token before moving.');
    const { round, gesture } = frame;
    const view = await perform(
      this.services,
      this.caller,
      { type: 'move', match: this.#view.id, round, gesture },
      receivedAt,
    );
    this.#view = this.sendMatch(view, this.#view);
  }

  async #hello(token: string): Promise<void> {
    const caller = await authenticate(this.services, 'player', token, this.caller.address);
    const player = playerOf(caller).id;
    const view = await perform(this.services, caller, { type: 'read', match: this.#view.id });
    if (!view.seats(player)) throw new Refusal('not-a-player', 'You have no seat in this match.');
    if (player !== this.present && this.isOpen) {
      const release = this.services.limiter.hold(undefined, player);
      this.#releaseSeat?.();
      this.#releaseSeat = release;
    }
    this.caller = caller;
    this.#view = this.sendMatch(view, this.#view);
  }
}
