// The database that the simulated nodes share, with the ways in which a real one misbehaves.
import { decode } from '../../src/backend/match/codec.ts';
import { Sqlite } from '../../src/store/sqlite/sqlite.ts';
import { rowKey, TABLES_FOR_MOVES, WRITES } from '../../src/store/writes.ts';

/** A node gives up on a query after this long. */
export const TIMEOUT_MS = 2000;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const noAnswer = () => Promise.reject(new Error('The link has failed.'));
const failWith = (code) => Promise.reject(Object.assign(new Error('The database has refused.'), { code }));
const diskFull = () => failWith('53100');
const timedOut = () => failWith('57014');

const isMatchWrite = ({ kind }) => /^(add|swap)Match/.test(kind);
const locksOf = (change) => change.filter(({ kind }) => WRITES[kind].verb !== 'add').map(rowKey);
const movesIn = ({ state }) => 2 * state.round + state.pending.filter(Boolean).length + Number(state.result !== null);

export async function openDatabase() {
  const sqlite = await Sqlite.open(':memory:', () => {});
  const rows = (sql, ...values) => sqlite.db.prepare(sql).all(values);
  const tables = rows("select name from sqlite_master where type = 'table'").map(({ name }) => name);
  /** Commits that hang. Each keeps its rows locked until it lands. */
  const hanging = new Set();
  const state = {
    /** Every state that each match has been stored in, with its time. Matches are in the order of their endings. */
    history: new Map(),
    /** When retention dropped each match that it has. */
    droppedAt: new Map(),
    /** When each player was last banned, let back in, signed out or erased. */
    rightsChangedAt: new Map(),
    /** The pools in which a match has changed a rating when they were already final. */
    ratedWhenFinal: [],
  };
  /** Until when another program has each row locked, by its key, and each table. */
  const locked = { rows: new Map(), tables: new Map() };
  const faults = { standbyAwayUntil: 0, fullUntil: 0, fullForMovesUntil: 0, clockAheadMs: 0, damaged: null };

  function record(write) {
    const { kind, row } = write;
    if (kind === 'dropMatch') state.droppedAt.set(row.id, Date.now());
    if (kind === 'swapPlayer' && row.clean_up_at !== null) state.rightsChangedAt.set(row.id, Date.now());
    if (!isMatchWrite(write)) return;
    const states = state.history.get(row.id) ?? [];
    if (states.at(-1)?.status !== 'finished') state.history.delete(row.id);
    state.history.set(row.id, [...states, { ...decode(row.data), storedAt: Date.now() }]);
  }

  async function commit(changes) {
    const final = rows("select name from throwdown_pools where status = 'final'").map(({ name }) => name);
    const written = await sqlite.write(changes);
    for (const change of changes.filter((_, at) => written[at])) {
      for (const write of change) record(write);
      const rated = change.some(isMatchWrite) ? change.filter(({ kind }) => kind === 'putRating') : [];
      state.ratedWhenFinal.push(...rated.map(({ row }) => row.pool).filter((pool) => final.includes(pool)));
    }
    return written;
  }

  function unlocked(changes) {
    const locks = new Set([...hanging].flatMap((hung) => hung.flatMap(locksOf)));
    const isLocked = (row) => locks.has(row) || locked.rows.get(row) > Date.now();
    return changes.filter((change) => !locksOf(change).some(isLocked));
  }

  /** Runs a statement once the tables that it uses are free, unless it times out first. */
  function whenFree(usesTable, statement) {
    const freeAt = Math.max(0, ...[...locked.tables].map(([table, until]) => (usesTable(table) ? until : 0)));
    const waitMs = freeAt - Date.now();
    if (waitMs <= 0) return statement();
    return waitMs < TIMEOUT_MS ? sleep(waitMs).then(statement) : sleep(TIMEOUT_MS).then(timedOut);
  }

  const query = (sql, ...values) =>
    whenFree(
      (table) => new RegExp(`\\b(from|join) ${table}\\b`).test(sql),
      () => sqlite.query(sql, ...values),
    );

  const probe = () =>
    whenFree(
      (table) => TABLES_FOR_MOVES.includes(table),
      async () => Date.now() + faults.clockAheadMs,
    );

  async function areMatchesLocked(madeBy) {
    const playing = await query(
      "select id from matches where status = 'playing' and created_at < $1",
      (madeBy + 1) * 1000,
    );
    return playing.length > 1 && unlocked(playing.map((row) => [{ kind: 'swapMatch', row }])).length === 0;
  }

  const write = (changes) =>
    whenFree(
      (table) => changes.flat().some(({ kind }) => WRITES[kind].table === table),
      () => writeToFreeTables(changes),
    );

  /** The node hears nothing, and the commit lands after `ms`. */
  async function hang(changes, ms) {
    const hung = unlocked(changes);
    if (hung.length === 0) return changes.map(() => false);
    hanging.add(hung);
    const landing = sleep(ms).then(() => (hanging.delete(hung) ? commit(hung) : noAnswer()));
    const written = await Promise.race([landing, sleep(TIMEOUT_MS).then(noAnswer)]);
    return changes.map((change) => written[hung.indexOf(change)] ?? false);
  }

  function storesMove(write) {
    const before = isMatchWrite(write) && state.history.get(write.row.id)?.at(-1);
    if (!before) return false;
    const after = decode(write.row.data);
    return movesIn(after) > movesIn(before) && (!after.state.result || after.state.result.by === 'score');
  }

  async function writeToFreeTables(changes) {
    const now = Date.now();
    if (now < faults.fullUntil && changes.flat().some(isMatchWrite)) return diskFull();
    if (changes.flat().some(({ row }) => faults.damaged?.ids.includes(row.id))) return failWith(faults.damaged.code);
    if (now < faults.fullForMovesUntil && changes.flat().some(storesMove)) return diskFull();
    if (now < faults.standbyAwayUntil) return hang(changes, faults.standbyAwayUntil - now);
    const free = unlocked(changes);
    const written = await commit(free);
    return changes.map((change) => written[free.indexOf(change)] ?? false);
  }

  /** Stops a standby's replication now. Gives a function that fails over to it, and so loses all later commits. */
  function detachStandby() {
    for (const table of tables) sqlite.db.exec(`create table standby_${table} as select * from ${table}`);
    const [history, droppedAt] = [new Map(state.history), new Map(state.droppedAt)];
    return () => {
      for (const table of tables) {
        sqlite.db.exec(`delete from ${table}; insert into ${table} select * from standby_${table}`);
        sqlite.db.exec(`drop table standby_${table}`);
      }
      hanging.clear();
      Object.assign(state, { history, droppedAt });
    };
  }

  /** What the database says of a token: `ok`, `unauthorized` or `banned`. */
  function standingOf({ hash }) {
    const sql =
      'select state from throwdown_tokens t join players p on id = player_id and p.epoch = t.epoch where hash = ?';
    const [player] = rows(sql, hash);
    if (!player) return 'unauthorized';
    return player.state === 'banned' ? 'banned' : 'ok';
  }

  const unfinishedSeasons = () => rows("select name from throwdown_pools where status <> 'final'");

  return {
    sqlite,
    rows,
    state,
    faults,
    locked,
    query,
    probe,
    areMatchesLocked,
    write,
    hang,
    unlocked,
    detachStandby,
    standingOf,
    unfinishedSeasons,
  };
}
