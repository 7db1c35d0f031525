// Shared with the benchmarks, and so plain JavaScript.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import pg from 'pg';

const isPostgres = (db) => db.startsWith('postgres://');

/** Runs statements on either database. SQLite's go to another process, because libsql keeps a file open. */
export async function runSql(db, text) {
  if (isPostgres(db)) {
    const client = new pg.Client(db);
    await client.connect();
    return client.query(text).finally(() => client.end());
  }
  const script = 'new (require("libsql"))(process.argv[1]).exec(process.argv[2])';
  execFileSync(process.execPath, ['-e', script, db, text], { cwd: new URL('.', import.meta.url), stdio: 'pipe' });
}

/** Fills an empty database with what the release of a data format stored. Gives its players, matches and answers. */
export async function fillWithFormat(format, db) {
  const fixture = (name) => new URL(`../fixtures/format-${format}/${name}`, import.meta.url);
  if (isPostgres(db)) await runSql(db, readFileSync(fixture('postgres.sql'), 'utf8'));
  else copyFileSync(fixture('sqlite.data'), db);
  return JSON.parse(readFileSync(fixture(isPostgres(db) ? 'postgres.json' : 'sqlite.json'), 'utf8'));
}

/** The same for format 1. `more` adds that many rated players and finished matches; player `a` has sat in a tenth. */
export async function fillWithFormat1(db, more = 0) {
  const released = await fillWithFormat(1, db);
  if (more === 0) return released;

  const random = isPostgres(db) ? 'md5(random()::text)' : 'hex(randomblob(16))';
  const id = `substr(${random}, 1, 22)`;
  await runSql(
    db,
    `${isPostgres(db) ? '' : 'pragma cache_size = -2000000;'}
    create temporary table made as
      with recursive n (i) as (select 1 union all select i + 1 from n where i < ${more})
      select i, ${id} as player, ${id} as match, ${random} as hash from n;
    insert into players select player, 'player ' || i, hash from made;
    insert into ratings select player, 'classic', 1000 + i % 7 * 100, 60, 0.06, 1 from made;
    insert into matches select match, 6, 'finished', i, null, 0, null, null,
      (select data from matches where id = '${released.matches.rated}') from made;
    insert into seats select player, i, match, null, 'loss' from made;
    insert into seats select case when i % 10 = 0 then '${released.players.a.id}' else player || '2' end,
      i, match, null, 'win' from made;
    ${isPostgres(db) ? '' : 'pragma wal_checkpoint(truncate)'}`,
  );
  return released;
}

/**
 * Fills an empty database with the fixture of format 3, and adds a crowd in that format, which takes no migration.
 * Each of the crowd has a rating and a finished match, and player `a` has sat in a tenth of those.
 */
export async function fillWithCrowd(db, size) {
  const released = await fillWithFormat(3, db);
  const random = isPostgres(db) ? 'md5(random()::text)' : 'hex(randomblob(16))';
  const { a, b } = released.players;
  await runSql(
    db,
    `create temporary table made as
      with recursive n (i) as (select 1 union all select i + 1 from n where i < ${size})
      select i, substr(${random}, 1, 22) as player, substr(${random}, 1, 22) as match from n;
    insert into players select player, 'player ' || i, null, 'active', 0, null, null, i from made;
    insert into throwdown_tokens select player, player, 0, null from made;
    insert into throwdown_totals select player, 1, 0, 0 from made;
    insert into ratings select player, '', 'classic', 1000 + i % 7 * 100, 60, 0.06, 1, -880 - i % 7 * 100, 0 from made;
    insert into matches (id, stamp, status, created_at, data)
      select match, i, 'finished', i, (select data from matches where id = '${released.matches.rated}') from made;
    insert into throwdown_finishes select -1, i, match, '' from made;
    insert into throwdown_past_seats select player, i, match from made;
    insert into throwdown_past_seats select '${a.id}', i, match from made where i % 10 = 0;
    insert into throwdown_meetings select '${[a.id, b.id].sort().join(' ')}', i, match from made where i % 10 = 0;
    ${isPostgres(db) ? '' : 'pragma wal_checkpoint(truncate)'}`,
  );
  return released;
}

/** Adds ratings that stand above all the others, and nothing else. */
export const addLeaders = (db, count) =>
  runSql(
    db,
    `with recursive n (i) as (select 1 union all select i + 1 from n where i < ${count})
    insert into ratings select 'leader-' || i, '', 'classic', 3000, 60, 0.06, 1, -2880, 0 from n`,
  );
