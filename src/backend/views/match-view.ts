import { isOut } from '../../core/match.ts';
import { addOwnPart, addProgress, writeTerms } from '../../protocol/match-json.ts';
import type * as wire from '../../protocol/types.ts';
import { newsDelayMs } from '../match/group-news.ts';
import { kindOf } from '../match/kind.ts';
import { isDecided, type MatchRecord, reservedFor, seatOf, startOf, waitingQueue } from '../match/record.ts';
import type { IdentityOf } from '../players/player.ts';
import { type Names, namesIn, showMatch, showOwnPart, showProgress, showTerms } from './match.ts';

const SHORT_CLOCK_SECONDS = 60;

/** A committed state of a match, as `server/` gets it. It can be shown to anyone, and keeps its record private. */
export class MatchView {
  readonly id: string;
  readonly version: number;
  readonly status: wire.Status;
  readonly #match: MatchRecord;
  readonly #names: Names;
  #termsText: string | undefined;
  #commonText: string | undefined;
  #seatsByPlayer: Map<string | undefined, number> | undefined;

  /** `earlier` is any other view of the same match, whose work this one can reuse. */
  constructor(match: MatchRecord, identityOf: IdentityOf, earlier?: MatchView) {
    this.id = match.id;
    this.version = match.version;
    this.status = match.status;
    this.#match = match;
    this.#names = namesIn(match, identityOf);
    if (earlier) this.#termsText = earlier.#termsText;
  }

  shownTo(viewer: string | undefined, now: number): wire.Match {
    return showMatch(this.#match, this.#names, viewer, now);
  }

  /** The same as JSON. All of a match's sockets are sent each view, so the part that they share is written once. */
  textFor(viewer: string | undefined, now: number): string {
    this.#termsText ??= writeTerms(showTerms(this.#match));
    this.#commonText ??= addProgress(this.#termsText, showProgress(this.#match, this.#names));
    return addOwnPart(this.#commonText, showOwnPart(this.#match, viewer, now));
  }

  get isQueued(): boolean {
    return waitingQueue(this.#match) !== null;
  }

  /** Whether it is a match of two in play, whose clock is so short that a silent socket must be found within seconds. */
  get isUrgent(): boolean {
    const match = this.#match;
    return this.status === 'playing' && match.moveSeconds <= SHORT_CLOCK_SECONDS && kindOf(match).watchesForSilence;
  }

  get startedAt(): number {
    return startOf(this.#match);
  }

  hasSeatFor(player: string): boolean {
    return this.#seatOf(player) !== null;
  }

  /** Whether it is unfinished, and the player sits in it or is awaited. */
  isOpenTo(player: string): boolean {
    return this.status !== 'finished' && (this.hasSeatFor(player) || reservedFor(this.#match) === player);
  }

  /** How long ago the player made the match, or 0 if someone else made it. */
  timeWaitedBy(player: string, now: number): number {
    return this.#seatOf(player) === 1 ? now - this.#match.createdAt / 1000 : 0;
  }

  /** Whether the round has been decided, or never will be. */
  isRoundOver(round: number): boolean {
    return this.status === 'finished' || isDecided(this.#match, round);
  }

  /** How long the news of what has changed since then may wait for more of its kind, if it is for this viewer. */
  newsDelayMs(earlier: MatchView, viewer: string | undefined, isShownToRoom: boolean): number {
    const listener = { seatBefore: earlier.#seatOf(viewer), seat: this.#seatOf(viewer), isShownToRoom };
    return newsDelayMs(earlier.#match, this.#match, listener);
  }

  /** False if this state cannot have come from that one, which means that a failover has lost commits. */
  canFollow(earlier: MatchView): boolean {
    const before = earlier.#match.state;
    const after = this.#match.state;
    if (this.version < earlier.version || after.round < before.round) return false;
    const hasMovedOn = this.status !== earlier.status || after.round !== before.round;
    if (hasMovedOn && this.version === earlier.version) return false;

    // A gesture that was pending then must still be there, if this state shows that round and its seat has not gone out.
    const gestures = this.#gesturesIn(before.round);
    if (!gestures) return true;
    const hasGoneOut = (at: number) => gestures[at] === null && isOut(after, at + 1);
    return before.pending.every((gesture, at) => gesture === null || gesture === gestures[at] || hasGoneOut(at));
  }

  /** Each of a room's sockets asks for its own seat, so there a search would take the square of its size. */
  #seatOf(player: string | undefined): number | null {
    const { seats } = this.#match;
    if (seats.length <= 2) return seatOf(this.#match, player);
    this.#seatsByPlayer ??= new Map(seats.map(({ id }, at) => [id, at + 1]));
    return this.#seatsByPlayer.get(player) ?? null;
  }

  #gesturesIn(round: number): readonly (string | null)[] | undefined {
    const { last, state } = this.#match;
    if (last?.round === round) return last.gestures;
    return state.round === round ? state.pending : undefined;
  }
}
