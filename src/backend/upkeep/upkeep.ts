import type { Clocks } from '../clocks/clocks.ts';
import { BEAT_MS } from '../clocks/heartbeat.ts';
import type { Report } from '../clocks/reports.ts';
import type { Sources } from '../ledger/draft.ts';
import type { LostSockets } from '../live/lost-sockets.ts';
import type { OtherNodes } from '../live/other-nodes.ts';
import type { Presence } from '../live/presence.ts';
import type { Players } from '../players/players.ts';
import type { Feed } from '../results/feed.ts';
import { DAY_MS } from '../results/ratings.ts';
import { repeat, shared } from './repeat.ts';
import { dropOldMatches } from './retention.ts';

interface Tended extends Pick<Sources, 'store' | 'catalog' | 'directory' | 'now'> {
  clocks: Clocks;
  otherNodes: OtherNodes;
  presence: Presence;
  lostSockets: LostSockets;
  players: Players;
  feed: Feed;
  keepDays: number | undefined;
}

/** One query that hangs must not make the node look dead, so the next beat starts a second later regardless. */
const BEATS_A_HANG = 4;
const PLAYERS_MS = 500;
const TIDY_MS = 1000;
const CATCH_UP_MS = 3000;

/** Everything that a node does without being asked. */
export class Upkeep {
  readonly #stops: (() => Promise<void>)[] = [];
  #isServing = true;
  #sweeping: Promise<void> | undefined;

  constructor(private readonly node: Tended) {}

  start(onError: (error: unknown) => void): void {
    const { store, catalog, clocks, otherNodes, presence, directory } = this.node;
    const { heartbeat } = clocks;
    const every = (interval: number, task: () => Promise<unknown>, patience?: number) =>
      this.#stops.push(repeat(interval, () => task().catch(onError), patience));
    const sweepOnce = shared(() => clocks.sweep().catch(onError));
    const beat = async () => {
      await heartbeat.beat();
      this.#sweeping = sweepOnce();
    };
    every(BEAT_MS, beat, BEATS_A_HANG);
    every(BEAT_MS, () => this.#closeLostSockets(clocks.unreachableNodes()));
    every(TIDY_MS, () => presence.bringRowsIntoStep());
    every(TIDY_MS, () => this.node.players.upkeep());
    every(TIDY_MS, () => this.#dropOld());
    if (!store.peers) return;

    const catchUp = () => otherNodes.catchUp().catch(onError);
    const afterFailover = () => {
      directory.forgetAll();
      catalog.publish().catch(onError);
      catchUp();
    };
    heartbeat.on('commits-lost', afterFailover);
    heartbeat.on('commits-lost', () => presence.storeRowsAgain());
    heartbeat.on('was-silent', () => presence.storeRowsAgain());
    // A failover always breaks the connection on which hints come.
    store.peers.listen({ changed: (hint) => otherNodes.hear(hint).catch(onError), missed: afterFailover });
    // The others send hints only once their next heartbeat has told them of this node.
    const early = setTimeout(catchUp, 2 * BEAT_MS);
    this.#stops.push(async () => clearTimeout(early));
    // A node that is alone can miss only a commit of its own that was reported as failed.
    let failures = 0;
    every(CATCH_UP_MS, async () => {
      const seen = store.failures;
      if (heartbeat.hasCompany || seen !== failures) await otherNodes.catchUp();
      failures = seen;
    });
    every(PLAYERS_MS, () => directory.catchUp());
  }

  /** Does at once what is due, for a test that has moved the clock. */
  async runNow(): Promise<void> {
    const { store, clocks, directory, players, now } = this.node;
    await clocks.catchUpWithClock();
    await this.#closeLostSockets(clocks.unreachableNodes(now()));
    await clocks.sweep(now());
    await Promise.all([this.#sweeping, players.upkeep(), this.#dropOld(), store.peers && directory.catchUp()]);
  }

  /** For when the node stops listening. */
  stopServing(): void {
    this.#isServing = false;
    this.node.clocks.stopEnforcing();
    this.node.presence.shutDown();
  }

  async stop(): Promise<void> {
    this.stopServing();
    await Promise.all(this.#stops.map((stop) => stop()));
    await this.#sweeping;
  }

  async #closeLostSockets(unreachable: Report[]): Promise<void> {
    const { lostSockets, clocks } = this.node;
    while (this.#isServing && (await lostSockets.closeSome(clocks.heartbeat.own, unreachable)));
  }

  readonly #dropOld = shared(async () => {
    const { store, feed, keepDays, now } = this.node;
    if (keepDays === undefined) return;
    while (this.#isServing && (await dropOldMatches(store, feed, Math.floor(now() - keepDays * DAY_MS))));
  });
}
