import { createRequire } from 'node:module';
import type Database from 'libsql';

/** Loads SQLite. It is a native library, which is not built for every platform that Node runs on. */
export function loadSqlite(): typeof Database {
  try {
    return createRequire(import.meta.url)('libsql');
  } catch (cause) {
    const platform = `${process.platform} on ${process.arch}`;
    throw new Error(`SQLite is not available for ${platform}; use PostgreSQL, with --db postgres://…`, { cause });
  }
}
