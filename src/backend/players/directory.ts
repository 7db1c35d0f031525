import { LRUCache } from 'lru-cache';
import type { Refusal } from '../../protocol/codes.ts';
import { shared } from '../../scheduling/repeat.ts';
import type { PlayerRow, TokenRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import { sha256 } from '../ids.ts';
import { banned, unauthorized } from '../refusals.ts';
import { type Identity, type IdentityOf, isTokenCurrent, NOBODY } from './player.ts';

/** A player, as one of their tokens shows them. Having one does not mean that the token is still good. */
export interface Player {
  readonly id: string;
  readonly token: Omit<TokenRow, 'player_id'>;
  /** Whether the database had the token when it was last asked, and the directory's `generation` at the time. */
  lastCheck: { isStored: boolean; generation: number; entry: Entry | undefined };
}

/** A player's place in the cache. Their tokens point at it, which spares each request several look-ups. */
interface Entry {
  row: PlayerRow;
  isCached: boolean;
}

/** Who has sent a request, and when it reached the node. */
export interface Sender {
  player: Player;
  receivedAt: number;
}

/** A change is committed a little after the time that it carries, so each look for changes reaches this far back. */
const OVERLAP_MS = 10_000;
/** The cache is not believed once the last look for changes is this old. A ban must hold within 5 seconds. */
const TRUST_MS = 2500;

/** A cache of whom each token belongs to, of whether they may play, and of what players are called. */
export class Directory {
  readonly #byToken = new LRUCache<string, Player>({ max: 50_000 });
  readonly #byId = new LRUCache<string, Entry>({
    max: 100_000,
    dispose(entry) {
      entry.isCached = false;
    },
  });
  /** Rises whenever the cache is thrown away. */
  #generation = 0;
  #lastCatchUp: { at: number; elapsed: number } | undefined;

  constructor(
    private readonly store: Store,
    private readonly time: { now(): number; elapsed(): number },
  ) {}

  /** The token's player, if the node has seen the token lately. */
  cachedToken(token: string): Player | undefined {
    return this.#byToken.get(token);
  }

  /** Looks a token up. */
  async identify(token: string): Promise<Player | undefined> {
    const [row] = await this.store.players.token(sha256(token));
    return row && (await this.read(row.player_id)) && this.cacheToken(token, row);
  }

  cacheToken(token: string, { player_id, hash, epoch, expires_at }: TokenRow): Player {
    const lastCheck = { isStored: true, generation: this.#generation, entry: undefined };
    const player = { id: player_id, token: { hash, epoch, expires_at }, lastCheck };
    this.#byToken.set(token, player);
    return player;
  }

  /** Whether `objection` can be believed. If not, `confirm` must come first. */
  isUpToDate(player: Player): boolean {
    const { lastCheck } = player;
    if (!this.#hasCaughtUp || lastCheck.generation !== this.#generation) return false;
    return !lastCheck.isStored || this.#rowOf(player) !== undefined;
  }

  /** Reads whatever the node may have missed about the player. It fails while the database is away. */
  async confirm(player: Player): Promise<void> {
    await this.readChangesIfBehind();
    if (this.isUpToDate(player)) return;
    const generation = this.#generation;
    const [tokens, row] = await Promise.all([this.store.players.token(player.token.hash), this.read(player.id)]);
    player.lastCheck = { isStored: tokens.length > 0 && row !== undefined, generation, entry: undefined };
  }

  /** Why the player may not act, if they may not. A token that expires is judged as at the time `at`. */
  objection(player: Player, at = this.time.now()): Refusal | undefined {
    const { token, lastCheck } = player;
    const row = this.#rowOf(player);
    if (!lastCheck.isStored || (row && !isTokenCurrent(token, row, at))) return unauthorized();
    return row?.state === 'banned' ? banned() : undefined;
  }

  /** Reads a player from the database. */
  async read(id: string): Promise<PlayerRow | undefined> {
    const [row] = await this.store.players.byId(id);
    return row && this.learn(row);
  }

  /** Gives the newer of this row and the one that is known, since reads can end in any order. */
  learn(row: PlayerRow): PlayerRow {
    const entry = this.#byId.get(row.id);
    if (!entry) this.#byId.set(row.id, { row, isCached: true });
    else if ((row.changed_at ?? 0) >= (entry.row.changed_at ?? 0)) entry.row = row;
    return entry?.row ?? row;
  }

  cachedIdentity(id: string): Identity | undefined {
    return this.#byId.get(id)?.row;
  }

  async identity(id: string): Promise<Identity> {
    return this.cachedIdentity(id) ?? (await this.read(id)) ?? NOBODY;
  }

  async identities(ids: readonly string[]): Promise<IdentityOf> {
    const found = new Map(
      await Promise.all([...new Set(ids)].map(async (id) => [id, await this.identity(id)] as const)),
    );
    return (id) => found.get(id) ?? NOBODY;
  }

  /** Learns of the players that any node has changed since the last time. */
  readonly readChanges = shared(async () => {
    const began = { at: this.time.now(), elapsed: this.time.elapsed() };
    const since = (this.#lastCatchUp ?? began).at - OVERLAP_MS;
    for (const row of await this.store.players.changedSince(since)) this.learn(row);
    this.#lastCatchUp = began;
  });

  async readChangesIfBehind(): Promise<void> {
    while (!this.#hasCaughtUp) await this.readChanges();
  }

  /** For when the database may have failed over, and lost commits that the cache still shows. */
  forgetAll(): void {
    this.#generation++;
    this.#byId.clear();
  }

  #rowOf({ id, lastCheck }: Player): PlayerRow | undefined {
    if (!lastCheck.entry?.isCached) lastCheck.entry = this.#byId.get(id);
    return lastCheck.entry?.row;
  }

  /** A node that has the database to itself makes every change, and so misses none. */
  get #hasCaughtUp(): boolean {
    if (!this.store.peers) return true;
    return this.#lastCatchUp !== undefined && this.time.elapsed() - this.#lastCatchUp.elapsed < TRUST_MS;
  }
}
