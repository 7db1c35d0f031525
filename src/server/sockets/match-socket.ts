import type { WebSocket } from 'ws';
import type { MatchView } from '../../backend/backend.ts';
import { Refusal } from '../../protocol/codes.ts';
import { MatchSocketFrame as Schema } from '../../protocol/requests.ts';
import type { MatchSocketFrame } from '../../protocol/types.ts';
import { Lanes } from '../../scheduling/lanes.ts';
import { andThen } from '../../scheduling/now-or-later.ts';
import { authenticate } from '../access.ts';
import { playerOf } from '../caller.ts';
import type { Services } from '../services.ts';
import { Connection, type Ping, type Unreadable } from './connection.ts';

type Frame = Exclude<MatchSocketFrame, Ping>;

/** The first few watchers are likely to be a projector or a stream, and cost little to keep up to date. */
const FEW_WATCHERS = 4;

/** One socket on one match, for a watcher or a player. Its frames are answered in order, so a move may follow a hello. */
export class MatchSocket extends Connection<Frame> {
  #view: MatchView;
  #uncount: (() => void) | undefined;
  readonly #lanes = new Lanes();
  /** Once it has been among few, it keeps its pace however many come later. */
  #isAmongFew: boolean;

  /** `view` must be the newest that the node has announced. */
  constructor(socket: WebSocket, address: string, services: Services, view: MatchView) {
    super(socket, address, services, Schema);
    // The opening that it takes over from is still counted.
    this.#isAmongFew = services.backend.live.countWatchers(view.id) <= FEW_WATCHERS;
    services.backend.live.watch(view.id, this);
    this.#view = this.sendAnswer(view, undefined);
  }

  show(view: MatchView): void {
    if (view.version <= this.#view.version) return;
    this.#isAmongFew ||= this.services.backend.live.countWatchers(view.id) <= FEW_WATCHERS;
    const isShownToRoom = this.#isAmongFew && !this.caller.player;
    this.sendNews(view, this.#view, isShownToRoom);
    this.#view = view;
  }

  protected newestViews(): MatchView[] {
    return [this.#view];
  }

  protected stopWatching(lastSeenAt: number): void {
    this.#depart(lastSeenAt);
    this.services.backend.live.unwatch(this.#view.id, this);
  }

  protected async answer(frame: Frame | Unreadable): Promise<void> {
    const match = this.#view.id;
    const turn = this.#lanes.enter(match);
    try {
      const view = await this.#perform(frame, match, turn);
      this.#view = this.sendAnswer(view, this.#view);
    } finally {
      this.#lanes.leave(match);
    }
  }

  #perform(frame: Frame | Unreadable, match: string, turn: Promise<void> | undefined): Promise<MatchView> {
    if (frame.type === 'hello') return this.noteHello(frame.token, () => this.#hello(frame.token, match, turn));
    if (frame.type === 'unreadable') return this.#refuseInTurn(frame, turn);
    return this.play({ match, round: frame.round, gesture: frame.gesture }, () => andThen(turn, () => this.admit()));
  }

  async #refuseInTurn({ error }: Unreadable, turn: Promise<void> | undefined): Promise<never> {
    await turn;
    this.services.limiter.charge(this.caller);
    throw error;
  }

  async #hello(token: string, match: string, turn: Promise<void> | undefined): Promise<MatchView> {
    await turn;
    const { backend, limiter } = this.services;
    const caller = await authenticate(this.services, 'player', token, this.caller.address);
    const player = playerOf(caller);
    const view = await backend.matches.read(player, match);
    if (!view.hasSeatFor(player.id)) throw new Refusal('not-a-player', 'You have no seat in this match.');
    // A socket that is closing keeps the player that it had, whose seat it has yet to leave.
    if (!this.isOpen) return view;

    const isNewcomer = player.id !== this.caller.player?.id;
    if (isNewcomer) {
      const uncount = limiter.countConnection(undefined, player.id);
      this.#depart(backend.now());
      this.#uncount = uncount;
    }
    this.caller = caller;
    if (isNewcomer) await backend.live.arrive(match, player.id);
    return view;
  }

  #depart(lastSeenAt: number): void {
    const { player } = this.caller;
    if (player) this.services.backend.live.depart(this.#view.id, player.id, lastSeenAt);
    this.#uncount?.();
  }
}
