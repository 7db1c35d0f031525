import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { FanOut, Subscriber } from '../live/fan-out.ts';
import { ALL_MATCHES, type Presence } from '../live/presence.ts';
import type { MatchView } from '../views/match-view.ts';

/** What a socket or a long poll can ask for: to be shown changes, and to count as its player's presence. */
export class Live {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly fanOut: FanOut,
    private readonly presence: Presence,
  ) {}

  /** Shows the subscriber every change to the match. Call it before reading the match, so that no change is missed. */
  watch(match: string, subscriber: Subscriber): void {
    this.fanOut.watch(match, subscriber);
  }

  countWatchers(match: string): number {
    return this.fanOut.countWatchers(match);
  }

  unwatch(match: string, subscriber: Subscriber): void {
    this.fanOut.unwatch(match, subscriber);
  }

  /** The player is present in the match, until `depart`. */
  arrive(match: string, player: string): Promise<void> {
    return this.presence.arrive(player, match);
  }

  depart(match: string, player: string, lastSeenAt: number): void {
    this.presence.depart(player, match, lastSeenAt);
  }

  /**
   * Shows the subscriber every change to the player's matches, in all of which the player is present until `unfollow`.
   * Gives those that are unfinished now. `unfollow` is due even if this fails.
   */
  async follow(player: string, subscriber: Subscriber): Promise<MatchView[]> {
    this.fanOut.follow(player, subscriber);
    await this.presence.arrive(player, ALL_MATCHES);
    const open = await this.store.matches.idsOpenTo(player);
    const reads = open.map(({ id }) => this.ledger.submit({ type: 'read', match: id, player }));
    return (await Promise.all(reads)).map(({ view }) => view);
  }

  unfollow(player: string, subscriber: Subscriber, lastSeenAt: number): void {
    this.presence.depart(player, ALL_MATCHES, lastSeenAt);
    this.fanOut.unfollow(player, subscriber);
  }

  /** For a match that a socket hears of only after it has closed, in the answer to a request that was under way. */
  departLate(match: string, player: string, lastSeenAt: number): void {
    this.presence.startAbsence(match, player, lastSeenAt).catch(() => {});
  }
}
