import { LRUCache } from 'lru-cache';
import { Refusal } from '../../protocol/codes.ts';
import { sleep } from '../../store/sleep.ts';
import type { PlayerRow, Store, TokenRow } from '../../store/store.ts';
import { sha256 } from '../ids.ts';
import { banned, ERASED_NAME, isLive } from './commands.ts';

/** A player, as one of their tokens shows them. */
export interface Player {
  id: string;
  token: Pick<TokenRow, 'epoch' | 'expires_at'>;
}

export const unauthorized = (): Refusal =>
  new Refusal('unauthorized', 'This needs the token of a known player. POST /v1/players gives one.');

/** A change is committed a little after the time that it carries. */
const OVERLAP_MS = 10_000;

/** Who a token belongs to, and what players are called: in memory, and kept up with what other nodes change. */
export class Directory {
  readonly #byToken = new LRUCache<string, Player>({ max: 50_000 });
  readonly #byId = new LRUCache<string, PlayerRow>({ max: 100_000 });
  #heardUpTo: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {}

  learn(row: PlayerRow): PlayerRow {
    const known = this.#byId.peek(row.id);
    const newest = known && (known.changed_at ?? 0) > (row.changed_at ?? 0) ? known : row;
    this.#byId.set(row.id, newest);
    return newest;
  }

  remember(token: string, { player_id, epoch, expires_at }: Omit<TokenRow, 'hash'>): Player {
    const player = { id: player_id, token: { epoch, expires_at } };
    this.#byToken.set(token, player);
    return player;
  }

  /** The token's player, if that is known without asking the database. The token may be no good any more. */
  recall(token: string): Player | undefined {
    const player = this.#byToken.get(token);
    return player && this.#byId.get(player.id) && player;
  }

  /** Tries again if it fails: a move behind it must outlast a failure that is too brief to count as an outage. */
  async identify(token: string, began = performance.now(), tries = 1): Promise<Player | undefined> {
    try {
      const [row] = await this.store.find.token(sha256(token));
      return row && (await this.read(row.player_id)) && this.remember(token, row);
    } catch (error) {
      if (tries === 3 || performance.now() - began > 2500) throw error;
      await sleep(300);
      return this.identify(token, began, tries + 1);
    }
  }

  /** Why a token is no good, if it is not. */
  objection({ id, token }: Player): Refusal | undefined {
    // A player who has dropped out of memory has not changed lately, or they would have been put back.
    const row = this.#byId.peek(id);
    if (row ? !isLive(token, row, this.now()) : (token.expires_at ?? Infinity) <= this.now()) return unauthorized();
    return row?.state === 'banned' ? banned() : undefined;
  }

  /** From the database. */
  async read(id: string): Promise<PlayerRow | undefined> {
    const [row] = await this.store.find.player(id);
    return row && this.learn(row);
  }

  recallName(id: string): string | undefined {
    return this.#byId.get(id)?.name;
  }

  async name(id: string): Promise<string> {
    return this.recallName(id) ?? (await this.read(id))?.name ?? ERASED_NAME;
  }

  async names(ids: readonly string[]): Promise<(id: string) => string> {
    const names = new Map(await Promise.all([...new Set(ids)].map(async (id) => [id, await this.name(id)] as const)));
    return (id) => names.get(id) ?? ERASED_NAME;
  }

  /** Learns of the players that any node has changed since the last time. */
  async catchUp(): Promise<void> {
    const now = this.now();
    this.#heardUpTo ??= now;
    for (const row of await this.store.list.playersChanged(this.#heardUpTo - OVERLAP_MS)) this.learn(row);
    this.#heardUpTo = now;
  }
}
