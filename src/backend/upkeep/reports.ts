import type { Interval, NodeHistory, Uptime } from '../match/deadline.ts';

/** What a node writes about itself. It is part of the data format. */
export interface Report {
  id: string;
  /** Where it listens. A newer node at the same address proves that it has died. */
  address: string;
  bornAt: number;
  servedSince: number;
  /** It has committed every move that it received up to this time, but for those in `held`. */
  settled: number;
  held: [match: string, receivedAt: number][];
  outages: Interval[];
  /** It has stopped cleanly, so nobody waits for it. */
  hasLeft?: boolean;
}

/** A node that has been silent for this long is no longer waited for. */
export const SILENCE_MS = 30_000;
/** After this node's own outage, the others get this long to come back too. */
const RETURN_MS = 5000;

/** What the node that wrote `own` can conclude from the others' reports. */
export function uptimeOf(own: Report, others: readonly Report[], now: number): Uptime {
  const all = [own, ...others];
  const nodes = all.map((report): NodeHistory => {
    const { servedSince, settled, outages } = report;
    const end = report === own ? Infinity : endOfWait(report, own, all);
    const isGone = report.hasLeft || end <= now;
    return {
      served: [servedSince, settled],
      outages: isGone && !report.hasLeft ? [...outages, [settled, end]] : outages,
      // Of several moves in one match the earliest counts, and so goes in last.
      held: new Map(report.held.toSorted((a, b) => b[1] - a[1])),
      isGone,
    };
  });
  return { cutoff: Math.min(...nodes.map(({ isGone, served }) => (isGone ? Infinity : served[1]))), nodes };
}

/** When a node that says no more is given up on. */
function endOfWait({ address, settled }: Report, own: Report, all: readonly Report[]): number {
  let end = settled + SILENCE_MS;
  for (const [from, to] of own.outages) if (from < end) end = Math.max(end, to + RETURN_MS);
  const successors = all.filter((other) => other.address === address && other.bornAt > settled);
  return Math.min(end, ...successors.map(({ bornAt }) => bornAt));
}
