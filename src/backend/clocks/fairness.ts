// Whether a deadline that has fallen may be enforced. This file is pure: what the nodes have reported comes in as data.
import type { DeadlineRuling } from '../match/decide.ts';
import { type MatchRecord, openedAt } from '../match/record.ts';

export type Interval = readonly [from: number, to: number];

/** What is known of one node. */
export interface NodeHistory {
  /** It, or the nodes that it joined, served from this time on, but for its outages. */
  servingSince: number;
  /** It has committed every move that reached it up to this time, but for those in `holds`. */
  upTo: number;
  outages: readonly Interval[];
  /** The matches that it still has something to store for, each with the time since which that has been so. */
  holds: ReadonlyMap<string, number>;
  /** Whether it has stopped, or has been silent for so long that nobody waits for it any more. */
  isGone: boolean;
}

/** What is known of all the nodes. */
export interface ServiceHistory {
  /** The earliest `upTo` of the nodes that are not gone. Deadlines after it cannot be judged yet. */
  cutoff: number;
  nodes: readonly NodeHistory[];
}

/** An outage is not over for a player until their client has noticed that it is. */
const RECONNECT_MS = 3000;

/** What a node knows of a match that it has failed to write. */
export interface WriteFailure {
  /** From the first failure to the last. It is absent if there was only one, which costs nobody any time. */
  lasted?: Interval;
  /** It failed although the heartbeat worked. The fault was then the database's, and no node could have done better. */
  wasEverywhere: boolean;
}

/** How many of the nodes could not store a match's moves when its deadline fell. */
type NodesOut = 'none' | 'some' | 'all';

/**
 * The one rule for extending a deadline. While any node serves, that is done only once, or else a node that keeps
 * failing would stop a clock for good.
 */
const isOwedTime = ({ wasExtended }: MatchRecord, nodesOut: NodesOut): boolean =>
  nodesOut === 'all' || (nodesOut === 'some' && !wasExtended);

/**
 * Goes by the nodes' reports. The first row that fits decides.
 *
 * | The case                                                                     | Ruling  |
 * | ---------------------------------------------------------------------------- | ------- |
 * | Some node has not yet reported up to the deadline                            | wait    |
 * | A running node holds the match from before the deadline                      | wait    |
 * | No node was serving at the deadline                                          | extend  |
 * | One was, but another was out or died with a move, and this is the first time | extend  |
 * | Anything else                                                                | enforce |
 */
export function ruleOnDeadline(match: MatchRecord, { cutoff, nodes }: ServiceHistory): DeadlineRuling {
  const { deadline } = match;
  if (deadline === null || deadline > cutoff) return 'wait';

  const holdsIt = (node: NodeHistory) => (node.holds.get(match.id) ?? Infinity) <= deadline;
  if (nodes.some((node) => holdsIt(node) && !node.isGone)) return 'wait';

  // Any node that still holds it is gone, and has taken with it a move that came in time.
  const lostAMove = (node: NodeHistory) => holdsIt(node) && node.upTo >= openedAt(match);
  const wasDown = (node: NodeHistory) => lostAMove(node) || node.outages.some((outage) => fellInOutage(match, outage));
  const startedTooLate = (node: NodeHistory) => fellInOutage(match, [-Infinity, node.servingSince]);
  const wasServing = (node: NodeHistory) => !wasDown(node) && !startedTooLate(node) && deadline <= node.upTo;

  let nodesOut: NodesOut = 'all';
  if (nodes.some(wasServing)) nodesOut = nodes.some(wasDown) ? 'some' : 'none';
  return isOwedTime(match, nodesOut) ? 'extend' : 'enforce';
}

/** Goes by one node's own failure to write the match. It never enforces, since that takes every node's report. */
export function ruleAfterFailure(match: MatchRecord, { lasted, wasEverywhere }: WriteFailure): DeadlineRuling {
  if (!lasted || !fellInOutage(match, lasted)) return 'wait';
  return isOwedTime(match, wasEverywhere ? 'all' : 'some') ? 'extend' : 'wait';
}

/** Whether the match's deadline fell in an outage or just after it, in a round that had opened before the outage ended. */
function fellInOutage(match: MatchRecord, [from, to]: Interval): boolean {
  const { deadline } = match;
  if (deadline === null) return false;
  return from < deadline && deadline <= to + RECONNECT_MS && openedAt(match) < to;
}
