import { LRUCache } from 'lru-cache';
import type { Store } from '../../store/store.ts';
import { sha256 } from '../ids.ts';

export interface Player {
  id: string;
  name: string;
}

/** Who a token belongs to, and what players are called. */
export class Players {
  readonly #byToken = new LRUCache<string, Player>({ max: 50_000 });
  readonly #names = new LRUCache<string, string>({ max: 100_000 });

  constructor(private readonly store: Store) {}

  remember(token: string, player: Player): void {
    this.#byToken.set(token, player);
    this.#names.set(player.id, player.name);
  }

  /** The token's player, if that is known without asking the database. */
  recall(token: string): Player | undefined {
    return this.#byToken.get(token);
  }

  async identify(token: string): Promise<Player | undefined> {
    const [player] = await this.#find(sha256(token), performance.now());
    if (player) this.remember(token, player);
    return player;
  }

  /** A move behind this look-up must outlast a failure that is too brief to count as an outage. */
  #find(hash: string, began: number, tries = 1): Promise<Player[]> {
    return this.store.find.token(hash).catch(async (error) => {
      if (tries === 3 || performance.now() - began > 2500) throw error;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return this.#find(hash, began, tries + 1);
    });
  }

  recallName(id: string): string | undefined {
    return this.#names.get(id);
  }

  async names(ids: readonly string[]): Promise<(id: string) => string> {
    const names = new Map(await Promise.all([...new Set(ids)].map(async (id) => [id, await this.name(id)] as const)));
    return (id) => names.get(id) ?? '';
  }

  async name(id: string): Promise<string> {
    const name = this.recallName(id) ?? (await this.store.find.player(id))[0]?.name ?? '';
    this.#names.set(id, name);
    return name;
  }
}
