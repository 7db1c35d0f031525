import { spareTime } from '../../scheduling/spare-time.ts';
import type { Store } from '../../store/store.ts';
import type { Change } from '../../store/writes.ts';
import type { Heartbeat } from '../clocks/heartbeat.ts';
import { newStamp } from '../ids.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Catalog } from '../rules/catalog.ts';
import { KEPT } from '../rules/keeping.ts';
import type { Publisher } from '../rules/publisher.ts';

const PAGE = 500;
/** A place that was asked for just before a change may be stored just after it, so the queues are gone through again. */
const LOOKS_AFTER_A_CHANGE = 3;
/** A place whose row is locked is left to the next look. */
const MOST_TRIES = 2;

/**
 * Clears up after rule sets that are no longer on offer: their places in queues, their rows, and their memory.
 *
 * A match may be made with a rule set at any moment, by a commit that hangs for any length of time. So deleting one
 * takes steps:
 *
 * 1. It gets a stamp other than `KEPT`. That fails while a new match's commit has the row, and afterwards no match can be
 *    stored with it, unless the same commit stores the rule set again.
 * 2. Only then is it asked whether anything names it. If so, it gets `KEPT` back.
 * 3. It is deleted, if it still has the stamp.
 */
export class RuleSetUpkeep {
  #catalogVersion: number | undefined;
  #looksDue = 0;
  /** The id after which the next page of stored rule sets begins. */
  #after = '';

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
    private readonly heartbeat: Heartbeat,
  ) {}

  /** Reading a place in a queue is what withdraws it, if its rules have gone. */
  async withdrawStranded(): Promise<void> {
    if (this.#catalogVersion !== this.catalog.version) this.#looksDue = LOOKS_AFTER_A_CHANGE;
    this.#catalogVersion = this.catalog.version;
    if (this.#looksDue === 0) return;
    const places = await this.store.matches.idsInQueues();
    await Promise.all(
      places.map(({ id }) => this.ledger.submit({ type: 'read', match: id }, { mostTries: MOST_TRIES })),
    );
    this.#looksDue--;
  }

  /** Goes through one page of the stored rule sets. */
  async deleteUnused(): Promise<void> {
    const page = await this.store.rules.deletable(this.#after, PAGE);
    this.#after = page.length === PAGE ? page[PAGE - 1].id : '';
    for (const { id, stamp, match_id } of page) {
      const isHalfDeleted = stamp !== KEPT;
      const mayBeUnused = match_id === null && !this.catalog.offers(id);
      if (isHalfDeleted || (mayBeUnused && !(await this.#isWanted(id)))) await this.#delete(id, stamp);
    }
    await this.catalog.forgetDeleted();
  }

  async #delete(id: string, expected: number): Promise<void> {
    // SQLite answers at once, so a page of these would otherwise let no move in until its end.
    await spareTime();
    const stamp = newStamp();
    const [marking] = await this.store.write([[{ kind: 'swapRuleStamp', row: { id, stamp, expected } }]]);
    if (marking !== 'written') return;
    const keep: Change = [{ kind: 'swapRuleStamp', row: { id, stamp: KEPT, expected: stamp } }];
    const drop: Change = [
      { kind: 'dropRuleStamp', row: { id, expected: stamp } },
      { kind: 'dropRules', row: { id } },
    ];
    await this.store.write([(await this.#isWanted(id)) ? keep : drop]);
  }

  async #isWanted(id: string): Promise<boolean> {
    const [uses, published, fromFiles] = await Promise.all([
      this.store.rules.anyUse(id),
      this.publisher.readPublishedIds(),
      this.heartbeat.readRuleFilesOnOffer(),
    ]);
    return uses.length > 0 || published.includes(id) || fromFiles.includes(id);
  }
}
