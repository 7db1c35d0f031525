// Empty databases for tests. Nothing here needs a build.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import Database from 'libsql';
import { describe, inject, onTestFinished } from 'vitest';
import { scratch } from './cli.ts';
import { runSql as sql } from './history.js';
import { MEMORY_FOLDER } from './memory-folder.ts';

export { sql };

export const tools = inject('tools');

/** The rows that a query gives. */
export async function select(db, query) {
  if (db.startsWith('postgres')) return (await sql(db, query)).rows;
  const file = new Database(db);
  const rows = file.prepare(query).all();
  file.close();
  return rows;
}

/** For a test that neither restarts its server nor looks into the file. */
export const memory = async () => ':memory:';

export const sqlite = async () => join(scratch(onTestFinished, MEMORY_FOLDER), 'test.db');

/** A schema of its own is as good as a database, and far quicker to make. */
export async function postgres() {
  const schema = `t${randomUUID().replaceAll('-', '')}`;
  await sql(tools.postgres, `create schema ${schema}`);
  // A throwaway server's schemas go with it.
  if (process.env.TEST_POSTGRES_URL)
    onTestFinished(async () => void (await sql(tools.postgres, `drop schema ${schema} cascade`)));
  const url = new URL(tools.postgres);
  url.searchParams.set('options', `-csearch_path=${schema}`);
  return url.href;
}

/** For a test that needs more of PostgreSQL to itself than a schema. */
export async function wholeDatabase(options = '') {
  const name = `d${randomUUID().replaceAll('-', '')}`;
  await sql(tools.postgres, `create database ${name} ${options}`);
  onTestFinished(async () => void (await sql(tools.postgres, `drop database ${name} with (force)`)));
  return { name, url: Object.assign(new URL(tools.postgres), { pathname: name }) };
}

/** Runs a suite once for each database, passing it a function that makes an empty one. */
export function onBothStores(suite) {
  describe('SQLite', () => suite(sqlite));
  describe.skipIf(!tools.postgres)('PostgreSQL', () => suite(postgres));
}

export const refused = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.code,
  );
