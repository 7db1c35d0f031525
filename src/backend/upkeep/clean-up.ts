import type { PlayerRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Directory } from '../players/directory.ts';

const PAGE = 500;

/**
 * Carries out what follows from a ban, an erasure or a sign-out: it ends the player's matches, deletes their dead tokens,
 * and hides or deletes their ratings. That is done at once, and again a few seconds later, in case another node let
 * something slip in before it heard, or this one crashed halfway.
 */
export class CleanUp {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly directory: Directory,
  ) {}

  /** `finalAsOf` is given for the second time. */
  async afterChange(player: PlayerRow, finalAsOf?: number): Promise<void> {
    if (player.state !== 'active') await this.#evict(player.id);
    for (;;) {
      const tokens = await this.store.players.endedTokensOf(player, PAGE);
      const command = { type: 'clean-up', player: player.id, deadTokens: tokens.map(({ hash }) => hash) } as const;
      const isLastPage = tokens.length < PAGE;
      await this.ledger.submit(isLastPage ? { ...command, finalAsOf } : command);
      if (isLastPage) return;
    }
  }

  /** Cleans up the players for whom the second time has come, and deletes the tokens that have expired. */
  async runDue(now: number): Promise<void> {
    const cleanUp = async ({ id }: { id: string }) => {
      const player = await this.directory.read(id);
      if (player) await this.afterChange(player, now);
    };
    await Promise.all((await this.store.players.idsToCleanUp(now, PAGE)).map(cleanUp));
    await this.#deleteExpiredTokens(now);
  }

  /**
   * Only the newest of the matches that are reserved for a player come at a time, so this repeats until no new one comes.
   * A group stays open to a player who has resigned from it.
   */
  async #evict(player: string): Promise<void> {
    const done = new Set<string>();
    for (;;) {
      const open = (await this.store.matches.idsOpenTo(player)).filter(({ id }) => !done.has(id));
      if (open.length === 0) return;
      await Promise.all(open.map(({ id }) => this.ledger.submit({ type: 'evict', match: id, evicted: player })));
      for (const { id } of open) done.add(id);
    }
  }

  async #deleteExpiredTokens(now: number): Promise<void> {
    for (;;) {
      const expired = await this.store.players.tokensExpiredBy(now, PAGE);
      if (expired.length === 0) return;
      const [result] = await this.store.write([expired.map((row) => ({ kind: 'dropToken', row }))]);
      // After a conflict, another node is at the same work.
      if (result !== 'written' || expired.length < PAGE) return;
    }
  }
}
