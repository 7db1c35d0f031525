import type { Rules } from '../../core/rules.ts';
import type { MatchKey } from '../../store/queries/matches.ts';
import type { PlayerRow, PoolRow, RatingRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { decode } from '../match/codec.ts';
import { type BriefRound, keysOf, type MatchKeys, type MatchRecord } from '../match/record.ts';
import { readRounds } from '../match/stored-rounds.ts';
import type { Directory } from '../players/directory.ts';
import type { Identity } from '../players/player.ts';
import type { Catalog } from '../rules/catalog.ts';
import type { Publisher } from '../rules/publisher.ts';
import type { StampedMatch, WorkingMatch, WorkingPlayer } from './change.ts';

/** Where a batch gets its rows from. */
export interface Sources {
  store: Store;
  catalog: Catalog;
  publisher: Publisher;
  directory: Directory;
  /** How many unfinished matches a player may have. */
  matchLimit: number;
  /** The ids of the rule files that the other running nodes were started with. */
  ruleFilesElsewhere(): string[];
  now(): number;
}

/** Unfinished matches as this node last saw them. Another node may have changed them since. */
export interface MatchCache {
  peek(id: string): StampedMatch | undefined;
  delete(id: string): unknown;
}

/** A row that has been read, or found not to exist. */
type Loaded<Row> = Map<string, Row | undefined>;

const stampsOf = (matches: readonly WorkingMatch[]) => matches.map(({ stored }) => stored?.stamp).join();

function startWork(match: MatchRecord, stored: StampedMatch | null, mayBeStale: boolean): WorkingMatch {
  return { stored, mayBeStale, match, view: undefined, change: undefined };
}

const ratingKey = (player: string, pool: string, rules: string) => JSON.stringify([player, pool, rules]);

/**
 * The rows that one batch has read, with the effects of its commands so far laid over them.
 *
 * Asking for a row that has not been read gives `undefined`, starts the read, and raises `misses`. Whoever sees that
 * count rise must discard what they have worked out, and ask again after `finishReads`.
 */
export class WorkingSet {
  misses = 0;
  #reads: Promise<unknown>[] = [];
  /** The keys that those reads are for. A whole room may ask for one large row, which is then decoded only once. */
  readonly #beingRead = new Map<Loaded<unknown>, Set<string>>();

  readonly #matches: Loaded<WorkingMatch> = new Map();
  /** Match ids by their other keys, and player ids by account. */
  readonly #ids: Loaded<string> = new Map();
  readonly #rounds: Loaded<BriefRound> = new Map();
  readonly #rules: Loaded<Rules> = new Map();
  readonly #keptRules: Loaded<boolean> = new Map();
  readonly #catalogRefreshes: Loaded<void> = new Map();
  readonly #pools: Loaded<PoolRow> = new Map();
  readonly #players: Loaded<WorkingPlayer> = new Map();
  readonly #ratings: Loaded<RatingRow> = new Map();
  readonly #storedRatings: Loaded<RatingRow[]> = new Map();
  readonly #unfinishedCounts: Loaded<number> = new Map();
  readonly #states: Loaded<string> = new Map();
  readonly #identities: Loaded<Identity> = new Map();

  constructor(
    readonly sources: Sources,
    private readonly cache: MatchCache,
  ) {}

  /** Notes that something is missing until this read has ended. */
  waitFor(read: Promise<unknown>): void {
    this.misses++;
    this.#reads.push(read);
  }

  async finishReads(): Promise<void> {
    const reads = this.#reads;
    this.#reads = [];
    this.#beingRead.clear();
    await Promise.all(reads);
  }

  match(id: string): WorkingMatch | undefined {
    const cached = this.#matches.has(id) ? undefined : this.cache.peek(id);
    if (!cached) return this.#get(this.#matches, id, () => this.#readMatch('id', id));
    // A node that has the database to itself makes every change, and empties its cache when one is in doubt.
    const working = startWork(cached.match, cached, this.sources.store.peers !== undefined);
    this.#matches.set(id, working);
    return working;
  }

  /** The match, if a command has already asked for it. A match that a command has just made has none. */
  loadedMatch(id: string): WorkingMatch | undefined {
    return this.#matches.get(id);
  }

  /** Replaces a match that came from the cache with the database's. */
  reloadMatch(id: string): void {
    this.#matches.delete(id);
    this.cache.delete(id);
    this.match(id);
  }

  matchIdWith(key: keyof MatchKeys, value: string): string | undefined {
    return this.#get(this.#ids, `${key} ${value}`, async () => {
      const found = await this.#readMatch(key, value);
      // The whole row has come, so it is kept for the command's next question.
      if (found && !this.#matches.get(found.match.id)) this.#matches.set(found.match.id, found);
      return found?.match.id;
    });
  }

  bundledRound(match: MatchRecord, round: number): BriefRound | undefined {
    const read = async () => (await readRounds(this.sources.store, match, round - 1, 1))[0];
    return this.#get(this.#rounds, `${match.id} ${round}`, read);
  }

  rules(id: string): Rules | undefined {
    const { catalog } = this.sources;
    return catalog.cached(id) ?? this.#get(this.#rules, id, () => catalog.byId(id));
  }

  areRulesKept(id: string): boolean {
    return this.#get(this.#keptRules, id, () => this.sources.catalog.isKept(id)) ?? true;
  }

  /** Brings the catalog up to some time after these matches were read. */
  refreshCatalog(readAfter: readonly WorkingMatch[]): void {
    this.#get(this.#catalogRefreshes, stampsOf(readAfter), () => this.sources.publisher.refresh());
  }

  /** The pool as it was at some time after these matches were read. So it is read again for each set of their stamps. */
  pool(name: string, readAfter: readonly WorkingMatch[]): PoolRow | undefined {
    const key = `${stampsOf(readAfter)} ${name}`;
    return this.#get(this.#pools, key, async () => (await this.sources.store.pools.byName(name))[0]);
  }

  player(id: string): WorkingPlayer | undefined {
    return this.#get(this.#players, id, async () => {
      const rows = await this.sources.store.players.withQueueSeats(id);
      if (rows.length === 0) return undefined;
      const queues = new Map<string, string>();
      for (const { queue, match_id } of rows) if (queue && match_id) queues.set(queue, match_id);
      return { row: rows[0], storedStamp: rows[0].stamp, queues };
    });
  }

  loadedPlayer(id: string): WorkingPlayer | undefined {
    return this.#players.get(id);
  }

  playerIdWith(account: string): string | undefined {
    const read = async () => (await this.sources.store.players.idWithAccount(account))[0]?.player_id;
    return this.#get(this.#ids, `account ${account}`, read);
  }

  rating(player: string, pool: string, rules: string): RatingRow | undefined {
    const read = async () => (await this.sources.store.ratings.one(player, pool, rules))[0];
    return this.#get(this.#ratings, ratingKey(player, pool, rules), read);
  }

  ratings(player: string): RatingRow[] {
    const stored = this.#get(this.#storedRatings, player, () => this.sources.store.ratings.allOf(player)) ?? [];
    const newest = new Map(stored.map((row) => [ratingKey(player, row.pool, row.rules), row]));
    for (const [key, row] of this.#ratings) if (row?.player_id === player) newest.set(key, row);
    return [...newest.values()];
  }

  unfinishedCount(player: string): number {
    const read = async () => (await this.sources.store.players.countUnfinished(player))[0]?.count;
    return this.#get(this.#unfinishedCounts, player, read) ?? 0;
  }

  state(player: string): string | undefined {
    return this.#get(this.#states, player, async () => (await this.sources.directory.read(player))?.state);
  }

  identity(player: string): Identity | undefined {
    const { directory } = this.sources;
    return directory.cachedIdentity(player) ?? this.#get(this.#identities, player, () => directory.identity(player));
  }

  /** Lays a command's match over the stored one, for the later commands to see. */
  setMatch(match: MatchRecord): WorkingMatch {
    const known = this.#matches.get(match.id);
    if (known) {
      const { slot } = known.match.status === 'waiting' ? keysOf(known.match) : { slot: null };
      if (slot && match.status !== 'waiting') this.#ids.set(`slot ${slot}`, undefined);
      known.match = match;
      return known;
    }
    for (const [key, value] of Object.entries(keysOf(match))) if (value) this.#ids.set(`${key} ${value}`, match.id);
    const working = startWork(match, null, false);
    this.#matches.set(match.id, working);
    return working;
  }

  setPlayer(row: PlayerRow): WorkingPlayer {
    const working = this.#players.get(row.id) ?? { storedStamp: null, row, queues: new Map() };
    working.row = row;
    this.#players.set(row.id, working);
    if (row.account) this.#ids.set(`account ${row.account}`, row.id);
    return working;
  }

  /** Lays any other row over the stored ones, if a later command could read it. */
  noteWrite({ kind, row }: Write): void {
    if (kind === 'putRating') this.#ratings.set(ratingKey(row.player_id, row.pool, row.rules), row);
    // A batch must not store a rule set twice. A later match checks its stamp instead, and at worst is decided again.
    if (kind === 'putRules') this.#keptRules.set(row.id, true);
    if (kind === 'addOpenSeat') {
      if (row.queue) this.#players.get(row.player_id)?.queues.set(row.queue, row.match_id);
      const count = this.#unfinishedCounts.get(row.player_id);
      if (count !== undefined) this.#unfinishedCounts.set(row.player_id, count + 1);
    }
  }

  async #readMatch(key: MatchKey, value: string): Promise<WorkingMatch | undefined> {
    const [row] = await this.sources.store.matches.find(key, value);
    if (!row) return undefined;
    const match = decode(row.data);
    return startWork(match, { match, stamp: row.stamp }, false);
  }

  #get<Row>(loaded: Loaded<Row>, key: string, read: () => Promise<Row | undefined>): Row | undefined {
    if (loaded.has(key)) return loaded.get(key);
    const beingRead = this.#beingRead.get(loaded) ?? new Set();
    if (beingRead.has(key)) {
      this.misses++;
      return undefined;
    }
    this.#beingRead.set(loaded, beingRead.add(key));
    // By the time that the read ends, another command may have laid a newer row there.
    this.waitFor(read().then((row) => loaded.has(key) || loaded.set(key, row)));
    return undefined;
  }
}
