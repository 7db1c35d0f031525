// The only file of the backend that `server/` may import. Requests go in and views come out; no stored record passes.
import { openStore } from '../store/open.ts';
import type { Log } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { Live } from './api/live.ts';
import { Matches } from './api/matches.ts';
import { Moves } from './api/moves.ts';
import { Players } from './api/players.ts';
import { Pools } from './api/pools.ts';
import { RuleSets } from './api/rule-sets.ts';
import { Studio } from './api/studio.ts';
import type { LedgerEvents } from './ledger/ledger.ts';
import { assembleNode, type Node, type NodeOptions, startNode, stopNode } from './node.ts';
import type { Directory } from './players/directory.ts';
import { rulesToOffer } from './rules/catalog.ts';
import type { Upkeep } from './upkeep/upkeep.ts';

export { StoreError } from '../store/errors.ts';
export type { MoveRequest } from './clocks/intake.ts';
export { isServersFault } from './clocks/recovery.ts';
export type { Subscriber } from './live/fan-out.ts';
export type { Player } from './players/directory.ts';
export { unauthorized } from './refusals.ts';
export type { MatchView } from './views/match-view.ts';

/** Whose a token is, and whether it is still good. */
export type Tokens = Pick<
  Directory,
  'cachedToken' | 'identify' | 'isUpToDate' | 'confirm' | 'objection' | 'readChangesIfBehind'
>;

export class Backend {
  readonly tokens: Tokens;
  readonly players: Players;
  readonly ruleSets: RuleSets;
  readonly pools: Pools;
  readonly matches: Matches;
  readonly moves: Moves;
  readonly live: Live;
  readonly studio: Studio;
  readonly upkeep: Upkeep;
  readonly now: () => number;
  readonly #node: Node;

  /** `db` is a database's location, or a store that is already open. The built-in rule sets are offered too. */
  static async open(db: string | Store, options: NodeOptions, log: Log): Promise<Backend> {
    const rules = rulesToOffer(options.rules);
    const store = typeof db === 'string' ? await openStore(db, log) : db;
    try {
      const node = assembleNode(store, { ...options, rules });
      await startNode(node);
      return new Backend(node);
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(node: Node) {
    const { sources, ledger, house } = node;
    this.#node = node;
    this.tokens = sources.directory;
    this.players = new Players(sources, ledger, node.cleanUp);
    this.ruleSets = new RuleSets(sources.store, sources.catalog, node.publisher);
    this.pools = new Pools(sources, node.publisher, node.seasons);
    this.matches = new Matches(sources, ledger, house);
    this.moves = new Moves(node.clocks.intake, ledger, house, sources.catalog);
    this.live = new Live(sources.store, ledger, node.fanOut, node.presence);
    this.studio = new Studio(sources, ledger, node.feed);
    this.upkeep = node.upkeep;
    this.now = sources.now;
  }

  /** Fails unless moves can be stored. */
  checkHealth(): Promise<void> {
    return this.#node.clocks.checkHealth();
  }

  // These three are for the metrics.
  observeCommits(observer: (...commit: LedgerEvents['commit']) => void): void {
    this.#node.ledger.on('commit', observer);
  }

  get databaseFailures(): number {
    return this.#node.sources.store.failures;
  }

  countUnfinished(): Promise<{ status: string; count: number }[]> {
    return this.#node.sources.store.matches.countUnfinished();
  }

  close(): Promise<void> {
    return stopNode(this.#node);
  }
}
