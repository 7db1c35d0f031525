import type { Store } from '../../store/store.ts';
import type { Committed, Ledger } from '../ledger/ledger.ts';
import type { MatchView } from '../match/view.ts';

/** Hears every committed state that the node learns of, so it may hear a version twice. */
export interface Watcher {
  show(view: MatchView): void;
}

/** Who hears of which match, whichever node changes it. */
export class Watchers {
  readonly #byMatch = new Map<string, { watchers: Set<Watcher>; stamp?: number }>();

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  /** Add a watcher before reading the match, or a change that falls between the two is missed. */
  add(id: string, watcher: Watcher): void {
    const watched = this.#byMatch.get(id) ?? { watchers: new Set() };
    watched.watchers.add(watcher);
    this.#byMatch.set(id, watched);
  }

  remove(id: string, watcher: Watcher): void {
    const watchers = this.#byMatch.get(id)?.watchers;
    watchers?.delete(watcher);
    if (watchers?.size === 0) this.#byMatch.delete(id);
  }

  announce({ view, stamp }: Committed): void {
    const watched = this.#byMatch.get(view.id);
    if (!watched) return;
    watched.stamp = stamp;
    for (const watcher of watched.watchers) watcher.show(view);
  }

  /** The database has held the match with this stamp. If that is news to its watchers, a read tells them. */
  async hear(id: string, stamp: number): Promise<void> {
    this.ledger.correct(id, stamp);
    const watched = this.#byMatch.get(id);
    if (watched && watched.stamp !== stamp) await this.ledger.submit({ type: 'read', match: id });
  }

  /** Hints can be lost, so watched matches are also compared with the database now and then. */
  async catchUp(): Promise<void> {
    const shown = [...this.#byMatch].filter(([, { stamp }]) => stamp !== undefined);
    await Promise.all(
      shown.map(async ([id, watched]) => {
        const before = watched.stamp;
        const [row] = await this.store.find.stamp(id);
        if (row && row.stamp !== before) await this.hear(id, row.stamp);
      }),
    );
  }
}
