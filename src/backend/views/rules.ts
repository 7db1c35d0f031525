import type { Rules } from '../../core/rules.ts';
import type * as wire from '../../protocol/types.ts';

const shown = new WeakMap<Rules, wire.RuleSet>();

/** The answer is made once and frozen, which lets the server keep its JSON too: that of rps-101 takes 330 KB. */
export function showRules(rules: Rules): wire.RuleSet {
  const view: wire.RuleSet = shown.get(rules) ?? {
    ...showRuleSummary(rules),
    wins: rules.wins.map(({ winner, loser }) => ({ winner, loser, reason: rules.judge(winner, loser).reason })),
  };
  shown.set(rules, Object.freeze(view));
  return view;
}

export function showRuleSummary({ name, description, gestures, emoji }: Rules): wire.RuleSummary {
  return { name, description, gestures: [...gestures], emoji };
}
