import type { Row, Script, Statement, Value } from './driver.ts';
import { type Change, type Rating, type StoredMatch, statusOf, UNRATED, type Write } from './records.ts';

/** A change to one match that touches no seat, rating or indexed column, as is true of nearly every move. */
export const isPlain = ([{ before, after }, ...more]: Change): boolean =>
  more.length === 0 && before?.checkAt === after.checkAt && statusOf(before) === statusOf(after);

export const ADD_BUNDLE = 'insert into rounds values ($1, $2, $3)';

export const bundleRow = ({ after, bundle }: Write): Value[] => [
  after.id,
  after.last?.round ?? 0,
  JSON.stringify(bundle),
];

/** Rows are taken in id order, so that two transactions never wait for each other. */
export function* writeChange(change: Change): Script {
  for (const write of change.toSorted((a, b) => (a.after.id < b.after.id ? -1 : 1))) {
    const written = yield matchStatement(write);
    // An UPDATE of no rows is no error, so everything else must depend on it.
    if (written.length === 0) return false;
    if (write.bundle) yield [ADD_BUNDLE, ...bundleRow(write)];
    yield* seatStatements(write);
    yield* ratingStatements(write);
  }
  return true;
}

function matchStatement({ before, after }: Write): Statement {
  const values = [after.id, after.revision, statusOf(after), after.checkAt, after.grace, JSON.stringify(after)];
  if (before) {
    const sql = `update matches set revision = $2, status = $3, check_at = $4, grace = $5, data = $6
      where id = $1 and revision = $7 returning id`;
    return [sql, ...values, before.revision];
  }
  const sql = `insert into matches (id, revision, status, check_at, grace, data, created_at, queue, invite)
    values ($1, $2, $3, $4, $5, $6, $7, $8, $9) returning id`;
  return [sql, ...values, after.createdAt, after.queue, after.invite];
}

function* seatStatements({ before, after }: Write): Generator<Statement> {
  for (const [at, sitter] of after.seats.entries()) {
    if (sitter?.kind !== 'player') continue;
    const key = [sitter.id, after.createdAt, after.id];
    if (!before?.seats[at]) yield ['insert into seats values ($1, $2, $3, $4, null)', ...key, after.queue];
    if (after.state.result && !before?.state.result) {
      const sql = 'update seats set outcome = $4 where player_id = $1 and created_at = $2 and match_id = $3';
      yield [sql, ...key, outcome(after, at + 1)];
    }
  }
}

function outcome({ state: { result } }: StoredMatch, seat: number): string {
  if (result?.winner) return result.winner === seat ? 'win' : 'loss';
  return result?.by === 'score' ? 'draw' : 'void';
}

function* ratingStatements({ after: { seats, rules }, rate }: Write): Generator<Statement, void, Row[]> {
  if (!rate || !seats[1]) return;
  const ids = [seats[0].id, seats[1].id];
  const values = ({ rating, deviation, volatility, matches }: Rating) => [rating, deviation, volatility, matches];
  const current: Rating[] = [];
  for (const id of ids.toSorted()) {
    // The idle update locks a row that is already there, in words that both databases understand.
    const sql = `insert into ratings values ($1, $2, $3, $4, $5, $6)
      on conflict (player_id, rules) do update set matches = ratings.matches returning *`;
    [current[ids.indexOf(id)]] = yield [sql, id, rules, ...values(UNRATED)];
  }
  for (const [at, rating] of rate([current[0], current[1]]).entries()) {
    const sql = `update ratings set rating = $3, deviation = $4, volatility = $5, matches = $6
      where player_id = $1 and rules = $2`;
    yield [sql, ids[at], rules, ...values(rating)];
  }
}
