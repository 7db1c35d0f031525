import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Leader, List, NewPlayer, Profile } from '../protocol/types.ts';
import type { Player } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { newId, sha256 } from './ids.ts';
import { type Page, paged } from './paging.ts';

export class Players {
  readonly #byToken = new LRUCache<string, Player>({ max: 50_000 });

  constructor(private readonly store: Store) {}

  async signUp(name: string): Promise<NewPlayer> {
    const player = { id: newId(), name };
    const token = randomBytes(24).toString('hex');
    await this.store.addPlayer(player, sha256(token));
    return { ...player, token };
  }

  /** The token's player, if that is known without asking the database. */
  recall(token: string): Player | undefined {
    return this.#byToken.get(token);
  }

  async identify(token: string): Promise<Player | undefined> {
    const player = await this.store.playerByToken(sha256(token));
    if (player) this.#byToken.set(token, player);
    return player;
  }

  async profile({ id, name }: Player): Promise<Profile> {
    const [outcomes, ratings] = await Promise.all([this.store.outcomes(id), this.store.ratings(id)]);
    const count = (outcome: string) => outcomes.find((row) => row.outcome === outcome)?.count ?? 0;
    return { id, name, wins: count('win'), losses: count('loss'), draws: count('draw'), ratings };
  }

  leaderboard(rules: string, page: Page): Promise<List<Leader>> {
    return paged(page, (skip, most) => this.store.leaders(rules, skip, most));
  }
}
