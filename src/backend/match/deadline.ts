// Whether a deadline that has fallen may be enforced. It is pure: what the nodes have reported comes in as data.
import type { MatchRecord } from './record.ts';

export type Interval = readonly [from: number, to: number];

/** What is known of one node. */
export interface NodeHistory {
  /** It, or the nodes that it joined, served from the first time to the second, but for its outages. */
  served: Interval;
  outages: readonly Interval[];
  /** Matches with a move that it has not committed, and when the move came. */
  held: ReadonlyMap<string, number>;
  /** Whether it has been given up on, along with the moves that it held. */
  isGone: boolean;
}

export interface Uptime {
  /** Every node that is not gone has reported on all that it received up to this time. */
  cutoff: number;
  nodes: readonly NodeHistory[];
}

/** An outage is not over for a player until their client has noticed that it is. */
const RECONNECT_MS = 3000;

export function judgeDeadline(
  { id, deadline, span, wasPutOff }: MatchRecord,
  { cutoff, nodes }: Uptime,
): 'not-due' | 'held' | 'put-off' | 'enforce' {
  if (deadline === null || deadline > cutoff) return 'not-due';
  const holds = ({ held }: NodeHistory) => (held.get(id) ?? Infinity) <= deadline;
  if (nodes.some((node) => !node.isGone && holds(node))) return 'held';

  const spoils = ([from, to]: Interval) => from < deadline && deadline <= to + RECONNECT_MS && deadline - span < to;
  const lost = (node: NodeHistory) => holds(node) && node.served[1] >= deadline - span;
  const wasOut = (node: NodeHistory) => lost(node) || node.outages.some(spoils);
  const wasUp = (node: NodeHistory) =>
    !wasOut(node) && !spoils([-Infinity, node.served[0]]) && deadline <= node.served[1];
  // A node that keeps failing cannot stop a clock for good. Only when nobody could have moved at all is there no limit.
  return !nodes.some(wasUp) || (!wasPutOff && nodes.some(wasOut)) ? 'put-off' : 'enforce';
}
