import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { ROOT } from '../support/cli.ts';
import { onBothStores, select } from '../support/databases.ts';
import { fillWithFormat } from '../support/history.js';

// The process kills itself, so that the signal lands in the last step of the last migration however busy the machine is.
const MIGRATE_AND_DIE = `
  import { openStore } from './dist/store/open.js';
  const { driver } = await openStore(process.argv[1], (level, line) => {
    if (line.includes('matches listed by their rules')) process.kill(process.pid, 'SIGKILL');
  });
  await driver.close();`;

const SQLITE_SCHEMA = 'select tbl_name as "table", sql as part from sqlite_master';
const POSTGRES_SCHEMA = `
  select table_name as "table", column_name || ' ' || data_type as part
  from information_schema.columns where table_schema = current_schema
  union all select tablename, indexdef from pg_indexes where schemaname = current_schema`;

const inOrder = (rows) => rows.map((row) => JSON.stringify(row)).sort();

/** Every table, index and row. */
async function contentsOf(db) {
  const schema = await select(db, db.startsWith('postgres') ? POSTGRES_SCHEMA : SQLITE_SCHEMA);
  const contents = { schema: inOrder(schema) };
  for (const table of new Set(schema.map(({ table }) => table))) {
    contents[table] = inOrder(await select(db, `select * from ${table}`));
  }
  return contents;
}

onBothStores((database) => {
  test.each([1, 2, 3])(
    'a migration from format %i that is killed changes nothing, and can be run again',
    async (format) => {
      const db = await database();
      await fillWithFormat(format, db);
      const before = await contentsOf(db);

      const args = ['--input-type=module', '--eval', MIGRATE_AND_DIE, db];
      expect(await execa(process.execPath, args, { cwd: ROOT, reject: false })).toMatchObject({ signal: 'SIGKILL' });
      expect(await contentsOf(db)).toEqual(before);

      const { driver } = await openStore(db, () => {});
      await driver.close();
      const migrated =
        'select version, cast((select count(*) from matches) as integer) as matches from throwdown_format';
      expect(await select(db, migrated)).toEqual([{ version: 4, matches: before.matches.length }]);
    },
  );
});
