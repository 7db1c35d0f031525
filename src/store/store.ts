import { type Driver, type Peers, type Session, StoreError, type Value } from './driver.ts';
import { lookUp } from './lookup.ts';
import type { Change, RowOf } from './writes.ts';

export interface MatchRow {
  id: string;
  stamp: number;
  data: string;
}

export type RatingRow = RowOf<'putRating'>;

/** `broken` is a row that the database will never take, which is a bug. */
export type Verdict = 'written' | 'conflict' | 'broken';

const BROKEN_ROW = /^(SQLITE_CONSTRAINT|2[123]...$)/;
const KEY = 'k.value->>1';

/** The look-ups, each by an indexed key. */
function lookUps(session: Session) {
  const by = <Row>(columns: string, from: string) => lookUp<[key: string], Row>(session, columns, from);
  return {
    match: by<MatchRow>('m.id, stamp, data', `matches m where m.id = ${KEY}`),
    stamp: by<{ stamp: number }>('stamp', `matches m where m.id = ${KEY}`),
    invited: by<{ id: string }>('m.id', `matches m where invite = ${KEY}`),
    slot: by<{ id: string }>('m.id', `matches m where slot = ${KEY}`),
    request: by<{ id: string }>('m.id', `matches m where request = ${KEY}`),
    pair: by<{ id: string }>(
      'm.id',
      `matches m where m.id = (select id from matches where pair = ${KEY} order by created_at desc limit 1)`,
    ),
    /** A player's unfinished matches, and the newest 20 that are reserved for them. */
    openMatches: by<{ id: string }>(
      'm.id',
      `matches m where m.id ${session.dialect.among(`select match_id from throwdown_open_seats where player_id = ${KEY}
        union all select * from (select id from matches where reserved_for = ${KEY} order by created_at desc limit 20) as newest`)}`,
    ),
    rules: by<{ data: string }>('data', `rule_sets r where r.id = ${KEY}`),
    player: by<{ name: string }>('name', `players p where p.id = ${KEY}`),
    token: by<{ id: string; name: string }>(
      'player_id as id, (select name from players p where p.id = player_id) as name',
      `throwdown_tokens where hash = ${KEY}`,
    ),
    totals: by<{ wins: number; losses: number; draws: number }>(
      'wins, losses, draws',
      `throwdown_totals where player_id = ${KEY}`,
    ),
    ratings: by<RatingRow>(
      'player_id, rules, rating, deviation, volatility, matches, position',
      `ratings where player_id = ${KEY} order by rules`,
    ),
    /** One row for each seat that the player holds in a queue's match, or one with none. */
    queueSeats: by<{ stamp: number; queue: string | null; match_id: string | null }>(
      'stamp, queue, match_id',
      `players p left join throwdown_open_seats on player_id = p.id and queue is not null where p.id = ${KEY}`,
    ),
    unfinished: by<{ count: number }>(
      '(select count(*) from throwdown_open_seats where player_id = p.id) as count',
      `players p where p.id = ${KEY}`,
    ),
    /** The bundles that hold any of the rounds from `first` to `last`, which must both be in bundles. */
    rounds: lookUp<[match: string, first: number, last: number], { through: number; data: string }>(
      session,
      'through, data',
      `rounds where match_id = ${KEY} and through between cast(k.value->>2 as integer) and
        (select min(through) from rounds where match_id = ${KEY} and through >= cast(k.value->>3 as integer))
      order by through`,
    ),
  };
}

/** Everything that the backend asks of a database. Any failure is a `StoreError`. */
export class Store {
  /** How often the database has failed. */
  failures = 0;
  readonly find: ReturnType<typeof lookUps>;
  readonly peers: Peers | undefined;

  constructor(private readonly driver: Driver) {
    this.find = lookUps({ dialect: driver.dialect, query: this.#query.bind(this) });
    this.peers = driver.peers;
  }

  async write(changes: readonly Change[]): Promise<Verdict[]> {
    try {
      return (await this.driver.write(changes)).map((written) => (written ? 'written' : 'conflict'));
    } catch (cause) {
      if (!BROKEN_ROW.test(new StoreError(cause).code)) this.#fail(cause);
      if (changes.length === 1) return ['broken'];
      // Halving finds the change at fault, and spares the others.
      const half = changes.length >> 1;
      return [...(await this.write(changes.slice(0, half))), ...(await this.write(changes.slice(half)))];
    }
  }

  probe(): Promise<number | undefined> {
    return this.driver.probe().catch((cause) => this.#fail(cause));
  }

  nodes() {
    return this.#query<{ data: string }>('select data from throwdown_nodes order by id');
  }

  /** By position and then by id, starting after the given pair. */
  leaders(rules: string, after: readonly [number, string], limit: number) {
    return this.#query<RatingRow & { name: string }>(
      `select player_id, rating, deviation, matches, position, (select name from players where id = player_id) as name
      from ratings where rules = $1 and (position, player_id) > ($2, $3) order by position, player_id limit $4`,
      rules,
      ...after,
      limit,
    );
  }

  /** A player's matches, newest first, starting after the given time of creation and id. */
  matchesOf(player: string, statuses: readonly string[], after: readonly [number, string], limit: number) {
    const newest = 'order by created_at desc, match_id desc';
    const seats = (table: string) =>
      `select created_at, match_id from ${table} where player_id = $1 and (created_at, match_id) < ($2, $3)`;
    const [waiting, playing] = ['waiting', 'playing'].map((status) => (statuses.includes(status) ? status : ''));
    return this.#query<{ data: string }>(
      `select (select data from matches where id = match_id) as data from (
        select * from (${seats('throwdown_open_seats')} and (select status from matches where id = match_id) in ($4, $5)
          ${newest} limit $6) as unfinished
        union all select * from (${seats('throwdown_past_seats')} ${newest} limit $7) as finished
        ${newest} limit $8) as page ${newest}`,
      player,
      ...after,
      waiting,
      playing,
      waiting || playing ? limit : 0,
      statuses.includes('finished') ? limit : 0,
      limit,
    );
  }

  /** The waiting matches that are reserved for a player, in the same order. */
  reservedFor(player: string, after: readonly [number, string], limit: number) {
    const sql = `select data from matches where reserved_for = $1 and (created_at, id) < ($2, $3)
      order by created_at desc, id desc limit $4`;
    return this.#query<{ data: string }>(sql, player, ...after, limit);
  }

  /** The matches that are due a check, longest due first. */
  due(time: number, limit: number, skip: number) {
    const sql = 'select id from matches where check_at <= $1 order by check_at limit $2 offset $3';
    return this.#query<{ id: string }>(sql, time, limit, skip);
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  #query<Row>(sql: string, ...values: Value[]): Promise<Row[]> {
    return this.driver.query<Row>(sql, ...values).catch((cause) => this.#fail(cause));
  }

  #fail(cause: unknown): never {
    this.failures++;
    throw new StoreError(cause);
  }
}
