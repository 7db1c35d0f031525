import { checkRules } from './check.ts';
import { addCycle, type Draft } from './draft.ts';
import type { Rules } from './rules.ts';

/** A rule file's keys, as a program writes them. */
export interface RuleSpec {
  name: string;
  extends?: Rules;
  gestures?: readonly string[];
  /** Each winner's losers: a list, or a map from loser to verb. */
  beats?: Readonly<Record<string, readonly string[] | Readonly<Record<string, string>>>>;
  cycle?: readonly string[];
  eachBeats?: 'next' | 'previous';
  draws?: readonly (readonly [string, string])[];
}

/** Checks plain data and makes rules of it. Throws a `RulesError` that lists every fault. */
export function defineRules(spec: RuleSpec): Rules {
  let offset = 0;
  const mention = (text: string) => ({ text, offset: offset++ });
  const draft: Draft = {
    source: spec.name,
    name: mention(spec.name),
    base: spec.extends,
    listed: spec.gestures?.map(mention),
    entries: [],
    claims: [],
    faults: [],
    notes: [],
  };
  if (spec.cycle && spec.eachBeats) addCycle(draft, spec.cycle.map(mention), spec.eachBeats);
  else if (spec.cycle) draft.faults.push({ message: 'a cycle needs eachBeats: "next" or "previous"' });
  for (const [winner, losers] of Object.entries(spec.beats ?? {})) {
    const first = mention(winner);
    draft.entries.push(first);
    const verbs = Array.isArray(losers) ? losers.map((loser) => [loser, 'beats']) : Object.entries(losers);
    for (const [loser, verb] of verbs) draft.claims.push({ first, second: mention(loser), verb });
  }
  for (const [a, b] of spec.draws ?? []) draft.claims.push({ first: mention(a), second: mention(b), verb: null });
  return checkRules(draft);
}
