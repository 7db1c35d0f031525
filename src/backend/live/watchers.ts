import type { Store } from '../../store/store.ts';
import type { Committed, Ledger } from '../ledger/ledger.ts';
import { audienceOf, type MatchRecord, playersOf } from '../match/record.ts';
import type { MatchView } from '../match/view.ts';

/** Hears every committed state that the node learns of, so it may hear a version twice. */
export interface Watcher {
  show(view: MatchView): void;
  /** The database has lost a state that was shown. */
  rewound?(): void;
  /** For a socket: the player who is present for as long as it watches. */
  readonly present?: string;
}

interface Watched {
  watchers: Set<Watcher>;
  last?: Committed;
}

interface Followed {
  watchers: Watcher[];
  /** The unfinished matches that the player sits in or is awaited in. */
  matches: Set<string>;
}

/** Who hears of which match, whichever node changes it; and from that, who is present. */
export class Watchers {
  readonly #byMatch = new Map<string, Watched>();
  readonly #byPlayer = new Map<string, Followed>();

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  /** Add a watcher before reading the match, or a change that falls between the two is missed. */
  add(id: string, watcher: Watcher): void {
    this.#watched(id).watchers.add(watcher);
  }

  /** `hasLeft` is false when it is the server that has hung up. */
  remove(id: string, watcher: Watcher, hasLeft = false): void {
    this.#byMatch.get(id)?.watchers.delete(watcher);
    this.#release(id, hasLeft ? watcher.present : undefined);
  }

  /** Shows the watcher every change to the player's matches from now on. Gives those that are open now. */
  async follow(player: string, watcher: Watcher): Promise<MatchView[]> {
    const followed = this.#byPlayer.get(player) ?? { watchers: [], matches: new Set() };
    followed.watchers = [...followed.watchers, watcher];
    this.#byPlayer.set(player, followed);
    const read = async (match: string) => (await this.ledger.submit({ type: 'read', match, player })).view;
    return Promise.all((await this.#openMatches(player)).map(read));
  }

  unfollow(player: string, watcher: Watcher, hasLeft: boolean): void {
    const followed = this.#byPlayer.get(player);
    if (!followed) return;
    followed.watchers = followed.watchers.filter((other) => other !== watcher);
    if (followed.watchers.length > 0) return;
    this.#byPlayer.delete(player);
    for (const id of followed.matches) this.#release(id, hasLeft ? player : undefined);
  }

  /** Starts an absence, unless the player has another socket here that follows the match. */
  leave(id: string, player: string): void {
    if (!this.#isPresent(id, player)) this.#quietly({ type: 'leave', match: id, player });
  }

  /** `isChange` is false for a mere read, which is no news to a player if the match is over. */
  announce(committed: Committed, isChange: boolean): void {
    const { match, view } = committed;
    const isOver = match.status === 'finished';
    const followers = audienceOf(match)
      .map((player) => this.#byPlayer.get(player))
      .filter((followed) => followed !== undefined);
    if (followers.length === 0 && !this.#byMatch.has(match.id)) return;
    const watched = this.#watched(match.id);
    const before = watched.last?.view;
    watched.last = committed;
    if (before && !view.follows(before)) this.#rewind(match.id, committed);

    for (const watcher of watched.watchers) watcher.show(view);
    const isNews = before ? before.version !== view.version : isChange || !isOver;
    for (const { watchers, matches } of followers) {
      if (isNews || !(isOver || matches.has(match.id))) for (const watcher of watchers) watcher.show(view);
      if (isOver) matches.delete(match.id);
      else matches.add(match.id);
    }
    if (isOver) this.#release(match.id, undefined);
    else this.#vouch(match);
  }

  /** Ends the absence of anyone who has a socket here: the one that closed was on another node, or an earlier one. */
  #vouch(match: MatchRecord): void {
    for (let at = 0; at < 2; at++) {
      const player = match.absences[at] && playersOf(match)[at];
      if (player && this.#isPresent(match.id, player)) this.#quietly({ type: 'read', match: match.id, player });
    }
  }

  /** Another node has written the match. If anyone here cares, a read tells them. */
  async hear(id: string, stamp: number | undefined, audience: readonly string[]): Promise<void> {
    this.ledger.correct(id, stamp);
    const watched = this.#byMatch.get(id);
    if (watched ? watched.last?.stamp === stamp : !audience.some((player) => this.#byPlayer.has(player))) return;
    const committed = await this.ledger.submit({ type: 'read', match: id });
    // The ledger announces it on the next tick, but as a mere read.
    await new Promise(process.nextTick);
    if (committed.match.status === 'finished' && !this.#byMatch.has(id)) this.announce(committed, true);
  }

  /** Hints can be lost, so what is watched is also compared with the database now and then. */
  async catchUp(): Promise<void> {
    const matches = [...this.#byMatch].map(async ([id, { last }]) => {
      if (!last) return;
      const [row] = await this.store.find.stamp(id);
      if (row && row.stamp !== last.stamp) await this.hear(id, row.stamp, []);
      // Retention may have dropped a finished match, but only a failover loses another.
      if (!row && last.match.status !== 'finished') this.#rewind(id, last);
    });
    const players = [...this.#byPlayer].map(async ([player, { matches }]) => {
      const missed = (await this.#openMatches(player)).filter((id) => !matches.has(id));
      await Promise.all(missed.map((id) => this.hear(id, undefined, [player])));
    });
    await Promise.all([...matches, ...players]);
  }

  async #openMatches(player: string): Promise<string[]> {
    return (await this.store.find.openMatches(player)).map(({ id }) => id);
  }

  #watched(id: string): Watched {
    if (!this.#byMatch.has(id)) this.#byMatch.set(id, { watchers: new Set(), last: undefined });
    return this.#byMatch.get(id) as Watched;
  }

  #isPresent(id: string, player: string): boolean {
    const watchers = this.#byMatch.get(id)?.watchers ?? [];
    return this.#byPlayer.has(player) || [...watchers].some(({ present }) => present === player);
  }

  /** Notes that a player may have left the match, and forgets it if nobody is left to hear of it. */
  #release(id: string, player: string | undefined): void {
    const { watchers, last } = this.#byMatch.get(id) ?? {};
    const isOpen = last !== undefined && last.match.status !== 'finished';
    if (player && isOpen) this.leave(id, player);
    const isFollowed = isOpen && audienceOf(last.match).some((player) => this.#byPlayer.has(player));
    if (watchers?.size === 0 && !isFollowed) this.#byMatch.delete(id);
  }

  #rewind(id: string, { match }: Committed): void {
    const followers = audienceOf(match).flatMap((player) => this.#byPlayer.get(player)?.watchers ?? []);
    for (const watcher of [...(this.#byMatch.get(id)?.watchers ?? []), ...followers]) watcher.rewound?.();
  }

  /** If the database is away, presence errs on the side of someone being there, or is mended by the next change. */
  #quietly(command: { type: 'read' | 'leave'; match: string; player: string }): void {
    this.ledger.submit(command).catch(() => {});
  }
}
