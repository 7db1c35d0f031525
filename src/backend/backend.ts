import type { Rules } from '../core/rules.ts';
import type * as wire from '../protocol/types.ts';
import type { Log } from '../store/driver.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { Clock } from './clocks/clock.ts';
import { Clocks } from './clocks/clocks.ts';
import { allRules, Catalog } from './house/catalog.ts';
import { House } from './house/house.ts';
import { randomText } from './ids.ts';
import { Ledger, type LedgerEvents } from './ledger/ledger.ts';
import { FanOut } from './live/fan-out.ts';
import { Live } from './live/live.ts';
import { LostSockets } from './live/lost-sockets.ts';
import { OtherNodes } from './live/other-nodes.ts';
import { Presence } from './live/presence.ts';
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
import { Upkeep } from './upkeep/upkeep.ts';

export { StoreError } from '../store/driver.ts';
export { FairQueue } from './fair-queue.ts';
export { Lanes } from './lanes.ts';
export type { Watcher } from './live/fan-out.ts';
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
  readonly live: Live;
  readonly upkeep: Upkeep;
  readonly now: () => number;
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #house: House;
  readonly #ledger: Ledger;
  readonly #clocks: Clocks;
  readonly #presence: Presence;
  readonly #lostSockets: LostSockets;
  readonly #feed: Feed;

  /** `db` is a database's location, or a store that is already open. */
  static async open(db: string | Store, options: BackendOptions, log: Log): Promise<Backend> {
    const offered = allRules(options.rules);
    const store = typeof db === 'string' ? await openStore(db, log) : db;
    try {
      const backend = new Backend(store, new Catalog(store, offered), options);
      await backend.#catalog.publish();
      await backend.#clocks.heartbeat.join();
      await backend.#feed.open(backend.now());
      await backend.players.catchUp();
      // The rest follow once it serves, so that a restart with many sockets is not held up.
      await backend.#lostSockets.closeSome(
        backend.#clocks.heartbeat.own,
        backend.#clocks.unreachableNodes(backend.now()),
      );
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
      directory: new Directory(store, clock),
      mostUnfinished: options.mostUnfinished,
      now,
    };
    const house = new House(store, catalog.offered);
    const ledger = new Ledger(sources);
    const clocks = new Clocks(store, ledger, clock, options.address);
    const fanOut = new FanOut();
    // A SQLite node's report has the same id in every run, but its sockets must be told from the last run's.
    const presence = new Presence(
      store,
      ledger,
      fanOut,
      store.peers ? clocks.heartbeat.own.id : randomText(12, 'base64url'),
    );
    const lostSockets = new LostSockets(store, presence);
    const otherNodes = new OtherNodes(store, ledger, fanOut);
    const feed = new Feed(store);
    const players = new Players(sources, ledger);
    ledger.on('announcement', (announcement) => {
      const { match, stamp, cause } = announcement;
      if (match.status === 'finished') house.forget(match.id);
      if (cause === 'own-commit' && clocks.heartbeat.hasCompany) {
        store.peers?.announce({ id: match.id, stamp, audience: audienceOf(match) });
      }
      fanOut.announce(announcement);
    });

    this.#store = store;
    this.#catalog = catalog;
    this.#house = house;
    this.#ledger = ledger;
    this.#clocks = clocks;
    this.#presence = presence;
    this.#lostSockets = lostSockets;
    this.#feed = feed;
    this.now = now;
    this.players = players;
    this.live = new Live(store, ledger, fanOut, presence);
    this.matches = new Matches(sources, ledger, house, new Moves(sources, ledger, house), clocks.intake);
    this.studio = new Studio(sources, ledger, feed);
    const { keepDays } = options;
    this.upkeep = new Upkeep({ ...sources, clocks, otherNodes, presence, lostSockets, players, feed, keepDays });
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
    return this.#clocks.holds.add(match, receivedAt).release;
  }

  /** Fails unless moves can be stored. */
  checkHealth(): Promise<void> {
    return this.#clocks.checkHealth();
  }

  /** For metrics. */
  observeCommits(observer: (...commit: LedgerEvents['commit']) => void): void {
    this.#ledger.on('commit', observer);
  }

  get databaseFailures(): number {
    return this.#store.failures;
  }

  countUnfinished(): Promise<{ status: string; count: number }[]> {
    return this.#store.list.unfinishedByStatus();
  }

  async close(): Promise<void> {
    await Promise.all([this.#clocks.drain(), this.upkeep.stop(), this.#presence.bringRowsIntoStep().catch(() => {})]);
    await this.#ledger.close();
    // A node that cannot say goodbye is missed after a while instead.
    await this.#clocks.leave(this.#presence.hasRows).catch(() => {});
    await this.#store.close();
  }

  #named(name: string): Rules {
    return this.#catalog.named(name, 'not-found').rules;
  }
}
