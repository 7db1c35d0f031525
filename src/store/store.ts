import { type Driver, type Hints, type Row, type Statement, StoreError } from './driver.ts';
import { READ_FORMAT } from './migrations.ts';
import type { Change, Played, Player, Rating, Status, StoredMatch } from './records.ts';

type Standing = Omit<Rating, 'volatility'>;

/** Everything that the lobby asks of a database. Any failure is a `StoreError`. */
export class Store {
  /** How often the database has failed, by which others can tell that there has been an outage. */
  failures = 0;

  constructor(private readonly driver: Driver) {}

  commit(changes: readonly Change[]): Promise<boolean[]> {
    return this.driver.commit(changes).catch(this.#fail);
  }

  listen(hints: Hints): void {
    this.driver.listen?.(hints);
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  async ping(): Promise<void> {
    await this.#query(READ_FORMAT);
  }

  async addPlayer({ id, name }: Player, tokenHash: string): Promise<void> {
    await this.#query('insert into players values ($1, $2, $3)', id, name, tokenHash);
  }

  async playerByToken(tokenHash: string): Promise<Player | undefined> {
    return (await this.#query('select id, name from players where token_hash = $1', tokenHash))[0];
  }

  outcomes(player: string): Promise<{ outcome: string | null; count: number }[]> {
    return this.#query('select outcome, count(*) as count from seats where player_id = $1 group by outcome', player);
  }

  ratings(player: string): Promise<(Standing & { rules: string })[]> {
    return this.#query(
      'select rules, rating, deviation, matches from ratings where player_id = $1 order by rules',
      player,
    );
  }

  leaders(rules: string, offset: number, limit: number): Promise<(Standing & Player)[]> {
    const sql = `select id, name, rating, deviation, matches from ratings join players on id = player_id
      where rules = $1 order by rating desc, player_id limit $2 offset $3`;
    return this.#query(sql, rules, limit, offset);
  }

  async addRules(id: string, data: string): Promise<void> {
    await this.#query('insert into rule_sets values ($1, $2) on conflict do nothing', id, data);
  }

  async rules(id: string): Promise<string> {
    return (await this.#query('select data from rule_sets where id = $1', id))[0].data;
  }

  async matches(ids: readonly string[]): Promise<StoredMatch[]> {
    return (await this.#byIds('data', ids)).map(({ data }) => JSON.parse(data));
  }

  revisions(ids: readonly string[]): Promise<{ id: string; revision: number }[]> {
    return this.#byIds('id, revision', ids);
  }

  async matchByInvite(invite: string): Promise<StoredMatch | undefined> {
    return (await this.#matches('select data from matches where invite = $1', invite))[0];
  }

  async waitingIn(queue: string): Promise<StoredMatch | undefined> {
    return (await this.#matches("select data from matches where queue = $1 and status = 'waiting'", queue))[0];
  }

  /** The player's seats in matches that have not finished. */
  openSeats(player: string): Promise<{ id: string; queue: string | null }[]> {
    return this.#query('select match_id as id, queue from seats where player_id = $1 and outcome is null', player);
  }

  /** Newest first, starting after the match `after`. */
  matchesOf(
    player: string,
    statuses: readonly Status[],
    after: string | undefined,
    limit: number,
  ): Promise<StoredMatch[]> {
    const sql = `select data from seats s join matches m on m.id = s.match_id
      where s.player_id = $1 and m.status in ($2, $3, $4)
      ${statuses.includes('finished') ? '' : 'and s.outcome is null'}
      ${after ? 'and (s.created_at, s.match_id) < (select created_at, id from matches where id = $6)' : ''}
      order by s.created_at desc, s.match_id desc limit $5`;
    const [first, second = first, third = first] = new Set(statuses);
    return this.#matches(sql, player, first, second, third, limit, ...(after ? [after] : []));
  }

  /** Matches that are due a check, and whose grace is no longer than the time since the last outage. */
  async overdue(now: number, uptime: number, limit: number): Promise<string[]> {
    const sql =
      'select id from matches where check_at <= $1 and grace <= cast($2 as bigint) order by check_at limit $3';
    return (await this.#query(sql, now, uptime, limit)).map(({ id }) => id);
  }

  /** The rounds of `match` after its first `skip`, oldest first. */
  async rounds({ id, last, recent }: StoredMatch, skip: number): Promise<Played[]> {
    const decided = last?.round ?? 0;
    const bundled = decided - recent.length;
    const sql = 'select data from rounds where match_id = $1 and through > $2 and through <= $3 order by through';
    const bundles = skip < bundled ? await this.#query(sql, id, skip, bundled) : [];
    const rounds: Played[] = [...bundles.flatMap(({ data }) => JSON.parse(data)), ...recent];
    return rounds.slice(rounds.length - (decided - skip));
  }

  async #byIds(columns: string, ids: readonly string[]): Promise<Row[]> {
    if (ids.length === 0) return [];
    return this.#query(`select ${columns} from matches where ${this.driver.idIsListed}`, JSON.stringify(ids));
  }

  async #matches(...statement: Statement): Promise<StoredMatch[]> {
    return (await this.#query(...statement)).map(({ data }) => JSON.parse(data));
  }

  #query(...statement: Statement): Promise<Row[]> {
    return this.driver.query(statement).catch(this.#fail);
  }

  readonly #fail = (error: unknown): never => {
    this.failures++;
    throw new StoreError(error);
  };
}
