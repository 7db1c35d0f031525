import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { here, launch, scratch } from './measure.js';

export const newFile = () => join(scratch, `${randomUUID()}.db`);

/** Whether pg_virtualenv has described a throwaway server in the environment. */
export const hasPostgres = Boolean(process.env.PG_CLUSTER_CONF_ROOT);

async function ask(sql) {
  const admin = new pg.Client();
  await admin.connect();
  return (await admin.query(sql).finally(() => admin.end())).rows;
}

export async function newPostgres() {
  const name = `bench_${randomUUID().replaceAll('-', '')}`;
  await ask(`create database ${name}`);
  return `postgres://127.0.0.1:${process.env.PGPORT}/${name}`;
}

export async function postgresPid() {
  const [{ data_directory: folder }] = await ask('show data_directory');
  return Number.parseInt(readFileSync(join(folder, 'postmaster.pid'), 'utf8'), 10);
}

/** The same database, behind a relay that adds 20 ms to each round trip. */
export async function farAway(db) {
  const url = new URL(db);
  url.port = new URL((await launch([here('stalls/relay.js'), url.port])).url).port;
  return url.href;
}

/** @type {Record<string, () => string | Promise<string>>} */
export const DATABASES = { SQLite: newFile, ...(hasPostgres && { PostgreSQL: newPostgres }) };
