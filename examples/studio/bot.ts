import Database from 'libsql';
import { type Admin, type AdminMatch, Client, hasCode, isMyTurn, type Match } from 'throwdown/client';
import { duelLine, labelled, resultLine, roundLine, whichLine } from './lines.js';

/** A chat community's bot. People are known by their chat ids, which are their accounts. */
export class ChatBot {
  readonly #db: Database.Database;

  constructor(
    private readonly admin: Admin,
    private readonly community: string,
    private readonly say: (line: string) => void,
    file: string,
    private readonly moveSeconds = 600,
  ) {
    this.#db = new Database(file);
    this.#db.exec(`create table if not exists coins (account text primary key, amount integer not null);
      create table if not exists paid (match text primary key);
      create table if not exists feed (id integer primary key, cursor text)`);
  }

  /** The id of the chat message makes this safe to repeat. */
  async duel(message: string, ...people: [string, string]): Promise<AdminMatch> {
    const players = await this.#playersFor(people);
    const { community: pool, moveSeconds } = this;
    return this.admin.createMatch({ players, pool, rated: true, firstTo: 1, moveSeconds, requestId: message });
  }

  /** Starts a group that picks a loser. Like a duel, it is safe to repeat. */
  async coffee(message: string, people: string[]): Promise<AdminMatch> {
    const players = await this.#playersFor(people);
    const { community: pool, moveSeconds } = this;
    return this.admin.createMatch({ players, pool, pick: 'loser', moveSeconds, requestId: message });
  }

  /** Tells each round of a coffee group as it is decided, and then who pays. */
  async followCoffee({ id, seats }: AdminMatch): Promise<void> {
    this.say(`Who buys the coffee? Your moves, ${seats.map(({ name }) => name).join(', ')}.`);
    const watcher = new Client(this.admin.url).live(id);
    let told = 0;
    for await (const match of watcher) {
      const decided = match.last?.round ?? 0;
      for (const round of watcher.rounds.slice(told, decided)) this.say(roundLine(match, round));
      told = decided;
      if (!match.result) continue;
      const { loser } = match.result;
      this.say(`${loser ? match.seats[loser - 1].name : 'Nobody'} buys the coffee.`);
    }
  }

  /** Someone who owes more than one move says `which` game this is for. Gives false if they owe none. */
  async play(person: string, gesture: string, which?: string): Promise<boolean> {
    const client = new Client(this.admin.url, await this.#signIn(person));
    const { items } = await client.listMatches({ status: ['playing'] });
    const games = labelled(items.toReversed()).filter(({ match }) => isMyTurn(match));
    const meant = games.filter(({ label }) => which === undefined || label === which);
    if (meant.length === 1) await this.#move(client, meant[0].match, gesture);
    else if (games.length > 0) this.say(whichLine(person, gesture, games));
    return games.length > 0;
  }

  async showLeaders(): Promise<void> {
    const { items } = await new Client(this.admin.url).leaderboard('classic', { pool: this.community, limit: 10 });
    for (const { rank, name, points } of items) this.say(`${rank}. ${name} (${points})`);
  }

  /** Gives the winner. After a crash, the same call finds the same matches and carries on. */
  async knockout(message: string, people: string[]): Promise<string | null> {
    if (people.length < 2) return people[0] ?? null;
    const half = people.length >> 1;
    const [first, second] = await Promise.all([
      this.knockout(`${message}a`, people.slice(0, half)),
      this.knockout(`${message}b`, people.slice(half)),
    ]);
    // One no-show loses on time. Two both go out, and whoever would have met them has a bye.
    if (first === null || second === null) return first ?? second;
    const { id, accounts } = await this.duel(message, first, second);
    this.say(`In the cup, ${first} meets ${second}.`);
    const watcher = new Client(this.admin.url).live(id);
    const { result } = await watcher.until(({ status }) => status === 'finished').finally(() => watcher.close());
    return result?.winner ? accounts[result.winner - 1] : null;
  }

  /** Pays for one page of results, and posts them. Call it in a loop. */
  async collect(wait = 25): Promise<void> {
    const [cursor] = this.#db.prepare('select cursor from feed').pluck().all() as string[];
    const { items, next } = await this.admin.results({ cursor, wait }).catch((error) => {
      if (!hasCode(error, 'stale-cursor')) throw error;
      return this.admin.results();
    });
    const run = (sql: string, value: string) => this.#db.prepare(sql).run([value]).changes;
    // The coins, the match's id and the cursor are stored together or not at all.
    const fresh: AdminMatch[] = this.#db.transaction(() => {
      run('insert or replace into feed (id, cursor) values (1, ?)', next);
      return items.filter(({ id, origin, pool, pick, last, accounts, result }) => {
        const isOurs = origin === 'admin' && pool === this.community;
        if (!isOurs || !run('insert or ignore into paid (match) values (?)', id)) return false;
        // Coins are for a duel that the loser took part in, so a win before any round was decided earns none.
        const winner = !pick && last && result?.winner && accounts[result.winner - 1];
        if (winner) run('insert into coins values (?, 10) on conflict do update set amount = amount + 10', winner);
        return true;
      });
    })();
    for (const match of fresh) this.say(resultLine(match));
  }

  coins(person: string): number {
    return Number(this.#db.prepare('select amount from coins where account = ?').pluck().all([person])[0] ?? 0);
  }

  /** The move that decides a duel's round announces it. A group's rounds are told by `followCoffee`. */
  async #move(client: Client, { id, round }: Match, gesture: string): Promise<void> {
    const match = await client.move(id, round, gesture);
    if (!match.pick && match.last?.round === round) this.say(duelLine(match, match.last));
  }

  #playersFor(people: string[]): Promise<string[]> {
    return Promise.all(people.map(async (person) => (await this.#signIn(person)).id));
  }

  /** Tokens are cheap, so each is used once and none is kept. */
  #signIn(person: string) {
    return this.admin.signIn({ account: person, name: [...person].slice(0, 32).join(''), tokenSeconds: 60 });
  }
}
