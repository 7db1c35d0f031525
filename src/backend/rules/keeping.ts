// How a stored rule set is kept from being deleted. `upkeep/rule-sets.ts` has the other half.
import { BUILT_IN } from '../../core/built-in.ts';
import type { Write } from '../../store/writes.ts';

/** The stamp of a rule set that nobody has begun to delete. It is the same for all, so a new match need not read it. */
export const KEPT = 0;

/** Built-in rule sets are never replaced or deleted, so most matches pay for none of this. */
export const isBuiltIn = (name: string): boolean => BUILT_IN.includes(name);

/** Stores a rule set, and so calls off any deleting of it. */
export function storingWrites(name: string, id: string, data: string): Write[] {
  const content: Write = { kind: 'putRules', row: { id, data } };
  return isBuiltIn(name) ? [content] : [{ kind: 'putRuleStamp', row: { id, stamp: KEPT } }, content];
}
