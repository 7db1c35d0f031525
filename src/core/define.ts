import { checkRules } from './check.ts';
import { draftDisplay } from './check-display.ts';
import type { Display } from './display.ts';
import { addCycle, type Draft } from './draft.ts';
import { listFaults, RulesError, stringFaults } from './faults.ts';
import type { Rules } from './rules.ts';
import { type ServedRules, servedRules } from './served.ts';
import { isObject, mustBe } from './values.ts';

/** A rule file's keys, as a program writes them. */
export interface RuleSpec extends Partial<Display> {
  name: string;
  extends?: Rules;
  gestures?: readonly string[];
  /** Each winner's losers: a list, or a map from loser to verb. */
  beats?: Readonly<Record<string, readonly string[] | Readonly<Record<string, string>>>>;
  cycle?: readonly string[];
  eachBeats?: 'next' | 'previous';
  draws?: readonly (readonly [string, string])[];
}

/**
 * Checks plain data and makes rules of it. Data with `wins` is read as a server's answer, and any other as a rule
 * file's keys. Throws a `RulesError` that lists every fault.
 */
export function defineRules(data: RuleSpec | ServedRules): Rules {
  // A forgotten `await` would otherwise be reported as a missing name.
  const isData = isObject(data) && !(data instanceof Promise);
  if (!isData) throw new RulesError('defineRules', [{ message: mustBe('a rule set', 'plain data', data) }]);
  if (typeof data.name !== 'string') throw new RulesError('defineRules', stringFaults('name', data.name));
  return 'wins' in data ? servedRules(data) : specifiedRules(data);
}

function specifiedRules(spec: RuleSpec): Rules {
  const misshapen = listFaults('gestures', spec.gestures ?? [], stringFaults);
  if (misshapen.length > 0) throw new RulesError(spec.name, misshapen);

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
  Object.assign(draft, draftDisplay(spec, draft.faults));
  const { eachBeats } = spec;
  const hasDirection = eachBeats === 'next' || eachBeats === 'previous';
  if (spec.cycle && hasDirection) addCycle(draft, spec.cycle.map(mention), eachBeats);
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
