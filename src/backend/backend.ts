import type { Rules } from '../core/rules.ts';
import type * as wire from '../protocol/types.ts';
import type { Log } from '../store/driver.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { allRules, Catalog } from './house/catalog.ts';
import { House } from './house/house.ts';
import { newPlayerId, randomText, sha256 } from './ids.ts';
import { Ledger } from './ledger/ledger.ts';
import { Watchers } from './live/watchers.ts';
import { gestureOf } from './match/decide.ts';
import { viewRules } from './match/view.ts';
import { Matches } from './matches.ts';
import { type Page, pageOf } from './paging.ts';
import { type Player, Players } from './players/players.ts';
import { leaderboard, profile } from './results/standings.ts';
import { repeat } from './upkeep/repeat.ts';
import { Sweeper } from './upkeep/sweeper.ts';

export { StoreError } from '../store/driver.ts';
export { FairQueue } from './fair-queue.ts';
export type { Watcher } from './live/watchers.ts';
export type { MatchView } from './match/view.ts';
export type { Player };

export interface BackendOptions {
  rules: readonly Rules[];
  mostUnfinished: number;
  now(): number;
}

const SWEEP_MS = 250;
const CATCH_UP_MS = 3000;

/** The one door. Requests go in and views come out; no stored record passes through it. */
export class Backend {
  readonly matches: Matches;
  readonly watchers: Pick<Watchers, 'add' | 'remove'>;
  readonly now: () => number;
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #players: Players;
  readonly #house: House;
  readonly #ledger: Ledger;
  readonly #watchers: Watchers;
  readonly #sweeper: Sweeper;
  readonly #stops: (() => Promise<void>)[] = [];
  #ping: Promise<void> | undefined;

  /** `db` is a database's location, or a store that is already open. */
  static async open(db: string | Store, options: BackendOptions, log: Log): Promise<Backend> {
    const offered = allRules(options.rules);
    const store = typeof db === 'string' ? await openStore(db, log) : db;
    const catalog = new Catalog(store, offered);
    await catalog.publish().catch(async (error) => {
      await store.close();
      throw error;
    });
    return new Backend(store, catalog, options);
  }

  private constructor(store: Store, catalog: Catalog, { mostUnfinished, now }: BackendOptions) {
    [this.#store, this.#catalog, this.now] = [store, catalog, now];
    this.#players = new Players(store);
    this.#house = new House(store, catalog.offered);
    const sources = { store, catalog, players: this.#players, mostUnfinished, now };
    this.#ledger = new Ledger(sources, (committed) => {
      if (committed.match.status === 'finished') this.#house.forget(committed.match.id);
      this.#watchers.announce(committed);
    });
    this.watchers = this.#watchers = new Watchers(store, this.#ledger);
    this.#sweeper = new Sweeper(store, this.#ledger, now);
    this.matches = new Matches(sources, this.#ledger, this.#house);
  }

  async signUp(name: string): Promise<wire.NewPlayer> {
    const [id, token] = [newPlayerId(), randomText(24, 'hex')];
    await this.#ledger.submit({ type: 'sign-up', player: id, name, tokenHash: sha256(token) });
    this.#players.remember(token, { id, name });
    return { id, name, token };
  }

  /** The token's player, if that is known without asking the database. */
  recall(token: string): Player | undefined {
    return this.#players.recall(token);
  }

  identify(token: string): Promise<Player | undefined> {
    return this.#players.identify(token);
  }

  profile(player: Player): Promise<wire.Profile> {
    return profile(this.#store, player);
  }

  leaderboard(rules: string, page: Page): Promise<wire.List<wire.Leader>> {
    return leaderboard(this.#store, this.#named(rules).name, page);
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

  /** Health checks have no rate limit, so those that overlap share one query. */
  ping(): Promise<void> {
    this.#ping ??= this.#store.ping().finally(() => {
      this.#ping = undefined;
    });
    return this.#ping;
  }

  /** Starts enforcing deadlines and following other nodes. */
  start(onError: (error: unknown) => void): void {
    this.#stops.push(repeat(SWEEP_MS, () => this.#sweeper.sweep().catch(onError)));
    const { peers } = this.#store;
    if (!peers) return;
    const catchUp = () => this.#watchers.catchUp().catch(onError);
    peers.listen({ changed: (id, stamp) => this.#watchers.hear(id, stamp).catch(onError), missed: catchUp });
    this.#stops.push(repeat(CATCH_UP_MS, catchUp));
  }

  /** Twice, because a sweep ends only what was due at the one before. */
  async sweep(): Promise<void> {
    await this.#sweeper.sweep();
    await this.#sweeper.sweep();
  }

  async stop(): Promise<void> {
    await Promise.all(this.#stops.map((stop) => stop()));
  }

  async close(): Promise<void> {
    await this.#ledger.close();
    await this.#store.close();
  }

  #named(name: string): Rules {
    return this.#catalog.named(name, 'not-found').rules;
  }
}
