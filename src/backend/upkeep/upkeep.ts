import { oneAtATime, repeat, shared } from '../../scheduling/repeat.ts';
import type { Peers } from '../../store/driver.ts';
import type { FairClocks } from '../clocks/fair-clocks.ts';
import { BEAT_MS } from '../clocks/heartbeat.ts';
import type { Sources } from '../ledger/working-set.ts';
import type { LostSockets } from '../live/lost-sockets.ts';
import type { OtherNodes } from '../live/other-nodes.ts';
import type { Presence } from '../live/presence.ts';
import type { ResultsFeed } from '../results/feed.ts';
import { DAY_MS } from '../results/ratings.ts';
import type { CleanUp } from './clean-up.ts';
import { dropOldMatches } from './retention.ts';
import type { RuleSetUpkeep } from './rule-sets.ts';
import type { Seasons } from './seasons.ts';

interface Parts extends Sources {
  ruleSets: RuleSetUpkeep;
  clocks: FairClocks;
  otherNodes: OtherNodes;
  presence: Presence;
  lostSockets: LostSockets;
  cleanUp: CleanUp;
  seasons: Seasons;
  feed: ResultsFeed;
  keepDays: number | undefined;
}

/** One query that hangs must not make the node look dead, so after this many missed heartbeats another starts anyway. */
const BEATS_TO_WAIT_FOR = 4;
const PLAYERS_MS = 500;
const LOCKS_MS = 500;
const RULES_MS = 1000;
const TIDY_MS = 1000;
const CATCH_UP_MS = 3000;

/** Everything that a node does without being asked. */
export class Upkeep {
  readonly #stops: (() => Promise<void>)[] = [];
  #onError: (error: unknown) => void = () => {};
  #isServing = true;
  #lastSweep: Promise<void> | undefined;

  constructor(private readonly parts: Parts) {}

  start(onError: (error: unknown) => void): void {
    const { store, presence, cleanUp, now } = this.parts;
    this.#onError = onError;
    this.#every(BEAT_MS, () => this.#beatAndSweep(), BEATS_TO_WAIT_FOR);
    this.#every(BEAT_MS, () => this.#closeLostSockets());
    this.#every(TIDY_MS, () => presence.bringRowsIntoStep());
    this.#every(TIDY_MS, () => cleanUp.runDue(now()));
    this.#every(TIDY_MS, this.#closeEndedSeasons);
    this.#every(TIDY_MS, () => this.#dropOldMatches());
    this.#every(RULES_MS, this.#followRuleSets);
    this.#every(RULES_MS, this.#deleteUnusedRules);
    if (store.peers) this.#keepUpWithOtherNodes(store.peers);
  }

  /** Does at once what is due, rather than at its next turn. */
  async runNow(): Promise<void> {
    const { store, clocks, directory, cleanUp, now } = this.parts;
    await clocks.catchUpWithClock();
    await this.#closeLostSockets(now());
    await clocks.sweep(now());
    await Promise.all([this.#lastSweep, cleanUp.runDue(now()), this.#closeEndedSeasons(), this.#dropOldMatches()]);
    await Promise.all([store.peers && directory.readChanges(), this.#followRuleSets(), this.#deleteUnusedRules()]);
  }

  /** For when the node stops listening. */
  stopServing(): void {
    this.#isServing = false;
    this.parts.clocks.stopEnforcing();
    this.parts.presence.shutDown();
  }

  async stop(): Promise<void> {
    this.stopServing();
    await Promise.all(this.#stops.map((stop) => stop()));
    await this.#lastSweep;
  }

  #every(intervalMs: number, task: () => Promise<unknown>, patience?: number): void {
    this.#stops.push(repeat(intervalMs, () => task().catch(this.#onError), patience));
  }

  /** The sweep is not waited for, so that a long one holds up no heartbeat. */
  async #beatAndSweep(): Promise<void> {
    await this.parts.clocks.heartbeat.beat();
    this.#lastSweep = this.#sweep();
  }

  readonly #sweep = shared(() => this.parts.clocks.sweep().catch(this.#onError));

  /** A lone node reads the catalog too, since a change of its own that was reported as failed may have been committed. */
  readonly #followRuleSets = oneAtATime(async () => {
    await this.parts.publisher.refresh();
    await this.parts.ruleSets.withdrawStranded();
  });

  readonly #deleteUnusedRules = oneAtATime(() => this.parts.ruleSets.deleteUnused());

  /** Of two runs that overlapped, one would leave a pool to the other, and end before that pool was final. */
  readonly #closeEndedSeasons = oneAtATime(() => this.parts.seasons.closeEnded(this.parts.now()));

  #keepUpWithOtherNodes(peers: Peers): void {
    const { store, catalog, directory, clocks, otherNodes, presence } = this.parts;
    const { heartbeat } = clocks;
    const catchUp = () => otherNodes.catchUp().catch(this.#onError);
    const afterFailover = () => {
      directory.forgetAll();
      catalog.storeMissing().catch(this.#onError);
      catchUp();
    };
    // A failover always breaks the connection on which hints come, so each new connection is treated as one.
    peers.listen({ hear: (hint) => otherNodes.hear(hint).catch(this.#onError), reconnected: afterFailover });
    heartbeat.on('commits-lost', afterFailover);
    heartbeat.on('commits-lost', () => presence.storeRowsAgain());
    heartbeat.on('was-silent', () => presence.storeRowsAgain());
    this.#every(CATCH_UP_MS, () => presence.storeRowsAgainIfAnyIsLost());
    this.#every(LOCKS_MS, () => clocks.lockWatch.look());
    this.#every(PLAYERS_MS, () => directory.readChanges());

    // The others send hints only once their next heartbeat has told them of this node.
    const firstCatchUp = setTimeout(catchUp, 2 * BEAT_MS);
    this.#stops.push(async () => clearTimeout(firstCatchUp));

    let failuresAtLastCatchUp = 0;
    this.#every(CATCH_UP_MS, async () => {
      const { failures } = store;
      // A node that is alone can miss only a commit of its own that was reported as failed.
      if (heartbeat.hasCompany || failures !== failuresAtLastCatchUp) await otherNodes.catchUp();
      failuresAtLastCatchUp = failures;
    });
  }

  async #closeLostSockets(now?: number): Promise<void> {
    const { lostSockets, clocks } = this.parts;
    let hasMore = true;
    while (hasMore && this.#isServing) {
      // The nodes are judged again for each page, since one that was only silent may be back.
      hasMore = await lostSockets.closeSome(clocks.heartbeat.own, clocks.unreachableNodes(now));
    }
  }

  readonly #dropOldMatches = oneAtATime(async () => {
    const { store, feed, keepDays, now } = this.parts;
    if (keepDays === undefined) return;
    let hasMore = true;
    while (hasMore && this.#isServing)
      hasMore = await dropOldMatches(store, feed, Math.floor(now() - keepDays * DAY_MS));
  });
}
