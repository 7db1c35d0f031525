import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow, RatingRow, Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import type { Catalog } from '../house/catalog.ts';
import { isId } from '../ids.ts';
import { decode } from '../match/codec.ts';
import { keysOf, type MatchRecord } from '../match/record.ts';
import { MatchView } from '../match/view.ts';
import { type Directory, type Sender, unauthorized } from '../players/directory.ts';
import { type MatchEntry, PendingChange, type PlayerEntry, type StampedMatch } from './change.ts';
import { type Command, type Facts, type Plan, plan } from './commands.ts';

export interface Sources {
  store: Store;
  catalog: Catalog;
  directory: Directory;
  mostUnfinished: number;
  now(): number;
}

/** Stops a command that needs something which is still being read. */
export class Unread {
  constructor(readonly reading: Promise<unknown>) {}
}

/** A command's answer or refusal. If it has a `change`, it stands only once that is written. */
export interface Outcome {
  change?: PendingChange;
  answer?: MatchEntry;
  player?: PlayerRow;
  error?: unknown;
  again?: true;
}

export const noSuchMatch = (): Refusal => new Refusal('not-found', 'There is no such match.');

/** One batch while it is decided: what has been read, with the effect of each command so far laid over it. */
export class Draft implements Facts {
  readonly changes = new Set<PendingChange>();
  readonly #matches = new Map<string, MatchEntry | undefined>();
  readonly #players = new Map<string, PlayerEntry | undefined>();
  readonly #ratings = new Map<string, RatingRow | undefined>();
  readonly #allRatings = new Map<string, RatingRow[]>();
  readonly #unfinished = new Map<string, number>();
  readonly #keys = new Map<string, string | undefined>();
  readonly #states = new Map<string, string | undefined>();
  readonly #rules = new Map<string, Rules>();
  readonly #names = new Map<string, string>();
  /** The guarded rows that the present command has looked at. */
  #seen = { matches: [] as MatchEntry[], players: [] as PlayerEntry[] };
  now = 0;

  constructor(
    private readonly sources: Sources,
    private readonly cache: { get(id: string): StampedMatch | undefined; delete(id: string): unknown },
  ) {}

  /** Decides a command. Gives nothing if it must wait for the next batch, and may throw `Unread`. */
  take(command: Command, sender?: Sender): Outcome | undefined {
    this.now = this.sources.now();
    this.#seen = { matches: [], players: [] };
    let planned: Plan = { decisions: [], writes: [] };
    let error: unknown;
    try {
      if (sender) this.#requireRightToAct(sender);
      planned = plan(command, this);
    } catch (thrown) {
      if (thrown instanceof Unread) throw thrown;
      error = thrown;
    }
    const { decisions, writes, player } = planned;
    const { matches, players } = this.#seen;
    const isChanged = ({ match }: Plan['decisions'][0]) => match !== this.#matches.get(match.id)?.match;
    const isWrite =
      writes.length > 0 || decisions.some(isChanged) || (player && player !== this.#players.get(player.id)?.row);

    // A write confirms a guess through its stamp. Any other answer must come from the database.
    const guesses = isWrite ? [] : matches.filter((entry) => entry.isGuess && !entry.change);
    for (const { match } of guesses) this.#matches.delete(match.id) && this.cache.delete(match.id);
    if (guesses.length > 0) return this.take(command, sender);

    // A command goes with the change whose rows it has seen. Changes are never joined, so that one conflict stays small.
    const seen = [...matches, ...players];
    const joined = seen.find(({ change }) => change)?.change;
    const another = seen.some(({ change }) => change && change !== joined);
    const claims =
      decisions.some(({ match }) => !this.#matches.has(match.id)) || writes.some(({ kind }) => kind === 'addAccount');
    if (another || (claims && joined?.claims)) return undefined;

    const views = decisions.map(({ match }) => new MatchView(match, this.#name));
    const change = joined ?? (isWrite ? new PendingChange() : undefined);
    const [answer] = decisions.map(({ match }, at) => this.#lay(match, views[at], change));
    if (change && isWrite) {
      this.changes.add(change);
      if (player) players.push(this.#layPlayer(player));
      change.add(writes, players);
      change.claims ||= claims;
      for (const { events } of decisions) change.events.push(...events);
      for (const write of writes) this.#note(write);
    }
    return { change, answer, player, error: error ?? planned.refusal, again: planned.again };
  }

  match(id: string): MatchRecord {
    const match = this.find(id);
    if (!match) throw noSuchMatch();
    return match;
  }

  find(id: string): MatchRecord | undefined {
    const cached = this.#matches.has(id) ? undefined : this.cache.get(id);
    if (cached) this.#matches.set(id, { stored: cached, match: cached.match, isGuess: true });
    const entry = need(this.#matches, id, async () => {
      const [row] = await this.sources.store.find.match(id);
      const match = row && decode(row.data);
      return row && { stored: { match, stamp: row.stamp }, match, isGuess: false };
    });
    if (entry) this.#seen.matches.push(entry);
    return entry?.match;
  }

  rules(id: string): Rules {
    const { catalog } = this.sources;
    return catalog.recall(id) ?? need(this.#rules, id, () => catalog.stored(id));
  }

  matchWith(key: 'slot' | 'pair' | 'request', value: string): MatchRecord | undefined {
    const id = need(this.#keys, `${key} ${value}`, async () => (await this.sources.store.find[key](value))[0]?.id);
    return id ? this.find(id) : undefined;
  }

  seatIn(queue: string, player: string): MatchRecord | undefined {
    const entry = this.#player(player);
    if (!entry) throw unauthorized();
    const id = entry.queues.get(queue);
    const match = id ? this.match(id) : undefined;
    return match?.status === 'finished' ? undefined : match;
  }

  player(id: string): PlayerRow | undefined {
    return this.#player(id)?.row;
  }

  playerWith(account: string): PlayerRow | undefined {
    const id = need(
      this.#keys,
      `account ${account}`,
      async () => (await this.sources.store.find.account(account))[0]?.player_id,
    );
    const row = id ? this.player(id) : undefined;
    return row?.account === account ? row : undefined;
  }

  rating(player_id: string, pool: string, rules: string): RatingRow | undefined {
    // The stamp is read first, so that it is never newer than what it guards.
    this.#player(player_id);
    const read = async () => (await this.sources.store.find.rating(player_id, pool, rules))[0];
    return need(this.#ratings, ratingKey({ player_id, pool, rules }), read);
  }

  ratings(player: string): RatingRow[] {
    this.#player(player);
    const stored = need(this.#allRatings, player, () => this.sources.store.find.ratings(player));
    const newer = [...this.#ratings.values()].filter((row): row is RatingRow => row?.player_id === player);
    return [...new Map([...stored, ...newer].map((row) => [ratingKey(row), row])).values()];
  }

  stateOf(player: string): string | undefined {
    return isId(player)
      ? need(this.#states, player, async () => (await this.sources.directory.read(player))?.state)
      : undefined;
  }

  requireRoom(player: string): void {
    const { store, mostUnfinished: most } = this.sources;
    if (most === Infinity) return;
    if (need(this.#unfinished, player, async () => (await store.find.unfinished(player))[0]?.count ?? 0) < most) return;
    throw new Refusal('rate-limited', `You have ${most} unfinished matches; finish or cancel one first.`, 30);
  }

  /** It is checked each time that a command is decided, since a request may have waited long since its token came. */
  #requireRightToAct({ player, receivedAt }: Sender): void {
    const { directory } = this.sources;
    if (!directory.isUpToDate(player)) throw new Unread(directory.confirm(player));
    const objection = directory.objection(player, receivedAt);
    if (objection) throw objection;
  }

  #player(id: string): PlayerEntry | undefined {
    const entry = need(this.#players, id, async () => {
      const rows = await this.sources.store.find.queueSeats(id);
      return (
        rows[0] && { row: rows[0], stamp: rows[0].stamp, queues: new Map(rows.map((row) => [row.queue, row.match_id])) }
      );
    });
    if (entry) this.#seen.players.push(entry);
    return entry;
  }

  #layPlayer(row: PlayerRow): PlayerEntry {
    const entry = Object.assign(this.#players.get(row.id) ?? { stamp: null, queues: new Map() }, { row });
    this.#players.set(row.id, entry);
    if (row.account) this.#keys.set(`account ${row.account}`, row.id);
    return entry;
  }

  readonly #name = (id: string): string => {
    const { directory } = this.sources;
    return directory.recallName(id) ?? need(this.#names, id, () => directory.name(id));
  };

  #lay(match: MatchRecord, view: MatchView, change: PendingChange | undefined): MatchEntry {
    const known = this.#matches.get(match.id);
    const entry: MatchEntry = known ?? { stored: null, match, isGuess: false };
    if (match !== known?.match) {
      if (!known) {
        for (const [key, value] of Object.entries(keysOf(match)))
          if (value) this.#keys.set(`${key} ${value}`, match.id);
      } else if (known.match.status === 'waiting' && match.status !== 'waiting') {
        this.#keys.set(`slot ${keysOf(known.match).slot}`, undefined);
      }
      this.#matches.set(match.id, entry);
      entry.match = match;
      change?.addMatch(entry);
    }
    entry.view = view;
    return entry;
  }

  #note({ kind, row }: Write): void {
    if (kind === 'putRating') {
      this.#ratings.set(ratingKey(row), row);
    } else if (kind === 'addOpenSeat') {
      this.#players.get(row.player_id)?.queues.set(row.queue, row.match_id);
      this.#unfinished.set(row.player_id, (this.#unfinished.get(row.player_id) ?? 0) + 1);
    }
  }
}

const ratingKey = ({ player_id, pool, rules }: Pick<RatingRow, 'player_id' | 'pool' | 'rules'>) =>
  JSON.stringify([player_id, pool, rules]);

function need<T>(known: Map<string, T>, key: string, read: () => Promise<T>): T {
  if (known.has(key)) return known.get(key) as T;
  throw new Unread(read().then((value) => known.has(key) || known.set(key, value)));
}
