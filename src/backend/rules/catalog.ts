import { LRUCache } from 'lru-cache';
import { BUILT_IN, builtIn } from '../../core/built-in.ts';
import { describeUnknown, InputError, tidy } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { isPathSegment, NOT_A_SEGMENT } from '../../protocol/requests.ts';
import type { Store } from '../../store/store.ts';
import { contentOf, idOf, rulesFrom } from './content.ts';
import { isBuiltIn, KEPT, storingWrites } from './keeping.ts';

const STORE_TRIES = 50;
/** The rule sets that are not on offer, such as players' own, are kept up to this many wins in all, which is 16 of the largest. */
const MOST_RETIRED_WINS = 520_000;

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
  const unfit = all.find(({ name }) => !isPathSegment(name));
  if (!unfit) return all;
  throw new InputError(
    `The rule set "${unfit.name}" cannot be served: ${NOT_A_SEGMENT}. Give the file another "name".`,
  );
}

/**
 * The rule sets on offer, all in memory, and those of other matches. Each is stored by content, so replacing one
 * changes no match.
 */
export class Catalog {
  /** Rises whenever what is on offer may have changed. */
  version = 0;
  /** Those that the node was started with. They win over published ones of the same name. */
  readonly #fixed: readonly ServedRules[];
  #offeredByName = new Map<string, ServedRules>();
  #offeredById = new Map<string, Rules>();
  readonly #retired = new LRUCache<string, Rules>({
    max: 1000,
    maxSize: MOST_RETIRED_WINS,
    sizeCalculation: ({ wins }) => wins.length + 1,
  });

  /** Players' own rule sets, from when they come until their matches are stored, each with a count of those requests. */
  readonly #brought = new Map<string, { rules: Rules; requests: number }>();

  constructor(
    private readonly store: Store,
    fixed: readonly Rules[],
  ) {
    this.#fixed = fixed.map((rules) => ({ id: idOf(contentOf(rules)), rules }));
    this.offerPublished([]);
  }

  get offered(): Rules[] {
    return [...this.#offeredById.values()];
  }

  /** The ids of the rule files that the node was started with. */
  get ruleFiles(): string[] {
    return this.#fixed.filter(({ rules }) => !isBuiltIn(rules.name)).map(({ id }) => id);
  }

  get hasPublished(): boolean {
    return this.#offeredByName.size > this.#fixed.length;
  }

  isFixed(name: string): boolean {
    return this.#fixed.some(({ rules }) => rules.name === name);
  }

  /** Puts these in the place of all the published rule sets. */
  offerPublished(published: readonly ServedRules[]): void {
    this.version++;
    const before = this.#offeredById;
    const all = [...this.#fixed, ...published.filter(({ rules }) => !this.isFixed(rules.name))];
    this.#offeredByName = new Map(all.map((served) => [served.rules.name, served]));
    this.#offeredById = new Map(all.map(({ id, rules }) => [id, rules]));
    for (const [id, rules] of before) if (!this.#offeredById.has(id)) this.#retired.set(id, rules);
  }

  /** Stores the rule sets on offer that the database lacks or is about to delete, as at a start or after a failover. */
  async storeMissing(): Promise<void> {
    const offered = [...this.#offeredById];
    // A write can be kept waiting too long by another node's start.
    for (let tries = 0; tries < STORE_TRIES; tries++) {
      const areKept = await Promise.all(offered.map(([id]) => this.isKept(id)));
      const missing = offered.filter((_, at) => !areKept[at]);
      if (missing.length === 0) return;
      await this.store.write(missing.map(([id, rules]) => storingWrites(rules.name, id, contentOf(rules))));
    }
    throw new Error('Cannot store the rule sets: the database keeps refusing them.');
  }

  /** Whether the database has the rule set, and nobody has begun to delete it. */
  async isKept(id: string): Promise<boolean> {
    const [row] = await this.store.rules.exists(id);
    return row !== undefined && (row.stamp ?? KEPT) === KEPT;
  }

  /** Frees the memory of the rule sets that any node has deleted. */
  async forgetDeleted(): Promise<void> {
    const forget = async (id: string) => (await this.isKept(id)) || this.#retired.delete(id);
    await Promise.all([...this.#retired.keys()].map(forget));
  }

  offers(id: string): boolean {
    return this.#offeredById.has(id);
  }

  /** The rule set that is on offer under a name, however that was typed. */
  served(name: string): ServedRules | undefined {
    return this.#offeredByName.get(name) ?? this.#offeredByName.get(tidy(name));
  }

  /** The same, but an unknown name is refused with this code. */
  named(name: string, code: 'not-found' | 'unknown-rules'): ServedRules {
    const found = this.served(name);
    if (found) return found;
    throw this.unknown(name, code);
  }

  unknown(name: string, code: 'not-found' | 'unknown-rules'): Refusal {
    return new Refusal(code, describeUnknown('rule set', name, [...this.#offeredByName.keys()]));
  }

  /** The rules with this id, if they are in memory. */
  cached(id: string): Rules | undefined {
    return this.#offeredById.get(id) ?? this.#retired.get(id) ?? this.#brought.get(id)?.rules;
  }

  /** Keeps a player's own rule set at hand while `makeMatch` runs, since until then the database does not have it. */
  async whileBrought<T>({ id, rules }: ServedRules, makeMatch: () => Promise<T>): Promise<T> {
    const brought = this.#brought.get(id) ?? { rules: this.cached(id) ?? rules, requests: 0 };
    this.#brought.set(id, brought);
    brought.requests++;
    try {
      const made = await makeMatch();
      this.#retired.set(id, brought.rules);
      return made;
    } finally {
      if (--brought.requests === 0) this.#brought.delete(id);
    }
  }

  async byId(id: string): Promise<Rules> {
    return this.cached(id) ?? this.#read(id);
  }

  async #read(id: string): Promise<Rules> {
    const [row] = await this.store.rules.content(id);
    // Of several callers that have waited for one query, only the first builds the rules.
    const builtMeanwhile = this.cached(id);
    if (builtMeanwhile) return builtMeanwhile;
    // Whatever named it, a match or the list of published rule sets, has gone since it was read.
    if (!row) throw new Refusal('unavailable', 'The rule set has just been changed. Try again shortly.', 1);
    const rules = rulesFrom(row.data);
    this.#retired.set(id, rules);
    return rules;
  }
}
