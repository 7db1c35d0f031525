import { EventEmitter } from 'node:events';
import type { Announcement, Committed } from '../ledger/ledger.ts';
import { whoLeft } from '../match/group.ts';
import { audienceOf } from '../match/record.ts';
import type { MatchView } from '../views/match-view.ts';

/** A socket or a long poll. It may be shown the same version twice. */
export interface Subscriber {
  show(view: MatchView): void;
  /** The database has lost a state that was shown. */
  rewound?(): void;
}

interface WatchedMatch {
  /** Those who watch this match alone. */
  subscribers: Set<Subscriber>;
  /** The last state that was announced. */
  newest?: Committed;
}

interface FollowedPlayer {
  /** Those who watch all of this player's matches. */
  subscribers: Subscriber[];
  /** The unfinished matches that they have been shown, in which the player sits or is awaited. */
  matches: Set<string>;
}

/** Passes each committed state of a match to the subscribers on this node, whichever node has written it. */
export class FanOut extends EventEmitter<{ shown: [Committed] }> {
  /** A match is here while someone watches it, or while it is unfinished and one of its players is followed. */
  readonly #matches = new Map<string, WatchedMatch>();
  readonly #players = new Map<string, FollowedPlayer>();

  /** Add a subscriber before reading the match, or a change that falls between the two is missed. */
  watch(id: string, subscriber: Subscriber): void {
    this.#track(id).subscribers.add(subscriber);
  }

  /** How many sockets and long polls on this node watch this match alone. */
  countWatchers(id: string): number {
    return this.#matches.get(id)?.subscribers.size ?? 0;
  }

  unwatch(id: string, subscriber: Subscriber): void {
    this.#matches.get(id)?.subscribers.delete(subscriber);
    this.#forgetIfUnwatched(id);
  }

  /** Shows the subscriber every change to any of the player's matches from now on. */
  follow(player: string, subscriber: Subscriber): void {
    const followed = this.#players.get(player) ?? { subscribers: [], matches: new Set() };
    followed.subscribers = [...followed.subscribers, subscriber];
    this.#players.set(player, followed);
  }

  unfollow(player: string, subscriber: Subscriber): void {
    const followed = this.#players.get(player);
    if (!followed) return;
    followed.subscribers = followed.subscribers.filter((other) => other !== subscriber);
    if (followed.subscribers.length > 0) return;
    this.#players.delete(player);
    for (const id of followed.matches) this.#forgetIfUnwatched(id);
  }

  announce(announcement: Announcement): void {
    const { match, view, cause } = announcement;
    const followers = this.#followersOf(announcement);
    const watched = followers.length > 0 ? this.#track(match.id) : this.#matches.get(match.id);
    if (!watched) return;

    const { match: matchBefore, view: before } = watched.newest ?? {};
    watched.newest = announcement;
    if (before && !view.canFollow(before)) this.rewind(announcement);
    for (const subscriber of watched.subscribers) subscriber.show(view);

    const isOver = match.status === 'finished';
    // Somebody's mere read of a finished match is no news to its players.
    const isNews = before ? before.version !== view.version : cause !== 'read' || !isOver;
    for (const { subscribers, matches } of followers) {
      const isNewToThem = !isOver && !matches.has(match.id);
      if (isNews || isNewToThem) for (const subscriber of subscribers) subscriber.show(view);
      if (isOver) matches.delete(match.id);
      else if (isNewToThem) matches.add(match.id);
    }
    const leavers = whoLeft(matchBefore, match);
    for (const player of leavers) this.#showLastView(player, view);
    if (isOver || leavers.length > 0) this.#forgetIfUnwatched(match.id);
    this.emit('shown', announcement);
  }

  /** Tells everyone who has been shown the match that a failover has lost a state of it. */
  rewind(committed: Committed): void {
    const ofMatch = this.#matches.get(committed.match.id)?.subscribers ?? [];
    const ofPlayers = this.#followersOf(committed).flatMap(({ subscribers }) => subscribers);
    for (const subscriber of [...ofMatch, ...ofPlayers]) subscriber.rewound?.();
  }

  /** Whether anyone here would be shown something new by the state that has this stamp. */
  isNewsHere(id: string, stamp: number, audience: readonly string[]): boolean {
    const watched = this.#matches.get(id);
    return watched ? watched.newest?.stamp !== stamp : audience.some((player) => this.#players.has(player));
  }

  /** The last state that has been shown of each match that is watched. */
  newestStates(): Committed[] {
    return [...this.#matches.values()].flatMap(({ newest }) => newest ?? []);
  }

  followedPlayers(): string[] {
    return [...this.#players.keys()];
  }

  /** The unfinished matches that the player's followers have been shown. */
  matchesShownTo(player: string): ReadonlySet<string> {
    return this.#players.get(player)?.matches ?? new Set();
  }

  /** For someone who has left the match. They get this one view, and no more. */
  #showLastView(player: string, view: MatchView): void {
    const followed = this.#players.get(player);
    followed?.matches.delete(view.id);
    for (const subscriber of followed?.subscribers ?? []) subscriber.show(view);
  }

  #followersOf({ match }: Committed): FollowedPlayer[] {
    const followers: FollowedPlayer[] = [];
    for (const player of audienceOf(match)) {
      const followed = this.#players.get(player);
      if (followed) followers.push(followed);
    }
    return followers;
  }

  #track(id: string): WatchedMatch {
    let watched = this.#matches.get(id);
    if (!watched) {
      watched = { subscribers: new Set(), newest: undefined };
      this.#matches.set(id, watched);
    }
    return watched;
  }

  #forgetIfUnwatched(id: string): void {
    const watched = this.#matches.get(id);
    if (!watched || watched.subscribers.size > 0) return;
    const { newest } = watched;
    const isFollowed = newest && newest.match.status !== 'finished' && this.#followersOf(newest).length > 0;
    if (!isFollowed) this.#matches.delete(id);
  }
}
