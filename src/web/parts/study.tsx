import { analyze, diagram } from '../analysis/index.ts';
import type { RuleSet } from '../client/index.ts';
import { servedRules } from '../core/rules.ts';

/** The analysis and diagram of a served rule set. Only the rules view loads this, and the solver with it. */
export function study(served: RuleSet) {
  const rules = servedRules(served);
  return {
    ...analyze(rules),
    losers: rules.gestures.map((_, at) => rules.against(at, 1)),
    picture: `data:image/svg+xml,${encodeURIComponent(diagram(rules))}`,
  };
}
