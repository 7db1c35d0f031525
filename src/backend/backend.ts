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
import type { Uptime } from './match/deadline.ts';
import { audienceOf } from './match/record.ts';
import { gestureOf } from './match/round.ts';
import { viewRules } from './match/view.ts';
import { Matches } from './matches.ts';
import { Moves } from './moves.ts';
import { type Page, pageOf } from './paging.ts';
import { type Player, Players } from './players/players.ts';
import { leaderboard, profile } from './results/standings.ts';
import { Clock } from './upkeep/clock.ts';
import { Heartbeat } from './upkeep/heartbeat.ts';
import { repeat, shared } from './upkeep/repeat.ts';
import { sweep } from './upkeep/sweeper.ts';

export { StoreError } from '../store/driver.ts';
export { FairQueue } from './fair-queue.ts';
export { Lanes } from './lanes.ts';
export type { Watcher } from './live/watchers.ts';
export type { MatchView } from './match/view.ts';
export { hasSpareTime, spareTime } from './spare-time.ts';
export type { Player };

export interface BackendOptions {
  rules: readonly Rules[];
  mostUnfinished: number;
  /** Where the node listens, if that will be the same after a restart. */
  address?: string;
  now?(): number;
}

const BEAT_MS = 250;
/** One query that hangs must not make the node look dead, so the next beat starts a second later regardless. */
const BEATS_A_HANG = 4;
const CATCH_UP_MS = 3000;

/** The one door. Requests go in and views come out; no stored record passes through it. */
export class Backend {
  readonly matches: Matches;
  readonly watchers: Pick<Watchers, 'add' | 'remove' | 'follow' | 'unfollow'>;
  readonly now: () => number;
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #players: Players;
  readonly #house: House;
  readonly #ledger: Ledger;
  readonly #watchers: Watchers;
  readonly #heartbeat: Heartbeat;
  readonly #moves: Moves;
  readonly #stops: (() => Promise<void>)[] = [];
  #enforcing = false;
  #sweeping: Promise<void> | undefined;

  /** `db` is a database's location, or a store that is already open. */
  static async open(db: string | Store, options: BackendOptions, log: Log): Promise<Backend> {
    const offered = allRules(options.rules);
    const store = typeof db === 'string' ? await openStore(db, log) : db;
    try {
      const backend = new Backend(store, new Catalog(store, offered), options);
      await backend.#catalog.publish();
      await backend.#heartbeat.join();
      return backend;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(store: Store, catalog: Catalog, { mostUnfinished, address, now: given }: BackendOptions) {
    const clock = new Clock(given);
    const { now } = clock;
    [this.#store, this.#catalog, this.now] = [store, catalog, now];
    this.#players = new Players(store);
    this.#house = new House(store, catalog.offered);
    const sources = { store, catalog, players: this.#players, mostUnfinished, now };
    this.#ledger = new Ledger(sources, (committed, isChange) => {
      const { match, stamp } = committed;
      if (match.status === 'finished') this.#house.forget(match.id);
      if (isChange && this.#heartbeat.hasCompany)
        store.peers?.announce({ id: match.id, stamp, audience: audienceOf(match) });
      this.#watchers.announce(committed, isChange);
    });
    this.watchers = this.#watchers = new Watchers(store, this.#ledger);
    this.#heartbeat = new Heartbeat(store, clock, address);
    this.#moves = new Moves(sources, this.#ledger, this.#house, this.#heartbeat);
    this.matches = new Matches(sources, this.#ledger, this.#house, this.#moves);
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

  /** Keeps a match's deadline from being enforced while a move that came at this time waits to be looked at. */
  hold(match: string, receivedAt: number): () => void {
    return this.#heartbeat.hold(match, receivedAt);
  }

  /** Fails unless the database takes writes. Health checks have no rate limit, so those that overlap share a query. */
  readonly ping = shared(async () => {
    await (this.#heartbeat.failures > 0 ? this.#heartbeat.beat() : this.#store.probe());
  });

  /** Starts the heartbeat, enforcing deadlines, and following other nodes. */
  start(onError: (error: unknown) => void): void {
    this.#enforcing = true;
    const sweepOnce = shared((uptime: Uptime) => sweep(this.#store, this.#ledger, uptime).catch(onError));
    const beat = async () => {
      const uptime = await this.#heartbeat.beat();
      if (this.#enforcing) this.#sweeping = sweepOnce(uptime);
    };
    this.#stops.push(repeat(BEAT_MS, () => beat().catch(onError), BEATS_A_HANG));
    const { peers } = this.#store;
    if (!peers) return;
    const catchUp = () => this.#watchers.catchUp().catch(onError);
    peers.listen({
      changed: (hint) => this.#watchers.hear(hint.id, hint.stamp, hint.audience).catch(onError),
      missed: catchUp,
    });
    // The others send hints only once their next heartbeat has told them of this node.
    const early = setTimeout(catchUp, 2 * BEAT_MS);
    this.#stops.push(async () => clearTimeout(early));
    this.#stops.push(repeat(CATCH_UP_MS, async () => this.#heartbeat.hasCompany && catchUp()));
  }

  /** Enforces deadlines now. That takes two beats, since each vouches only for the time up to the one before. */
  async sweep(): Promise<void> {
    await this.#heartbeat.beat();
    await sweep(this.#store, this.#ledger, await this.#heartbeat.beat());
    await this.#sweeping;
  }

  /** For when the node stops listening: nobody may lose on time while their moves are being turned away. */
  stopEnforcing(): void {
    this.#enforcing = false;
  }

  async close(): Promise<void> {
    this.stopEnforcing();
    this.#moves.close();
    await Promise.all([...this.#stops.map((stop) => stop()), this.#sweeping]);
    await this.#ledger.close();
    // A node that cannot say goodbye is missed after a while instead.
    await this.#heartbeat.leave().catch(() => {});
    await this.#store.close();
  }

  #named(name: string): Rules {
    return this.#catalog.named(name, 'not-found').rules;
  }
}
