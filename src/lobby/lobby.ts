import type { Rules } from '../core/rules.ts';
import type { Match } from '../protocol/types.ts';
import { openStore } from '../store/open.ts';
import type { Player, StoredMatch } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { allRules, Catalog } from './catalog.ts';
import { House } from './house.ts';
import { isId } from './ids.ts';
import { Ledger } from './ledger.ts';
import { Matchmaking } from './matchmaking.ts';
import { Play } from './play.ts';
import { Players } from './players.ts';
import { Sweeper } from './sweeper.ts';
import { viewMatch, viewMatchJson } from './view.ts';
import { Watchers } from './watchers.ts';

export { StoreError } from '../store/driver.ts';
export type { Player, StoredMatch };

export interface LobbyOptions {
  db: string;
  rules: readonly Rules[];
  mostUnfinished: number;
  now(): number;
}

const SWEEP_MS = 250;
const CATCH_UP_MS = 3000;

/** Wires the services together, and runs their background work. */
export class Lobby {
  readonly watchers = new Watchers();
  readonly players: Players;
  readonly house: House;
  readonly play: Play;
  readonly matchmaking: Matchmaking;
  readonly sweeper: Sweeper;
  #ping: Promise<void> | undefined;
  readonly #ledger: Ledger;
  readonly #stops: (() => Promise<void>)[] = [];

  static async open(options: LobbyOptions): Promise<Lobby> {
    const offered = allRules(options.rules);
    const store = await openStore(options.db);
    const catalog = new Catalog(store, offered);
    await catalog.publish().catch(async (error) => {
      await store.close();
      throw error;
    });
    return new Lobby(store, catalog, options);
  }

  private constructor(
    private readonly store: Store,
    readonly catalog: Catalog,
    private readonly options: LobbyOptions,
  ) {
    this.#ledger = new Ledger(store, catalog, (match) => this.watchers.publish(match));
    this.players = new Players(store);
    this.house = new House(store, catalog.offered);
    const parts = { store, catalog, ledger: this.#ledger, house: this.house, now: options.now };
    this.play = new Play(parts);
    this.matchmaking = new Matchmaking(parts, this.play, options.mostUnfinished);
    this.sweeper = new Sweeper(parts, this.matchmaking);
  }

  view(match: StoredMatch, viewer: Player | undefined): Match {
    return viewMatch(match, viewer, this.options.now());
  }

  viewJson(match: StoredMatch, viewer: Player | undefined): string {
    return viewMatchJson(match, viewer, this.options.now());
  }

  /** Health checks have no rate limit, so those that overlap share one query. */
  ping(): Promise<void> {
    this.#ping ??= this.store.ping().finally(() => {
      this.#ping = undefined;
    });
    return this.#ping;
  }

  /** Starts enforcing deadlines and following other nodes. */
  start(onError: (error: unknown) => void): void {
    const changed = (id: string, revision: number) => {
      if ((this.#ledger.peek(id)?.revision ?? 0) >= revision) return;
      if (this.watchers.has(id)) this.#ledger.read(id).catch(onError);
      else this.#ledger.forget(id);
    };
    // Hints can be lost, so watched matches are also compared with the database now and then.
    const catchUp = async () => {
      const stored = await this.store.revisions(this.watchers.ids().filter(isId));
      for (const { id, revision } of stored) changed(id, revision);
    };
    this.store.listen({ changed, missed: () => catchUp().catch(onError) });
    this.#stops.push(repeat(SWEEP_MS, () => this.sweeper.sweep().catch(onError)));
    this.#stops.push(repeat(CATCH_UP_MS, () => catchUp().catch(onError)));
  }

  async stop(): Promise<void> {
    await Promise.all(this.#stops.map((stop) => stop()));
  }

  async close(): Promise<void> {
    await this.#ledger.idle();
    await this.store.close();
  }
}

/** Runs a task regularly, never twice at once. Returns a function that stops it. */
function repeat(interval: number, task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  const timer = setInterval(() => {
    running ??= task().finally(() => {
      running = undefined;
    });
  }, interval);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
