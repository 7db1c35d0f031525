import type { Hint } from '../../store/driver.ts';
import type { Store } from '../../store/store.ts';
import type { Committed, Ledger } from '../ledger/ledger.ts';
import type { FanOut } from './fan-out.ts';

/** Brings other nodes' commits to the subscribers on this one. It only reads: the ledger announces whatever is read. */
export class OtherNodes {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly fanOut: FanOut,
  ) {}

  /** Another node says that it has written a match. */
  async hear({ id, stamp, audience }: Hint): Promise<void> {
    this.ledger.uncacheUnless(id, stamp);
    if (this.fanOut.isNewsHere(id, stamp, audience)) await this.#read(id);
  }

  /** Compares all that is watched with the database, since hints can be lost. */
  async catchUp(): Promise<void> {
    await Promise.all([
      ...this.fanOut.newestStates().map((state) => this.#catchUpOnMatch(state)),
      ...this.fanOut.followedPlayers().map((player) => this.#catchUpOnPlayer(player)),
    ]);
  }

  async #catchUpOnMatch(shown: Committed): Promise<void> {
    const { id, status } = shown.match;
    const [row] = await this.store.matches.stampOf(id);
    if (row) await this.hear({ id, stamp: row.stamp, audience: [] });
    // Retention may have dropped a finished match, but only a failover loses another.
    else if (status !== 'finished') this.fanOut.rewind(shown);
  }

  async #catchUpOnPlayer(player: string): Promise<void> {
    const open = await this.store.matches.idsOpenTo(player);
    const shown = this.fanOut.matchesShownTo(player);
    await Promise.all(open.filter(({ id }) => !shown.has(id)).map(({ id }) => this.#read(id)));
  }

  async #read(match: string): Promise<void> {
    await this.ledger.submit({ type: 'read', match }, { followsHint: true });
  }
}
