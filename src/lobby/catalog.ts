import { LRUCache } from 'lru-cache';
import { BUILT_IN, builtIn } from '../core/built-in.ts';
import { InputError, tidy, unknown } from '../core/names.ts';
import { Rules } from '../core/rules.ts';
import { Refusal } from '../protocol/codes.ts';
import type { Store } from '../store/store.ts';
import { sha256 } from './ids.ts';

/** The built-in rule sets and `extra`. Throws when two share a name. */
export function allRules(extra: readonly Rules[]): Rules[] {
  const all = [...BUILT_IN.map(builtIn), ...extra];
  const taken = all.find(({ name }, at) => all.findIndex((other) => other.name === name) !== at);
  if (taken) throw new InputError(`The rule set name "${taken.name}" is already taken; give the file another "name".`);
  return all;
}

/** The rule sets on offer, and those of older matches. Each is stored by content, so editing a file changes no match. */
export class Catalog {
  readonly #ids = new Map<Rules, string>();
  readonly #current = new Map<string, Rules>();
  readonly #retired = new LRUCache<string, Rules>({ max: 16 });

  constructor(
    private readonly store: Store,
    readonly offered: readonly Rules[],
  ) {}

  async publish(): Promise<void> {
    for (const rules of this.offered) {
      const data = JSON.stringify({ name: rules.name, gestures: rules.gestures, wins: rules.wins });
      const id = sha256(data).slice(0, 22);
      await this.store.addRules(id, data);
      this.#ids.set(rules, id);
      this.#current.set(id, rules);
    }
  }

  named(name: string, missing: 'not-found' | 'unknown-rules'): { id: string; rules: Rules } {
    for (const [rules, id] of this.#ids) if (rules.name === tidy(name)) return { id, rules };
    const names = this.offered.map((rules) => rules.name);
    throw new Refusal(missing, unknown('rule set', name, names));
  }

  async stored(id: string): Promise<Rules> {
    const known = this.#current.get(id) ?? this.#retired.get(id);
    if (known) return known;
    const { name, gestures, wins } = JSON.parse(await this.store.rules(id));
    const rules = new Rules(name, gestures, wins);
    this.#retired.set(id, rules);
    return rules;
  }
}

export function gestureOf(rules: Rules, typed: string): string {
  const index = rules.find(typed);
  if (index === undefined) throw new Refusal('unknown-gesture', unknown('gesture', typed, rules.gestures));
  return rules.gestures[index];
}
