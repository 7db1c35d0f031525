import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { onBothStores, postgres, tools } from '../../test/support/databases.ts';
import { times } from '../../test/support/stores.ts';
import { openStore } from './open.ts';

const match = (id, slot = null) => ({
  kind: 'addMatch',
  row: {
    id,
    stamp: 1,
    status: 'waiting',
    created_at: 0,
    check_at: null,
    slot,
    invite: null,
    reserved_for: null,
    pair: null,
    request: null,
    data: 'first',
  },
});
const swap = (id, expected, data) => ({ kind: 'swapMatchData', row: { id, stamp: expected + 1, expected, data } });
const bundle = (match_id, through) => ({ kind: 'addRounds', row: { match_id, through, data: `${through}` } });
const win = (player_id) => ({ kind: 'addToTotals', row: { player_id, wins: 1, losses: 0, draws: 0 } });

onBothStores((database) => {
  async function connect(db) {
    const store = await openStore(db ?? (await database()), () => {});
    onTestFinished(() => store.close());
    return store;
  }

  test('a change with a stale stamp is left out whole, and spares the rest of its batch', async () => {
    const store = await connect();
    await store.write([[match('a')], [match('b')]]);
    const verdicts = await store.write([
      [match('c'), swap('a', 7, 'stale'), bundle('a', 16), win('p')],
      [swap('b', 1, 'second'), win('p')],
    ]);
    expect(verdicts).toEqual(['conflict', 'written']);
    expect(await times(3, async (at) => (await store.matches.find('id', 'abc'[at]))[0]?.data)).toEqual([
      'first',
      'second',
      undefined,
    ]);
    expect(await store.matches.bundles('a', 1, 16)).toEqual([]);
    expect(await store.players.totals('p')).toMatchObject([{ wins: 1 }]);
  });

  test('a slot holds one match, and a change that loses it writes nothing else', async () => {
    const store = await connect();
    await store.write([[match('old')]]);
    expect(await store.write([[match('a', 'q')], [match('b', 'q'), swap('old', 1, 'second')]])).toEqual([
      'written',
      'conflict',
    ]);
    expect(await store.matches.find('slot', 'q')).toEqual(await store.matches.find('id', 'a'));
    expect(await store.matches.find('id', 'b')).toEqual([]);
    expect(await store.matches.find('id', 'old')).toMatchObject([{ data: 'first' }]);
  });

  test('a row that breaks a constraint is a bug in its own change only', async () => {
    const store = await connect();
    await store.write([[bundle('a', 16)]]);
    expect(await store.write([[win('p')], [bundle('a', 16), win('p')], [win('p')]])).toEqual([
      'written',
      'broken',
      'written',
    ]);
    expect(await store.players.totals('p')).toMatchObject([{ wins: 2 }]);
  });

  test('look-ups made together each get their own rows, and text stays text', async () => {
    const store = await connect();
    const ids = ['plain', 'NULL', '{"a,b"}\\', "'; --", '石🪨', '7'];
    await store.write(
      ids.map((id) => [
        { kind: 'addMatch', row: { ...match(id).row, data: id } },
        bundle(id, 16),
        bundle(id, 33),
        bundle(id, 49),
      ]),
    );
    const found = await Promise.all([...ids, 'none'].map((id) => store.matches.find('id', id)));
    expect(found.map((rows) => rows.map(({ data }) => data))).toEqual([...ids.map((id) => [id]), []]);
    const spans = await Promise.all([store.matches.bundles('7', 17, 34), store.matches.bundles('7', 16, 16)]);
    expect(spans.map((rows) => rows.map(({ through }) => through))).toEqual([[33, 49], [16]]);
  });

  test('a failure shows its code and nothing that was sent', async () => {
    const store = await connect();
    await store.driver.query('drop table throwdown_totals');
    const error = await store.write([[win('secret')]]).catch((error) => error);
    expect(JSON.stringify([error, error.stack, error.cause])).toMatch(/^(?!.*(secret|totals)).*(42P01|SQLITE_ERROR)/);
  });
});

describe.skipIf(!tools.postgres)('on PostgreSQL, only a row that was changed counts as written', () => {
  async function connect() {
    const db = await postgres();
    const [store, operator] = [await openStore(db, () => {}), new pg.Client(db)];
    await operator.connect();
    onTestFinished(async () => void (await Promise.all([store.close(), operator.end()])));
    await store.write([[match('a'), bundle('a', 8)]]);
    return { store, operator };
  }

  test.each([
    ['matches', swap('a', 1, 'second')],
    ['rounds', { kind: 'dropRounds', row: { match_id: 'a', through: 8 } }],
  ])("when an operator's update of %s commits between the batch's snapshot and its lock", async (table, write) => {
    const { store, operator } = await connect();
    // The batch calls set_config after its snapshot is taken and before it locks a row, and this one makes it wait.
    await operator.query(`select pg_advisory_lock(hashtext(current_schema));
      create function set_config(text, text, boolean) returns text language sql as
        $$ select 'paused' from pg_advisory_xact_lock_shared(hashtext(current_schema)) $$`);
    await store.driver.query("select set_config('search_path', current_schema || ', pg_catalog', false)");
    const writing = store.write([[write, win('p')]]);
    const waiting =
      "select from pg_locks where locktype = 'advisory' and pg_backend_pid() = any(pg_blocking_pids(pid))";
    await expect.poll(async () => (await operator.query(waiting)).rowCount).toBe(1);
    await operator.query(`update ${table} set data = data`);
    await operator.query('select pg_advisory_unlock_all()');
    expect(await writing).toEqual(['conflict']);
    expect(await store.players.totals('p')).toEqual([]);
    expect(await store.write([[write]])).toEqual(['written']);
  });

  test("when an operator's trigger skips the update", async () => {
    const { store, operator } = await connect();
    await operator.query(`create function skip() returns trigger language plpgsql as $$ begin return null; end $$;
      create trigger skip before update on matches for each row execute function skip()`);
    expect(await store.write([[swap('a', 1, 'second'), win('p')]])).toEqual(['broken']);
    expect(await store.players.totals('p')).toEqual([]);
  });
});
