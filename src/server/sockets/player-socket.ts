import type { WebSocket } from 'ws';
import type { MatchView, Player } from '../../backend/backend.ts';
import { Refusal } from '../../protocol/codes.ts';
import { PlayerFrame as Schema } from '../../protocol/requests.ts';
import type { PlayerFrame } from '../../protocol/types.ts';
import { Lanes } from '../../scheduling/lanes.ts';
import { andThen, type NowOrLater } from '../../scheduling/now-or-later.ts';
import { authenticate } from '../access.ts';
import { playerOf } from '../caller.ts';
import { matchWithInvite, perform } from '../operations.ts';
import type { Services } from '../services.ts';
import { Connection, type Ping, type RequestId, type Unreadable } from './connection.ts';
import { ShownMatches } from './shown-matches.ts';

type Frame = Exclude<PlayerFrame, Ping>;
type MoveFrame = Extract<Frame, { type: 'move' }>;

const HELLO_MS = 10_000;

/** The lane that every frame passes through first. */
const ENTRANCE = Symbol('entrance');

/** The entrance, or a match's id. */
type Lane = typeof ENTRANCE | string;

/** The lane that a frame is in, if any. */
interface Place {
  lane: Lane | undefined;
}

/**
 * One socket for all of a player's matches.
 *
 * Frames about one match are taken in order, and other matches do not wait for them. So each frame passes two lanes.
 * At the entrance it waits for the hello, and for any earlier invite code to be turned into a match's id. It then moves
 * to its match's own lane, which it leaves once it has been answered.
 */
export class PlayerSocket extends Connection<Frame> {
  readonly #shown = new ShownMatches();
  readonly #lanes = new Lanes<Lane>();
  /** Set until the hello has come. */
  #helloTimer: NodeJS.Timeout | undefined;
  #uncount: (() => void) | undefined;

  constructor(socket: WebSocket, address: string, services: Services) {
    super(socket, address, services, Schema);
    this.#helloTimer = setTimeout(() => {
      this.refuse(new Refusal('invalid-request', 'A socket must say hello within 10 seconds.'), undefined);
      socket.close(1008, 'no hello');
    }, HELLO_MS);
  }

  show(view: MatchView): void {
    const before = this.#shown.newest(view.id);
    if (view.version <= (before?.version ?? 0)) return;
    this.sendNews(view, before);
    this.#keep(view);
  }

  protected newestViews(): Iterable<MatchView> {
    return this.#shown.all();
  }

  protected stopWatching(lastSeenAt: number): void {
    clearTimeout(this.#helloTimer);
    this.#uncount?.();
    if (this.caller.player) this.services.backend.live.unfollow(this.caller.player.id, this, lastSeenAt);
  }

  protected async answer(frame: Frame | Unreadable): Promise<void> {
    const request = this.#shown.beginRequest();
    const place: Place = { lane: undefined };
    try {
      if (frame.type === 'hello' && this.#helloTimer) return await this.#hello(frame.token, frame.id, place);
      const view = await (frame.type === 'move'
        ? this.play(frame, () => this.#waitToMove(frame.match, place))
        : this.#perform(frame, place));
      this.#keep(this.sendAnswer(view, this.#shown.newest(view.id), frame.id));
    } finally {
      this.#moveTo(place, undefined);
      this.#shown.endRequest(request);
    }
  }

  async #perform(frame: Exclude<Frame, MoveFrame> | Unreadable, place: Place): Promise<MatchView> {
    await this.#moveTo(place, ENTRANCE);
    this.services.limiter.charge(this.caller);
    if (frame.type === 'unreadable') throw frame.error;
    if (frame.type === 'hello') throw new Refusal('invalid-request', 'This socket has had its hello.');
    this.requirePlayer();

    if (frame.type === 'create' || frame.type === 'quick') {
      this.#moveTo(place, undefined);
      return perform(this.services, this.caller, frame);
    }
    const operation =
      frame.type === 'join'
        ? {
            type: frame.type,
            match: await matchWithInvite(this.services, this.caller, frame.invite),
            groups: frame.groups,
          }
        : frame;
    await this.#moveTo(place, operation.match);
    return perform(this.services, this.caller, operation);
  }

  #waitToMove(match: string, place: Place): NowOrLater<Player> {
    // Frames are read one at a time, so while nobody is at the entrance a move can pass it with no place there.
    const turn = this.#lanes.isTaken(ENTRANCE) ? this.#moveTo(place, ENTRANCE) : undefined;
    return andThen(turn, () => {
      const player = this.admit();
      return andThen(this.#moveTo(place, match), () => player);
    });
  }

  /** A frame enters its next lane before it leaves the last, so that none can overtake it. Gives its turn there. */
  #moveTo(place: Place, lane: Lane | undefined): Promise<void> | undefined {
    const turn = lane === undefined ? undefined : this.#lanes.enter(lane);
    if (place.lane !== undefined) this.#lanes.leave(place.lane);
    place.lane = lane;
    return turn;
  }

  async #hello(token: string, id: RequestId, place: Place): Promise<void> {
    clearTimeout(this.#helloTimer);
    this.#helloTimer = undefined;
    try {
      await this.noteHello(token, () => this.#greet(token, id, place));
    } catch (error) {
      const refusal = this.services.explain(error);
      const mayWorkLater = refusal.retryAfter !== undefined || refusal.code === 'internal';
      this.refuse(refusal, id);
      this.socket.close(mayWorkLater ? 1013 : 1008, refusal.code);
    }
  }

  async #greet(token: string, id: RequestId, place: Place): Promise<void> {
    await this.#moveTo(place, ENTRANCE);
    const { backend, limiter } = this.services;
    const caller = await authenticate(this.services, 'player', token, this.caller.address);
    const player = playerOf(caller).id;
    if (!this.isOpen) return;
    this.#uncount = limiter.countConnection(undefined, player);
    this.caller = caller;
    for (const view of await backend.live.follow(player, this)) this.show(view);
    const name = await backend.players.name(player);
    await this.outbox.untilNewsIsSent();
    this.send({ type: 'welcome', player: { id: player, name }, id: id ?? undefined });
  }

  #keep(view: MatchView): void {
    this.#shown.keep(view, !view.isOpenTo(this.requirePlayer().id));
  }
}
