import type { Rules } from '../core/rules.ts';
import type * as wire from '../protocol/types.ts';
import type { Log } from '../store/driver.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { allRules, Catalog } from './house/catalog.ts';
import { House } from './house/house.ts';
import { type CommitObserver, Ledger } from './ledger/ledger.ts';
import { Watchers } from './live/watchers.ts';
import { audienceOf } from './match/record.ts';
import { gestureOf } from './match/round.ts';
import { viewRules } from './match/view.ts';
import { Matches } from './matches.ts';
import { Moves } from './moves.ts';
import { type Page, pageOf } from './paging.ts';
import { Directory } from './players/directory.ts';
import { Players } from './players/players.ts';
import { Feed } from './results/feed.ts';
import { leaderboard } from './results/standings.ts';
import { Studio } from './studio.ts';
import { Clock } from './upkeep/clock.ts';
import { Heartbeat } from './upkeep/heartbeat.ts';
import { shared } from './upkeep/repeat.ts';
import { Upkeep } from './upkeep/upkeep.ts';

export { StoreError } from '../store/driver.ts';
export { FairQueue } from './fair-queue.ts';
export { Lanes } from './lanes.ts';
export type { Watcher } from './live/watchers.ts';
export type { MatchView } from './match/view.ts';
export { type Player, unauthorized } from './players/directory.ts';
export { hasSpareTime, spareTime } from './spare-time.ts';

export interface BackendOptions {
  rules: readonly Rules[];
  mostUnfinished: number;
  keepDays?: number;
  /** Where the node listens, if that will be the same after a restart. */
  address?: string;
  now?(): number;
}

/** The one door. Requests go in and views come out; no stored record passes through it. */
export class Backend {
  readonly players: Players;
  readonly matches: Matches;
  readonly studio: Studio;
  readonly watchers: Pick<Watchers, 'add' | 'remove' | 'follow' | 'unfollow' | 'leave'>;
  readonly upkeep: Upkeep;
  readonly now: () => number;
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #house: House;
  readonly #ledger: Ledger;
  readonly #heartbeat: Heartbeat;
  readonly #moves: Moves;
  readonly #feed: Feed;

  /** `db` is a database's location, or a store that is already open. */
  static async open(db: string | Store, options: BackendOptions, log: Log): Promise<Backend> {
    const offered = allRules(options.rules);
    const store = typeof db === 'string' ? await openStore(db, log) : db;
    try {
      const backend = new Backend(store, new Catalog(store, offered), options);
      await backend.#catalog.publish();
      await backend.#heartbeat.join();
      await backend.#feed.open(backend.now());
      return backend;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(store: Store, catalog: Catalog, options: BackendOptions) {
    const clock = new Clock(options.now);
    const { now } = clock;
    const sources = {
      store,
      catalog,
      directory: new Directory(store, now),
      mostUnfinished: options.mostUnfinished,
      now,
    };
    const house = new House(store, catalog.offered);
    const heartbeat = new Heartbeat(store, clock, options.address);
    const ledger: Ledger = new Ledger(sources, (committed, isChange) => {
      const { match, stamp } = committed;
      if (match.status === 'finished') house.forget(match.id);
      if (isChange && heartbeat.hasCompany) store.peers?.announce({ id: match.id, stamp, audience: audienceOf(match) });
      watchers.announce(committed, isChange);
    });
    const watchers = new Watchers(store, ledger);
    const [feed, players] = [new Feed(store), new Players(sources, ledger)];

    [this.#store, this.#catalog, this.#house, this.#ledger] = [store, catalog, house, ledger];
    [this.#heartbeat, this.#feed, this.players, this.watchers, this.now] = [heartbeat, feed, players, watchers, now];
    this.#moves = new Moves(sources, ledger, house, heartbeat);
    this.matches = new Matches(sources, ledger, house, this.#moves);
    this.studio = new Studio(sources, ledger, feed);
    this.upkeep = new Upkeep({ ...sources, ledger, heartbeat, watchers, players, feed, keepDays: options.keepDays });
  }

  leaderboard(rules: string, page: Page & { pool?: string }): Promise<wire.List<wire.Leader>> {
    return leaderboard(this.#store, this.#named(rules).name, page.pool ?? '', page);
  }

  listRules(page: Page): Promise<wire.List<wire.RuleSummary>> {
    return pageOf(page, this.#catalog.summaries);
  }

  rules(name: string): wire.RuleSet {
    return viewRules(this.#named(name));
  }

  judge(name: string, player: string, opponent: string): wire.Verdict {
    const rules = this.#named(name);
    return rules.judge(gestureOf(rules, player), gestureOf(rules, opponent));
  }

  listBots(page: Page): Promise<wire.List<wire.Bot>> {
    return pageOf(page, this.#house.listing);
  }

  /** Keeps a match's deadline from being enforced while a move that came at this time waits to be looked at. */
  hold(match: string, receivedAt: number): () => void {
    return this.#heartbeat.hold(match, receivedAt);
  }

  /** Fails unless the database takes writes. Health checks have no rate limit, so those that overlap share a query. */
  readonly ping = shared(async () => {
    await (this.#heartbeat.failures > 0 ? this.#heartbeat.beat() : this.#store.probe());
  });

  /** For metrics. */
  observeCommits(observer: CommitObserver): void {
    this.#ledger.observer = observer;
  }

  get databaseFailures(): number {
    return this.#store.failures;
  }

  countUnfinished(): Promise<{ status: string; count: number }[]> {
    return this.#store.list.unfinishedByStatus();
  }

  async close(): Promise<void> {
    await Promise.all([this.#moves.close(), this.upkeep.stop()]);
    await this.#ledger.close();
    // A node that cannot say goodbye is missed after a while instead.
    await this.#heartbeat.leave().catch(() => {});
    await this.#store.close();
  }

  #named(name: string): Rules {
    return this.#catalog.named(name, 'not-found').rules;
  }
}
