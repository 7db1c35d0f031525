// The parts of one node, and how they are joined up.
import type { Rules } from '../core/rules.ts';
import type { Store } from '../store/store.ts';
import { FairClocks } from './clocks/fair-clocks.ts';
import { ruleFilesOf } from './clocks/reports.ts';
import { type Clocks, neverGoingBack, TimeSource } from './clocks/time-source.ts';
import { House } from './house/house.ts';
import { newNodeId } from './ids.ts';
import { Ledger } from './ledger/ledger.ts';
import type { Sources } from './ledger/working-set.ts';
import { FanOut } from './live/fan-out.ts';
import { LostSockets } from './live/lost-sockets.ts';
import { OtherNodes } from './live/other-nodes.ts';
import { Presence } from './live/presence.ts';
import { audienceOf } from './match/record.ts';
import { Directory } from './players/directory.ts';
import { ResultsFeed } from './results/feed.ts';
import { Catalog } from './rules/catalog.ts';
import { Publisher } from './rules/publisher.ts';
import { CleanUp } from './upkeep/clean-up.ts';
import { RuleSetUpkeep } from './upkeep/rule-sets.ts';
import { Seasons } from './upkeep/seasons.ts';
import { Upkeep } from './upkeep/upkeep.ts';

export interface NodeOptions extends Clocks {
  /** The rule sets that are on offer whatever is published. */
  rules: readonly Rules[];
  /** How many unfinished matches a player may have. */
  matchLimit: number;
  keepDays?: number;
  /** How long a command waits for a locked row. */
  patienceMs?: number;
  /** Whether the process does nothing but serve. */
  ownsProcess?: boolean;
  /** Where the node listens, if that will be the same after a restart. */
  address?: string;
}

export type Node = ReturnType<typeof assembleNode>;

export function assembleNode(store: Store, options: NodeOptions) {
  const givenClock = options.now && neverGoingBack(options.now);
  const time = new TimeSource({ now: givenClock, elapsed: options.elapsed });
  const probe = () => store.probe().then((databaseTime) => givenClock?.() ?? databaseTime);
  const catalog = new Catalog(store, options.rules);
  const publisher = new Publisher(store, catalog, time.now);
  const directory = new Directory(store, time);
  const ruleFilesElsewhere = (): string[] => ruleFilesOf(clocks.heartbeat.others, time.now());
  const { matchLimit } = options;
  const sources: Sources = { store, catalog, publisher, directory, matchLimit, ruleFilesElsewhere, now: time.now };

  const ledger = new Ledger(sources, { patienceMs: options.patienceMs, mayDoze: options.ownsProcess && !store.peers });
  const house = new House(store);
  const clocks = new FairClocks(store, ledger, time, directory, {
    address: options.address,
    ruleFiles: catalog.ruleFiles,
    probe,
  });
  const feed = new ResultsFeed(store);
  const cleanUp = new CleanUp(store, ledger, directory);
  const seasons = new Seasons(store, ledger);
  const ruleSets = new RuleSetUpkeep(store, ledger, catalog, publisher, clocks.heartbeat);

  const fanOut = new FanOut();
  const otherNodes = new OtherNodes(store, ledger, fanOut);
  // A SQLite node's report has the same id in every run, but its sockets must be told from the last run's.
  const presence = new Presence(store, ledger, fanOut, store.peers ? clocks.heartbeat.own.id : newNodeId());
  const lostSockets = new LostSockets(store, presence);

  ledger.on('announcement', (announcement) => {
    const { match, stamp, cause } = announcement;
    fanOut.announce(announcement);
    if (cause === 'own-commit' && clocks.heartbeat.hasCompany) {
      store.peers?.send({ id: match.id, stamp, audience: audienceOf(match) });
    }
    if (match.status === 'finished') house.forget(match.id);
  });

  const { keepDays } = options;
  const upkeep = new Upkeep({
    ...sources,
    ruleSets,
    clocks,
    otherNodes,
    presence,
    lostSockets,
    cleanUp,
    seasons,
    feed,
    keepDays,
  });
  return { sources, publisher, ledger, house, clocks, feed, cleanUp, seasons, fanOut, presence, lostSockets, upkeep };
}

/** What must be done before the node takes a request. */
export async function startNode({ sources, publisher, clocks, feed, lostSockets }: Node): Promise<void> {
  await publisher.refresh();
  await clocks.heartbeat.join();
  // By now its report names its rule files, so no other node deletes them afterwards.
  await sources.catalog.storeMissing();
  await feed.open(sources.now());
  await sources.directory.readChangesIfBehind();
  // The rest of them follow once it serves, so that a restart with many sockets is not held up.
  await lostSockets.closeSome(clocks.heartbeat.own, clocks.unreachableNodes(sources.now()));
}

/** If the database is away, the node cannot say goodbye. The others then give it up after a while. */
export async function stopNode({ sources, ledger, clocks, presence, upkeep }: Node): Promise<void> {
  const ignore = () => {};
  await Promise.all([clocks.drain(), upkeep.stop(), presence.bringRowsIntoStep().catch(ignore)]);
  await ledger.close();
  await clocks.leave(presence.hasRows).catch(ignore);
  await sources.store.close();
}
