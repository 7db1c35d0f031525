import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { RatingRow, Store } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import type { Catalog } from '../house/catalog.ts';
import { isId } from '../ids.ts';
import { decode } from '../match/codec.ts';
import { keysOf, type MatchRecord } from '../match/record.ts';
import { MatchView } from '../match/view.ts';
import type { Players } from '../players/players.ts';
import { type MatchEntry, PendingChange, type PlayerEntry, type StampedMatch } from './change.ts';
import { type Command, type Facts, type Plan, plan } from './commands.ts';

export interface Sources {
  store: Store;
  catalog: Catalog;
  players: Players;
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
  error?: unknown;
  again?: true;
}

export const noSuchMatch = (): Refusal => new Refusal('not-found', 'There is no such match.');

/** One batch while it is decided: what has been read, with the effect of each command so far laid over it. */
export class Draft implements Facts {
  readonly changes = new Set<PendingChange>();
  readonly #matches = new Map<string, MatchEntry | undefined>();
  readonly #players = new Map<string, PlayerEntry | undefined>();
  readonly #ratings = new Map<string, RatingRow[]>();
  readonly #unfinished = new Map<string, number>();
  readonly #keys = new Map<string, string | undefined>();
  readonly #allowed = new Map<string, boolean>();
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
  take(command: Command): Outcome | undefined {
    this.now = this.sources.now();
    this.#seen = { matches: [], players: [] };
    let planned: Plan = { decisions: [], writes: [] };
    let error: unknown;
    try {
      planned = plan(command, this);
    } catch (thrown) {
      if (thrown instanceof Unread) throw thrown;
      error = thrown;
    }
    const { decisions, writes } = planned;
    const { matches, players } = this.#seen;
    const isChanged = ({ match }: Plan['decisions'][0]) => match !== this.#matches.get(match.id)?.match;
    const isWrite = writes.length > 0 || decisions.some(isChanged);

    // A write confirms a guess through its stamp. Any other answer must come from the database.
    const guesses = isWrite ? [] : matches.filter((entry) => entry.isGuess && !entry.change);
    for (const { match } of guesses) this.#matches.delete(match.id) && this.cache.delete(match.id);
    if (guesses.length > 0) return this.take(command);

    // A command goes with the change whose rows it has seen. Changes are never joined, so that one conflict stays small.
    const seen = [...matches, ...players];
    const joined = seen.find(({ change }) => change)?.change;
    const another = seen.some(({ change }) => change && change !== joined);
    const makesMatch = decisions.some(({ match }) => !this.#matches.has(match.id));
    if (another || (makesMatch && joined?.makesMatch)) return undefined;

    const views = decisions.map(({ match }) => new MatchView(match, this.#name));
    const change = joined ?? (isWrite ? new PendingChange() : undefined);
    const [answer] = decisions.map(({ match }, at) => this.#lay(match, views[at], change));
    if (change && isWrite) {
      this.changes.add(change);
      change.add(writes, players);
      for (const write of writes) this.#note(write);
    }
    return { change, answer, error: error ?? planned.refusal, again: planned.again };
  }

  match(id: string): MatchRecord {
    const cached = this.#matches.has(id) ? undefined : this.cache.get(id);
    if (cached) this.#matches.set(id, { stored: cached, match: cached.match, isGuess: true });
    const entry = need(this.#matches, id, async () => {
      const [row] = await this.sources.store.find.match(id);
      const match = row && decode(row.data);
      return row && { stored: { match, stamp: row.stamp }, match, isGuess: false };
    });
    if (!entry) throw noSuchMatch();
    this.#seen.matches.push(entry);
    return entry.match;
  }

  rules(id: string): Rules {
    const { catalog } = this.sources;
    return catalog.recall(id) ?? need(this.#rules, id, () => catalog.stored(id));
  }

  matchWith(key: 'slot' | 'pair' | 'request', value: string): MatchRecord | undefined {
    const id = need(this.#keys, `${key} ${value}`, async () => (await this.sources.store.find[key](value))[0]?.id);
    return id ? this.match(id) : undefined;
  }

  seatIn(queue: string, player: string): MatchRecord | undefined {
    const id = this.#player(player).queues.get(queue);
    const match = id ? this.match(id) : undefined;
    return match?.status === 'finished' ? undefined : match;
  }

  mayPlay(player: string): boolean {
    const { store } = this.sources;
    return isId(player) && need(this.#allowed, player, async () => (await store.find.player(player)).length > 0);
  }

  rating(player: string, rules: string): RatingRow | undefined {
    // The stamp is read first, so that it is never newer than what it guards.
    this.#player(player);
    return need(this.#ratings, player, () => this.sources.store.find.ratings(player)).find(
      (row) => row.rules === rules,
    );
  }

  requireRoom(player: string): void {
    const { store, mostUnfinished: most } = this.sources;
    if (most === Infinity) return;
    if (need(this.#unfinished, player, async () => (await store.find.unfinished(player))[0]?.count ?? 0) < most) return;
    throw new Refusal('rate-limited', `You have ${most} unfinished matches; finish or cancel one first.`, 30);
  }

  #player(id: string): PlayerEntry {
    const entry = need(this.#players, id, async () => {
      const rows = await this.sources.store.find.queueSeats(id);
      return rows[0] && { id, stamp: rows[0].stamp, queues: new Map(rows.map((row) => [row.queue, row.match_id])) };
    });
    if (!entry) throw new Refusal('unauthorized', 'The player is no longer known.');
    this.#seen.players.push(entry);
    return entry;
  }

  readonly #name = (id: string): string => {
    const { players } = this.sources;
    return players.recallName(id) ?? need(this.#names, id, () => players.name(id));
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
      const others = this.#ratings.get(row.player_id)?.filter(({ rules }) => rules !== row.rules) ?? [];
      this.#ratings.set(row.player_id, [row, ...others]);
    } else if (kind === 'addOpenSeat') {
      this.#players.get(row.player_id)?.queues.set(row.queue, row.match_id);
      this.#unfinished.set(row.player_id, (this.#unfinished.get(row.player_id) ?? 0) + 1);
    }
  }
}

function need<T>(known: Map<string, T>, key: string, read: () => Promise<T>): T {
  if (known.has(key)) return known.get(key) as T;
  throw new Unread(read().then((value) => known.has(key) || known.set(key, value)));
}
