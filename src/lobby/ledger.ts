import { LRUCache } from 'lru-cache';
import type { Rules } from '../core/rules.ts';
import { Refusal } from '../protocol/codes.ts';
import type { Change, StoredMatch, Write } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Catalog } from './catalog.ts';
import { isId } from './ids.ts';
import { ratingChange } from './ratings.ts';

/** Gives the next match, or the same one for no change, or throws a refusal. It may be run more than once. */
export type Step = (match: StoredMatch, rules: Rules) => StoredMatch;

interface Job<T> {
  resolve(value: T): void;
  reject(error: unknown): void;
}

interface Update extends Job<StoredMatch> {
  step: Step;
  /** Whether it must start from the database rather than the cache. */
  fresh: boolean;
  refusal?: unknown;
}

interface Entry {
  match: StoredMatch;
  rules: Rules;
}

/** A change, and what to do once it is known whether it was written. */
interface Pending {
  change: Change;
  done(written: boolean): void;
}

const notFound = () => new Refusal('not-found', 'There is no such match.');

const ROUNDS_A_BUNDLE = 16;
const BUSY_BATCH = 8;

function write(before: StoredMatch | null, after: StoredMatch): Write {
  const bundle = after.recent.length >= ROUNDS_A_BUNDLE ? after.recent : null;
  return { before, after: bundle ? { ...after, recent: [] } : after, bundle, rate: ratingChange(before, after) };
}

/**
 * The only path between matches and the database. Whatever arrives together shares one commit, and a match's
 * steps fold into one write. Nobody hears of a change before it is committed. The cache is only a guess at
 * what is stored: a write confirms it through the revision, and any other answer comes from a fresh read.
 */
export class Ledger {
  readonly #cache = new LRUCache<string, Entry>({ max: 20_000 });
  #updates = new Map<string, Update[]>();
  #saves: (Job<boolean> & { change: Change })[] = [];
  #busy = false;
  #running: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly catalog: Catalog,
    /** Told of each committed state that this node learns of, in order. */
    private readonly publish: (match: StoredMatch) => void,
  ) {}

  /** The match as last seen, which may be out of date. */
  peek(id: string): StoredMatch | undefined {
    return this.#cache.peek(id)?.match;
  }

  forget(id: string): void {
    this.#cache.delete(id);
  }

  read(id: string): Promise<StoredMatch> {
    return this.update(id, (match) => match, true);
  }

  /** Applies a step, again if another node got there first, and gives a committed match that includes it. */
  update(id: string, step: Step, fresh = false): Promise<StoredMatch> {
    return new Promise((resolve, reject) => {
      if (isId(id)) this.#enqueue(id, [{ step, fresh, resolve, reject }]);
      else reject(notFound());
    });
  }

  /** Writes matches together or not at all. False means that a race was lost, and the caller should start over. */
  save(...pairs: [before: StoredMatch | null, after: StoredMatch][]): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#saves.push({ change: pairs.map(([before, after]) => write(before, after)), resolve, reject });
      this.#running ??= this.#run();
    });
  }

  async idle(): Promise<void> {
    await this.#running;
  }

  #enqueue(id: string, updates: Update[], ahead = false): void {
    const queued = this.#updates.get(id);
    if (!queued) this.#updates.set(id, updates);
    else if (ahead) queued.unshift(...updates);
    else queued.push(...updates);
    this.#running ??= this.#run();
  }

  async #run(): Promise<void> {
    while (this.#updates.size > 0 || this.#saves.length > 0) {
      // Everything that has reached the sockets by now joins this batch. Under load, a moment more saves commits.
      await new Promise((resolve) => (this.#busy ? setTimeout(resolve, 1) : setImmediate(resolve)));
      const { updates, saves } = this.#takeBatch();
      this.#busy = updates.size >= BUSY_BATCH;
      try {
        const pending = await this.#prepare(updates);
        await this.#commit([...pending, ...saves.map(({ change, resolve }) => ({ change, done: resolve }))]);
      } catch (error) {
        // The commit may or may not have happened, so what is in memory can no longer be trusted.
        this.#cache.clear();
        // Those queued behind it are told now too, rather than after a timeout of their own.
        for (const batch of [{ updates, saves }, this.#takeBatch()]) {
          for (const job of [...[...batch.updates.values()].flat(), ...batch.saves]) job.reject(error);
        }
      }
    }
    this.#running = undefined;
  }

  #takeBatch() {
    const batch = { updates: this.#updates, saves: this.#saves };
    [this.#updates, this.#saves] = [new Map(), []];
    return batch;
  }

  async #prepare(batch: Map<string, Update[]>): Promise<Pending[]> {
    const cached = new Map<string, Entry>();
    const wanted: string[] = [];
    for (const [id, updates] of batch) {
      const entry = updates.some(({ fresh }) => fresh) ? undefined : this.#cache.get(id);
      if (entry) cached.set(id, entry);
      else wanted.push(id);
    }
    const loaded = new Map<string, Entry>();
    for (const match of await this.store.matches(wanted)) {
      loaded.set(match.id, this.#learn(match, await this.catalog.stored(match.rulesId)));
    }

    const pending: Pending[] = [];
    for (const [id, updates] of batch) {
      const entry = cached.get(id) ?? loaded.get(id);
      if (!entry) {
        for (const update of updates) update.reject(notFound());
        continue;
      }
      const folded = fold(entry, updates);
      const done = (confirmed: boolean) => (confirmed ? answer(updates, folded.after) : this.#retry(id, updates));
      if (folded.after === entry.match) done(loaded.has(id));
      else pending.push({ change: [folded], done });
    }
    return pending;
  }

  async #commit(pending: Pending[]): Promise<void> {
    if (pending.length === 0) return;
    const written = await this.store.commit(pending.map(({ change }) => change));
    for (const [at, { change, done }] of pending.entries()) {
      for (const { after } of written[at] ? change : []) {
        this.#learn(after, this.#cache.peek(after.id)?.rules ?? (await this.catalog.stored(after.rulesId)));
      }
      done(written[at]);
    }
  }

  #retry(id: string, updates: Update[]): void {
    this.forget(id);
    this.#enqueue(id, updates, true);
  }

  #learn(match: StoredMatch, rules: Rules): Entry {
    const entry = { match, rules };
    this.#cache.set(match.id, entry);
    this.publish(match);
    return entry;
  }
}

function fold({ match: before, rules }: Entry, updates: Update[]): Write {
  let match = before;
  for (const update of updates) {
    update.refusal = undefined;
    try {
      match = update.step(match, rules);
    } catch (error) {
      update.refusal = error;
    }
  }
  return write(before, match);
}

function answer(updates: Update[], match: StoredMatch): void {
  for (const { refusal, resolve, reject } of updates) {
    if (refusal) reject(refusal);
    else resolve(match);
  }
}
