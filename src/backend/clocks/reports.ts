// What a node writes about itself at each heartbeat, and what the other nodes conclude from it. This file is pure.
import type { Interval, NodeHistory, ServiceHistory } from './fairness.ts';

/** A node's row in `throwdown_nodes`. It is part of the data format. */
export interface Report {
  id: string;
  /** Where it listens. A newer node at the same address proves that this one has died. */
  address: string;
  /** The ids of the rule files that it was started with, which must stay stored. Format 3's reports have none. */
  ruleFiles?: string[];
  /** Counts its heartbeats. */
  beat: number;
  startedAt: number;
  /** Earlier than `startedAt` if it has joined other nodes, whose unbroken service it carries on. */
  servingSince: number;
  /** It has committed every move that reached it up to this time, but for those in `holds`. */
  upTo: number;
  holds: [match: string, since: number][];
  outages: Interval[];
  /** It has shut down cleanly, so nobody waits for it. */
  hasStopped: boolean;
}

/** Deadlines wait this long for a node that has fallen silent. */
export const LONGEST_SILENCE_MS = 30_000;
/** After a node's own outage, the others get this long to come back too. */
const RETURN_MS = 5000;
/** A node that has been silent for this long is of no use to the players whose sockets it has. */
export const UNREACHABLE_MS = 4000;

/** Since when a node has had no outage. */
export const upSince = ({ outages, startedAt }: Report): number => outages.at(-1)?.[1] ?? startedAt;

/** What the node that wrote `own` knows of the whole service. */
export function historyOf(own: Report, others: readonly Report[], now: number): ServiceHistory {
  const all = [own, ...others];
  const nodes = all.map((report): NodeHistory => {
    const { servingSince, upTo, hasStopped } = report;
    const givenUpAt = report === own ? Infinity : endOfWait(report, own, all);
    const hasDied = !hasStopped && givenUpAt <= now;
    const outages: readonly Interval[] = hasDied ? [...report.outages, [upTo, givenUpAt]] : report.outages;
    return { servingSince, upTo, outages, holds: new Map(report.holds), isGone: hasStopped || hasDied };
  });
  const cutoff = Math.min(...nodes.filter(({ isGone }) => !isGone).map(({ upTo }) => upTo));
  return { cutoff, nodes };
}

/** The other nodes that have stopped, have been replaced, or have been silent while this one was up. */
export function unreachableNodes(own: Report, others: readonly Report[], now: number): Report[] {
  const all = [own, ...others];
  const isSilent = ({ upTo }: Report) => now - Math.max(upTo, upSince(own)) > UNREACHABLE_MS;
  return others.filter((report) => report.hasStopped || replacedAt(report, all) <= now || isSilent(report));
}

/** The ids of the rule files that these nodes were started with, but for those that have stopped or been given up on. */
export function ruleFilesOf(reports: readonly Report[], now: number): string[] {
  const running = reports.filter(({ upTo, hasStopped }) => !hasStopped && now - upTo < LONGEST_SILENCE_MS);
  return running.flatMap(({ ruleFiles = [] }) => ruleFiles);
}

/** When a node that says no more is given up on. */
function endOfWait(silent: Report, own: Report, all: readonly Report[]): number {
  let end = silent.upTo + LONGEST_SILENCE_MS;
  for (const [from, to] of own.outages) {
    if (from < end) end = Math.max(end, to + RETURN_MS);
  }
  return Math.min(end, replacedAt(silent, all));
}

/** When another node started at this one's address, or Infinity if none has. */
function replacedAt({ address, upTo }: Report, all: readonly Report[]): number {
  const successors = all.filter((other) => other.address === address && other.startedAt > upTo);
  return Math.min(...successors.map(({ startedAt }) => startedAt));
}
