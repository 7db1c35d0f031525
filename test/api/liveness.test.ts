import Database from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { backend, sqlite } from '../support/backend.ts';

test('/livez is 200 while the database takes no writes, and past the rate limit', async () => {
  const db = await sqlite();
  const server = await backend(db, { limits: { addressRequests: { burst: 1, perSecond: 1 } } });
  const other = new Database(db);
  other.exec('begin immediate');
  onTestFinished(() => {
    other.exec('rollback');
    other.close();
  });
  const statuses = [];
  for (const path of ['/v1/bots', '/v1/bots', '/livez']) statuses.push((await server.raw('GET', path)).status);
  expect(statuses).toEqual([200, 429, 200]);
});
