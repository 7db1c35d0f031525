import { analyze, diagram } from '../analysis/index.ts';
import type { RuleSet } from '../client/index.ts';
import { Rules } from '../core/rules.ts';

/** The analysis and diagram of a served rule set. Only the rules view loads this, and the solver with it. */
export function study({ name, gestures, wins }: RuleSet) {
  const rules = new Rules(
    name,
    gestures,
    wins.map((win) => ({ ...win, verb: 'beats' })),
  );
  return {
    ...analyze(rules),
    losers: gestures.map((_, at) => rules.against(at, 1)),
    picture: `data:image/svg+xml,${encodeURIComponent(diagram(rules))}`,
  };
}
