import { LRUCache } from 'lru-cache';
import { BUILT_IN, builtIn } from '../../core/built-in.ts';
import { describeUnknown, InputError, tidy } from '../../core/names.ts';
import { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { Store } from '../../store/store.ts';
import { sha256 } from '../ids.ts';

const STORE_TRIES = 50;

/** A rule set that is on offer, with the hash of its content. */
export interface ServedRules {
  id: string;
  rules: Rules;
}

/** The built-in rule sets and `extra`. Throws when a name cannot be served. */
export function rulesToOffer(extra: readonly Rules[]): Rules[] {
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

const contentOf = ({ name, gestures, wins }: Rules): string => JSON.stringify({ name, gestures, wins });

/** The rule sets on offer, and those of older matches. Each is stored by content, so editing a file changes no match. */
export class Catalog {
  readonly #offeredByName = new Map<string, ServedRules>();
  readonly #offeredById = new Map<string, Rules>();
  readonly #retired = new LRUCache<string, Rules>({ max: 16 });

  constructor(
    private readonly store: Store,
    readonly offered: readonly Rules[],
  ) {
    for (const rules of offered) {
      const id = sha256(contentOf(rules)).slice(0, 22);
      this.#offeredByName.set(rules.name, { id, rules });
      this.#offeredById.set(id, rules);
    }
  }

  /** Stores the rule sets on offer that the database does not have. */
  async storeOffered(): Promise<void> {
    const offered = [...this.#offeredByName.values()];
    // A write can lose a race with another node's start, which may not store the same ones.
    for (let tries = 0; tries < STORE_TRIES; tries++) {
      const stored = await Promise.all(offered.map(({ id }) => this.store.matches.ruleSet(id)));
      const missing = offered.filter((_, at) => stored[at].length === 0);
      if (missing.length === 0) return;
      await this.store.write(
        missing.map(({ id, rules }) => [{ kind: 'addRules', row: { id, data: contentOf(rules) } }]),
      );
    }
    throw new Error('Cannot store the rule sets: the database keeps refusing them.');
  }

  served(name: string): ServedRules | undefined {
    return this.#offeredByName.get(name);
  }

  /** The same for a name as it was typed. An unknown one is refused with this code. */
  named(name: string, code: 'not-found' | 'unknown-rules'): ServedRules {
    const found = this.served(name) ?? this.served(tidy(name));
    if (found) return found;
    throw new Refusal(code, describeUnknown('rule set', name, [...this.#offeredByName.keys()]));
  }

  /** The rules with this id, if they are in memory. */
  cached(id: string): Rules | undefined {
    return this.#offeredById.get(id) ?? this.#retired.get(id);
  }

  async byId(id: string): Promise<Rules> {
    return this.cached(id) ?? this.#read(id);
  }

  async #read(id: string): Promise<Rules> {
    const [row] = await this.store.matches.ruleSet(id);
    // Of several callers that have waited for one query, only the first builds the rules.
    const builtMeanwhile = this.cached(id);
    if (builtMeanwhile) return builtMeanwhile;
    const { name, gestures, wins } = JSON.parse(row.data);
    const rules = new Rules(name, gestures, wins);
    this.#retired.set(id, rules);
    return rules;
  }
}
