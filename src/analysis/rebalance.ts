// The fewest pairs to turn round so that every gesture wins as many as it loses.
//
// Turning round every win along a path takes one win from its first gesture, gives one to its last, and leaves those between
// as they were. So this is a minimum-cost flow, from the gestures that win too much to those that lose too much, in which each
// decided pair carries at most one unit. Taking the cheapest path each time gives the least total.
import type { Rules } from '../core/rules.ts';
import { isBalanced } from './equilibrium.ts';

export const MOST_REBALANCED = 25;

/** A pair's new result. */
export interface Turned {
  winner: string;
  loser: string;
}

/** The gestures that have an odd number of decided pairs, and so cannot win as many as they lose. */
export const oddGestures = (rules: Rules): string[] =>
  rules.gestures.filter((_, a) => (rules.against(a, 1).length + rules.against(a, -1).length) % 2 === 1);

/** It is empty for a balanced game, and null if turning pairs round cannot do it or there are over 25 gestures. */
export function rebalance(rules: Rules): Turned[] | null {
  if (isBalanced(rules)) return [];
  if (rules.gestures.length > MOST_REBALANCED || oddGestures(rules).length > 0) return null;

  const { gestures } = rules;
  const payoffs = gestures.map((_, a) => gestures.map((_, b) => rules.payoff(a, b)));
  for (let path = cheapestPath(rules, payoffs); path; path = cheapestPath(rules, payoffs)) {
    for (const [at, loser] of path.slice(1).entries()) {
      payoffs[path[at]][loser] = -1;
      payoffs[loser][path[at]] = 1;
    }
  }
  return gestures.flatMap((winner, a) =>
    gestures.filter((_, b) => payoffs[a][b] > rules.payoff(a, b)).map((loser) => ({ winner, loser })),
  );
}

/**
 * A chain of wins from a gesture that wins too much to one that loses too much, if there still are any. Turning a pair costs 1,
 * and turning one back saves 1, so the search is Bellman and Ford's, which allows for savings.
 */
function cheapestPath(rules: Rules, payoffs: number[][]): number[] | undefined {
  const nets = payoffs.map((row) => row.reduce((sum, payoff) => sum + payoff));
  const costs = nets.map((net) => (net > 0 ? 0 : Infinity));
  const cameFrom = new Map<number, number>();
  for (let hasImproved = true; hasImproved; ) {
    hasImproved = false;
    for (const [a, row] of payoffs.entries()) {
      for (const [b, payoff] of row.entries()) {
        const cost = costs[a] + rules.payoff(a, b);
        if (payoff <= 0 || cost >= costs[b]) continue;
        costs[b] = cost;
        cameFrom.set(b, a);
        hasImproved = true;
      }
    }
  }
  const [end] = [...nets.keys()].filter((a) => nets[a] < 0 && costs[a] < Infinity).sort((a, b) => costs[a] - costs[b]);
  const path: number[] = [];
  for (let at: number | undefined = end; at !== undefined; at = cameFrom.get(at)) path.unshift(at);
  return path.length > 0 ? path : undefined;
}
