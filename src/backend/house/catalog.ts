import { LRUCache } from 'lru-cache';
import { BUILT_IN, builtIn } from '../../core/built-in.ts';
import { describeUnknown, InputError, tidy } from '../../core/names.ts';
import { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { RuleSummary } from '../../protocol/types.ts';
import type { Store } from '../../store/store.ts';
import { sha256 } from '../ids.ts';

/** The built-in rule sets and `extra`. Throws when a name cannot be served. */
export function allRules(extra: readonly Rules[]): Rules[] {
  const all = [...BUILT_IN.map(builtIn), ...extra];
  const taken = all.find(({ name }, at) => all.findIndex((other) => other.name === name) !== at);
  if (taken) throw new InputError(`The rule set name "${taken.name}" is already taken; give the file another "name".`);
  // A proxy turns "%2F" back into a slash, and any client resolves dots, before the server sees the URL.
  const unfit = all.find(({ name }) => /\/|^\.\.?$/.test(name));
  if (unfit) {
    const reason = 'a name is part of a URL, so it cannot hold "/" or be only dots';
    throw new InputError(`The rule set "${unfit.name}" cannot be served: ${reason}. Give the file another "name".`);
  }
  return all;
}

/** The rule sets on offer, and those of older matches. Each is stored by content, so editing a file changes no match. */
export class Catalog {
  readonly summaries: readonly RuleSummary[];
  readonly #byName = new Map<string, { id: string; rules: Rules }>();
  readonly #current = new Map<string, Rules>();
  readonly #retired = new LRUCache<string, Rules>({ max: 16 });

  constructor(
    private readonly store: Store,
    readonly offered: readonly Rules[],
  ) {
    this.summaries = offered.map(({ name, gestures }) => ({ name, gestures: [...gestures] }));
  }

  /** Stores those that the database does not have yet. It runs before the ledger exists. */
  async publish(): Promise<void> {
    const rows = this.offered.map((rules) => {
      const data = JSON.stringify({ name: rules.name, gestures: rules.gestures, wins: rules.wins });
      const id = sha256(data).slice(0, 22);
      this.#byName.set(rules.name, { id, rules });
      this.#current.set(id, rules);
      return { id, data };
    });
    // A write can lose a race with another node's start, which may not store the same ones.
    for (let tries = 0; tries < 50; tries++) {
      const stored = await Promise.all(rows.map(({ id }) => this.store.find.rules(id)));
      const missing = rows.filter((_, at) => stored[at].length === 0);
      if (missing.length === 0) return;
      await this.store.write(missing.map((row) => [{ kind: 'addRules', row }]));
    }
    throw new Error('Cannot store the rule sets: the database keeps refusing them.');
  }

  served(name: string): { id: string; rules: Rules } | undefined {
    return this.#byName.get(name);
  }

  named(name: string, missing: 'not-found' | 'unknown-rules'): { id: string; rules: Rules } {
    const found = this.served(name) ?? this.served(tidy(name));
    if (found) return found;
    const names = this.offered.map((rules) => rules.name);
    throw new Refusal(missing, describeUnknown('rule set', name, names));
  }

  /** The rules with this id, if they are in memory. */
  recall(id: string): Rules | undefined {
    return this.#current.get(id) ?? this.#retired.get(id);
  }

  async stored(id: string): Promise<Rules> {
    const [row] = this.recall(id) ? [] : await this.store.find.rules(id);
    // Of several callers that waited for one query, only the first builds the rules.
    const known = this.recall(id);
    if (known) return known;
    const { name, gestures, wins } = JSON.parse(row.data);
    const rules = new Rules(name, gestures, wins);
    this.#retired.set(id, rules);
    return rules;
  }
}
