import type Database from 'libsql';
import type { Admin, AdminLeader, List } from 'throwdown/client';

/** In coins, for ranks 1 to 10. Players who tie share a rank, and each of them gets its whole prize. */
const PRIZES = [100, 70, 50, 40, 30, 25, 20, 15, 10, 5];

/** A weekly season, whose top ten are paid exactly once. */
export class Seasons {
  constructor(
    private readonly admin: Admin,
    private readonly db: Database.Database,
  ) {
    db.exec(`create table if not exists coins (account text primary key, amount integer not null);
      create table if not exists seasons (pool text primary key, winners text not null)`);
  }

  /** Players queue for it with `quickMatch({ pool })`. */
  async open(pool: string, endsAt: Date): Promise<void> {
    await this.admin.putPool(pool, { endsAt: endsAt.toISOString() });
  }

  /** Call it from a timer until it gives true. It is safe to repeat, after a crash too. */
  async pay(pool: string): Promise<boolean> {
    if ((await this.admin.pool(pool)).status !== 'final') return false;
    const winners = await this.#winners(pool);
    const run = (sql: string, ...values: unknown[]) => this.db.prepare(sql).run(values).changes;
    // A later ban would move everyone up, so the first list that is stored is the one that counts.
    this.db.transaction(() => {
      const isFirstList = run('insert or ignore into seasons values (?, ?)', pool, JSON.stringify(winners)) > 0;
      if (!isFirstList) return;
      for (const { account, rank } of winners) {
        const pay = 'insert into coins values (?, ?) on conflict do update set amount = amount + excluded.amount';
        if (account !== null) run(pay, account, PRIZES[rank - 1]);
      }
    })();
    return true;
  }

  /** A tie can put more than ten players in the top ten ranks, so this reads on until it has passed them. */
  async #winners(pool: string): Promise<AdminLeader[]> {
    const winners: AdminLeader[] = [];
    let cursor: string | null = null;
    do {
      const { items, next }: List<AdminLeader> = await this.admin.leaderboard({ pool, cursor });
      const placed = items.filter(({ rank }) => rank <= PRIZES.length);
      winners.push(...placed);
      cursor = placed.length === items.length ? next : null;
    } while (cursor);
    return winners;
  }
}
