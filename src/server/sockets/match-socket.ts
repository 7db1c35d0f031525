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
    services.backend.live.watch(view.id, this);
    this.#view = this.sendAnswer(view, undefined);
  }

  show(view: MatchView): void {
    if (view.version <= this.#view.version) return;
    this.sendNews(view, this.#view);
    this.#view = view;
  }

  protected shown(): MatchView[] {
    return [this.#view];
  }

  protected unwatch(lastSeenAt: number): void {
    this.#leaveSeat(lastSeenAt);
    this.services.backend.live.unwatch(this.#view.id, this);
  }

  #leaveSeat(lastSeenAt: number): void {
    const { player } = this.caller;
    if (player) this.services.backend.live.leaveSeat(this.#view.id, player.id, lastSeenAt);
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
    this.#view = this.sendAnswer(view, this.#view);
  }

  async #hello(token: string): Promise<void> {
    const caller = await authenticate(this.services, 'player', token, this.caller.address);
    const player = playerOf(caller).id;
    const view = await perform(this.services, caller, { type: 'read', match: this.#view.id });
    if (!view.seats(player)) throw new Refusal('not-a-player', 'You have no seat in this match.');
    const isNewcomer = player !== this.caller.player?.id && this.isOpen;
    if (isNewcomer) {
      const release = this.services.limiter.hold(undefined, player);
      this.#leaveSeat(this.services.backend.now());
      this.#releaseSeat = release;
    }
    // A socket that is closing keeps its player, whose seat it has yet to leave.
    if (this.isOpen) this.caller = caller;
    if (isNewcomer) await this.services.backend.live.takeSeat(this.#view.id, player);
    this.#view = this.sendAnswer(view, this.#view);
  }
}
