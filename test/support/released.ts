import { copyFileSync, readFileSync } from 'node:fs';
import { sql } from './backend.ts';

const fixture = (name) => new URL(`../fixtures/format-1/${name}`, import.meta.url);

/** Fills an empty database with what release 0.1.0 stored. Gives its players and matches, and what it answered. */
export async function fillWithFormat1(db) {
  const isPostgres = db.startsWith('postgres://');
  if (isPostgres) await sql(db, readFileSync(fixture('postgres.sql'), 'utf8'));
  else copyFileSync(fixture('sqlite.data'), db);
  return JSON.parse(readFileSync(fixture(isPostgres ? 'postgres.json' : 'sqlite.json'), 'utf8'));
}
