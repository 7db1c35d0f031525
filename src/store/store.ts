import { type Driver, type Peers, type Session, StoreError } from './driver.ts';
import { lists } from './lists.ts';
import { lookUps } from './lookups.ts';
import type { Change } from './writes.ts';

export type { PlayerRow, RatingRow, SocketRow, TokenRow } from './lookups.ts';

/** `broken` is a row that the database will never take, which is a bug. */
export type Verdict = 'written' | 'conflict' | 'broken';

const BROKEN_ROW = /^(SQLITE_CONSTRAINT|2[123]...$)/;

/** Everything that the backend asks of a database. Any failure is a `StoreError`. */
export class Store {
  /** How often the database has failed. */
  failures = 0;
  readonly find: ReturnType<typeof lookUps>;
  readonly list: ReturnType<typeof lists>;
  readonly peers: Peers | undefined;

  constructor(private readonly driver: Driver) {
    const session: Session = {
      dialect: driver.dialect,
      query: <Row>(...statement: Parameters<Session['query']>) => driver.query<Row>(...statement).catch(this.#fail),
    };
    this.find = lookUps(session);
    this.list = lists(session);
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
    return this.driver.probe().catch(this.#fail);
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  readonly #fail = (cause: unknown): never => {
    this.failures++;
    throw new StoreError(cause);
  };
}
