// Every look-up by key.
import type { Session } from './driver.ts';
import { lookUp } from './lookup.ts';
import { columnsOf, type RowOf, WRITES } from './writes.ts';

export type PlayerRow = RowOf<'addPlayer'>;
export type RatingRow = RowOf<'putRating'>;
export type SocketRow = RowOf<'putSocket'>;
export type TokenRow = RowOf<'addToken'>;

const names = (kind: keyof typeof WRITES, table: string) =>
  Object.keys(columnsOf(WRITES[kind]))
    .map((name) => `${table}.${name}`)
    .join();

export const PLAYER = names('addPlayer', 'p');
export const RATING = names('putRating', 'r');

const KEY = 'k.value->>1';

export function lookUps(session: Session) {
  const by = <Row>(columns: string, from: string) => lookUp<[key: string], Row>(session, columns, from);
  const matchWhere = (condition: string) => by<{ id: string }>('m.id', `matches m where ${condition}`);
  const among = session.dialect.among;
  return {
    match: by<{ stamp: number; data: string }>('stamp, data', `matches m where m.id = ${KEY}`),
    stamp: by<{ stamp: number }>('stamp', `matches m where m.id = ${KEY}`),
    invited: matchWhere(`invite = ${KEY}`),
    slot: matchWhere(`slot = ${KEY}`),
    request: matchWhere(`request = ${KEY}`),
    pair: matchWhere(`m.id = (select id from matches where pair = ${KEY} order by created_at desc limit 1)`),
    /** A player's unfinished matches, and the newest 20 that are reserved for them. */
    openMatches: matchWhere(
      `m.id ${among(`select match_id from throwdown_open_seats where player_id = ${KEY} union all
        select * from (select id from matches where reserved_for = ${KEY} order by created_at desc limit 20) as newest`)}`,
    ),
    /** The bundles that hold any of the rounds from `first` to `last`, which must both be in bundles. */
    rounds: lookUp<[match: string, first: number, last: number], { through: number; data: string }>(
      session,
      'through, data',
      `rounds where match_id = ${KEY} and through between cast(k.value->>2 as integer) and
        (select min(through) from rounds where match_id = ${KEY} and through >= cast(k.value->>3 as integer))
      order by through`,
    ),
    bundles: by<{ through: number }>('through', `rounds where match_id = ${KEY}`),
    rules: by<{ data: string }>('data', `rule_sets r where r.id = ${KEY}`),

    player: by<PlayerRow>(PLAYER, `players p where p.id = ${KEY}`),
    /** A player, once for each seat that they hold in a queue's match, or once with none. */
    queueSeats: by<PlayerRow & { queue: string | null; match_id: string | null }>(
      `${PLAYER}, queue, match_id`,
      `players p left join throwdown_open_seats on player_id = p.id and queue is not null where p.id = ${KEY}`,
    ),
    unfinished: by<{ count: number }>(
      '(select count(*) from throwdown_open_seats where player_id = p.id) as count',
      `players p where p.id = ${KEY}`,
    ),
    account: by<{ player_id: string }>('player_id', `throwdown_accounts where account = ${KEY}`),
    token: by<TokenRow>(names('addToken', 't'), `throwdown_tokens t where hash = ${KEY}`),
    totals: by<{ wins: number; losses: number; draws: number }>(
      'wins, losses, draws',
      `throwdown_totals where player_id = ${KEY}`,
    ),
    rating: lookUp<[player: string, pool: string, rules: string], RatingRow>(
      session,
      RATING,
      `ratings r where player_id = ${KEY} and pool = k.value->>2 and rules = k.value->>3`,
    ),
    ratings: by<RatingRow>(RATING, `ratings r where player_id = ${KEY}`),
  };
}
