// Databases that already have today's tables and the built-in rule sets, and nothing else. Making those takes a server
// longer than most tests take to run. A test that changes the tables, or fills them from a fixture, needs `databases.ts`.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, onTestFinished } from 'vitest';
import { contentOf, idOf } from '../../src/backend/rules/content.ts';
import { storingWrites } from '../../src/backend/rules/keeping.ts';
import { BUILT_IN, builtIn } from '../../src/core/built-in.ts';
import { openStore } from '../../src/store/open.ts';
import { TABLES } from '../../src/store/writes.ts';
import { postgres, sql, sqlite, tools } from './databases.ts';

let builtInRows = null;
let sqliteImage = null;
const spareSchemas = [];

function builtInRuleSets() {
  builtInRows ??= BUILT_IN.map((name) => {
    const data = contentOf(builtIn(name));
    return { name, id: idOf(data), data };
  });
  return builtInRows;
}

async function prepare(db) {
  const store = await openStore(db, () => {});
  await store.write(builtInRuleSets().map(({ name, id, data }) => storingWrites(name, id, data)));
  return store;
}

async function makeSqliteImage() {
  const path = await sqlite();
  const store = await prepare(path);
  await store.driver.query('pragma wal_checkpoint(truncate)');
  await store.close();
  return readFileSync(path);
}

/** Puts a ready database where a server would otherwise make a SQLite file. */
export async function readyIfNew(db) {
  const isFile = typeof db === 'string' && db.endsWith('.db');
  if (!isFile || existsSync(db)) return;
  sqliteImage ??= await makeSqliteImage();
  writeFileSync(db, sqliteImage, { mode: 0o600 });
}

async function newSchema() {
  const db = await postgres();
  await (await prepare(db)).close();
  return db;
}

async function giveBack(db) {
  const kept = builtInRuleSets().map(({ id }) => `'${id}'`);
  const emptying = TABLES.map((table) =>
    table === 'rule_sets' ? `delete from rule_sets where id not in (${kept})` : `delete from ${table}`,
  );
  await sql(db, emptying.join('; '));
  spareSchemas.push(db);
}

/** A schema that is emptied when the test has passed, for the worker's next test. */
export async function readyPostgres() {
  // On a server that outlives the run, each schema is dropped after its test.
  if (process.env.TEST_POSTGRES_URL) return postgres();
  const db = spareSchemas.pop() ?? (await newSchema());
  onTestFinished(async ({ task }) => {
    // A test that has failed may have left something running.
    if (task.result.state === 'pass') await giveBack(db);
  });
  return db;
}

/** Runs a suite once for each database. It is passed a function that gives a ready one, and one that makes an empty one. */
export function onReadyStores(suite) {
  describe('SQLite', () => suite(sqlite, sqlite));
  describe.skipIf(!tools.postgres)('PostgreSQL', () => suite(readyPostgres, postgres));
}
