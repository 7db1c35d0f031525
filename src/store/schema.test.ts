import { expect, onTestFinished, test } from 'vitest';
import { onBothStores } from '../../test/support/databases.ts';
import { fillWithFormat } from '../../test/support/history.js';
import { openStore } from './open.ts';

// PostgreSQL names a primary key by itself, and gives a migrated table's another name.
const POSTGRES = `
  select concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name, column_default) as part
  from information_schema.columns where table_schema = current_schema
  union all
  select replace(regexp_replace(indexdef, '_pkey\\d*', '_pkey'), current_schema || '.', '')
  from pg_indexes where schemaname = current_schema`;
const SQLITE = 'select sql as part from sqlite_master where sql is not null';

async function describeSchema(db) {
  const { driver } = await openStore(db, () => {});
  onTestFinished(() => driver.close());
  const rows = await driver.query(driver.peers ? POSTGRES : SQLITE);
  return rows.map(({ part }) => part.replace(/\s+/g, ' ').replace('( ', '(')).sort();
}

onBothStores((database) => {
  test.each([1, 2, 3])('a new database has the schema of one that is migrated from format %i', async (format) => {
    const migrated = await database();
    await fillWithFormat(format, migrated);
    const fresh = await describeSchema(await database());
    expect(fresh.join()).toContain('throwdown_sockets');
    expect(await describeSchema(migrated)).toEqual(fresh);
  });
});
