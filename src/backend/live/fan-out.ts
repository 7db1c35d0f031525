import { EventEmitter } from 'node:events';
import type { Announcement, Committed } from '../ledger/ledger.ts';
import { audienceOf } from '../match/record.ts';
import type { MatchView } from '../views/match-view.ts';

/** A socket or a long poll. It may be shown the same version twice. */
export interface Watcher {
  show(view: MatchView): void;
  /** The database has lost a state that was shown. */
  rewound?(): void;
}

interface WatchedMatch {
  /** Those who watch this match alone. */
  watchers: Set<Watcher>;
  /** The last state that was announced. */
  newest?: Committed;
}

interface FollowedPlayer {
  /** Those who watch all of this player's matches. */
  watchers: Watcher[];
  /** The unfinished matches that they have been shown, in which the player sits or is awaited. */
  matches: Set<string>;
}

/** Passes each committed state of a match to the watchers on this node, whichever node has written it. */
export class FanOut extends EventEmitter<{ shown: [Committed] }> {
  /** A match is here while someone watches it, or while it is unfinished and one of its players is followed. */
  readonly #matches = new Map<string, WatchedMatch>();
  readonly #players = new Map<string, FollowedPlayer>();

  /** Add a watcher before reading the match, or a change that falls between the two is missed. */
  watch(id: string, watcher: Watcher): void {
    this.#track(id).watchers.add(watcher);
  }

  unwatch(id: string, watcher: Watcher): void {
    this.#matches.get(id)?.watchers.delete(watcher);
    this.#forgetIfUnwatched(id);
  }

  /** Shows the watcher every change to any of the player's matches from now on. */
  follow(player: string, watcher: Watcher): void {
    const followed = this.#players.get(player) ?? { watchers: [], matches: new Set() };
    followed.watchers = [...followed.watchers, watcher];
    this.#players.set(player, followed);
  }

  unfollow(player: string, watcher: Watcher): void {
    const followed = this.#players.get(player);
    if (!followed) return;
    followed.watchers = followed.watchers.filter((other) => other !== watcher);
    if (followed.watchers.length > 0) return;
    this.#players.delete(player);
    for (const id of followed.matches) this.#forgetIfUnwatched(id);
  }

  announce(announcement: Announcement): void {
    const { match, view, cause } = announcement;
    const followers = this.#followersOf(announcement);
    if (followers.length === 0 && !this.#matches.has(match.id)) return;

    const watched = this.#track(match.id);
    const before = watched.newest?.view;
    watched.newest = announcement;
    if (before && !view.canFollow(before)) this.rewind(announcement);
    for (const watcher of watched.watchers) watcher.show(view);

    const isOver = match.status === 'finished';
    // Somebody's mere read of a finished match is no news to its players.
    const isNews = before ? before.version !== view.version : cause !== 'read' || !isOver;
    for (const { watchers, matches } of followers) {
      const isNewToThem = !isOver && !matches.has(match.id);
      if (isNews || isNewToThem) for (const watcher of watchers) watcher.show(view);
      if (isOver) matches.delete(match.id);
      else matches.add(match.id);
    }
    if (isOver) this.#forgetIfUnwatched(match.id);
    this.emit('shown', announcement);
  }

  /** Tells everyone who has been shown the match that a failover has lost a state of it. */
  rewind(committed: Committed): void {
    const ofMatch = this.#matches.get(committed.match.id)?.watchers ?? [];
    const ofPlayers = this.#followersOf(committed).flatMap(({ watchers }) => watchers);
    for (const watcher of [...ofMatch, ...ofPlayers]) watcher.rewound?.();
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
      watched = { watchers: new Set(), newest: undefined };
      this.#matches.set(id, watched);
    }
    return watched;
  }

  #forgetIfUnwatched(id: string): void {
    const watched = this.#matches.get(id);
    if (!watched || watched.watchers.size > 0) return;
    const { newest } = watched;
    const isFollowed = newest && newest.match.status !== 'finished' && this.#followersOf(newest).length > 0;
    if (!isFollowed) this.#matches.delete(id);
  }
}
