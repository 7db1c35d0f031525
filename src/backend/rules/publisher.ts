import { isPrintable, quote, tidy } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { Lanes } from '../../scheduling/lanes.ts';
import { spareTime } from '../../scheduling/spare-time.ts';
import type { Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { newStamp } from '../ids.ts';
import type { Catalog, ServedRules } from './catalog.ts';
import { idOf } from './content.ts';
import { storingWrites } from './keeping.ts';
import { readOffThread } from './off-thread.ts';

const MOST_PUBLISHED = 100;
const MOST_TRIES = 50;
const ROW_ID = 'published';

/** The catalog's row. Until something is published there is none, and so no stamp. */
interface Listing {
  stamp: number | undefined;
  /** The hash of each published rule set's content, under its name. */
  ids: Map<string, string>;
}

/** Changes which rule sets are published, and keeps this node's catalog in step with the database's. */
export class Publisher {
  /** Refreshes go one at a time, so that an older listing never replaces a newer one. */
  readonly #lanes = new Lanes();
  #offeredStamp: number | undefined;
  #nextRefresh: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly catalog: Catalog,
    private readonly now: () => number,
  ) {}

  /** `file` is a JSON rule file, as it came. */
  async publish(typedName: string, file: Uint8Array): Promise<Rules> {
    const name = tidy(typedName);
    if (this.catalog.isFixed(name)) throw nameTaken(name);
    const data = await readOffThread(file, name);
    const id = idOf(data);
    await this.#change((ids) => {
      if (ids.set(name, id).size > MOST_PUBLISHED) {
        throw new Refusal('invalid-request', `At most ${MOST_PUBLISHED} rule sets can be published; remove one first.`);
      }
      return [...storingWrites(name, id, data), { kind: 'putPublishedName', row: { name } }];
    });
    return this.catalog.byId(id);
  }

  /** It is safe to repeat. */
  async remove(typedName: string): Promise<void> {
    const name = tidy(typedName);
    if (!(await this.wasEverPublished(name))) {
      throw this.catalog.isFixed(name)
        ? nameTaken(name)
        : new Refusal('not-found', `No rule set has been published as ${quote(name)}.`);
    }
    await this.#change(async (ids) => {
      const [pool] = await this.store.pools.anyOpenWith(name, this.now());
      if (pool) throw new Refusal('invalid-request', `The pool ${quote(pool.name)} is open, and uses this rule set.`);
      ids.delete(name);
      return [];
    });
  }

  /** The writes to commit with something that needs this rule set. They fail if it has been removed in between. */
  async guardFor(name: string): Promise<Write[]> {
    if (this.catalog.isFixed(name)) return [];
    const listing = await this.#readListing();
    if (!listing.ids.has(name)) throw new Refusal('unknown-rules', `The rule set ${quote(name)} has been removed.`);
    return [listingWrite(listing)];
  }

  async readPublishedIds(): Promise<string[]> {
    return [...(await this.#readListing()).ids.values()];
  }

  async wasEverPublished(name: string): Promise<boolean> {
    // No name has a control character, and PostgreSQL would refuse to look for some of them.
    return isPrintable(name) && (await this.store.rules.everPublished(name)).length > 0;
  }

  /**
   * Offers what the database says is published. If nothing has changed, that takes one small query, which is shared by
   * all who call before it is sent.
   */
  refresh(): Promise<void> {
    this.#nextRefresh ??= Promise.resolve().then(() => this.#lanes.run(ROW_ID, () => this.#offerPublished()));
    return this.#nextRefresh;
  }

  /** For a request that must not go by a published rule set which another node has just changed. */
  async refreshIfShared(): Promise<void> {
    if (this.store.peers && this.catalog.hasPublished) await this.refresh();
  }

  async #offerPublished(): Promise<void> {
    this.#nextRefresh = undefined;
    const { stamp, ids } = await this.#readListing();
    if (stamp === this.#offeredStamp) return;
    const published: ServedRules[] = [];
    for (const id of ids.values()) {
      // A large rule set takes a moment to build, so moves are let in between one and the next.
      if (!this.catalog.cached(id)) await spareTime();
      published.push({ id, rules: await this.catalog.byId(id) });
    }
    this.catalog.offerPublished(published);
    this.#offeredStamp = stamp;
  }

  /** `edit` changes the listing in place, and gives the rows to write with it. It runs again if another node wins. */
  async #change(edit: (ids: Listing['ids']) => Write[] | Promise<Write[]>): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const isWritten = await this.#lanes.run(ROW_ID, async () => {
        const listing = await this.#readListing();
        const otherRows = await edit(listing.ids);
        const [result] = await this.store.write([[listingWrite(listing), ...otherRows]]);
        return result === 'written';
      });
      if (isWritten) return this.refresh();
    }
    throw new Refusal('unavailable', 'The rule sets are being changed by another request. Try again shortly.', 1);
  }

  async #readListing(): Promise<Listing> {
    const [row] = await this.store.rules.catalog();
    return { stamp: row?.stamp, ids: new Map(row ? JSON.parse(row.data) : []) };
  }
}

function listingWrite({ stamp: expected, ids }: Listing): Write {
  const row = { id: ROW_ID, stamp: newStamp(), data: JSON.stringify([...ids]) };
  return expected === undefined ? { kind: 'addCatalog', row } : { kind: 'swapCatalog', row: { ...row, expected } };
}

const nameTaken = (name: string): Refusal =>
  new Refusal('name-taken', `${quote(name)} is a built-in rule set, or a file that this server was started with.`);
