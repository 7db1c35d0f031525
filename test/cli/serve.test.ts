import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { rps, scratch } from '../support/cli.ts';

const env = { DATABASE_URL: 'postgres://me:hunter2@127.0.0.1:1/x' };

/** Starts a server, and stops it as soon as it is ready. */
async function startAndStop(line, options) {
  const server = rps(line, options);
  onTestFinished(() => void server.kill('SIGKILL'));
  await Promise.race([once(server.stdout, 'data'), server]);
  server.kill('SIGTERM');
  return server;
}

test('DATABASE_URL with no database given is refused in a line that says how to choose', async () => {
  const cwd = scratch();
  const { exitCode, stdout, stderr } = await startAndStop('serve --port 0', { cwd, env: { ...env, RPS_DB: '' } });
  expect([exitCode, stdout, readdirSync(cwd)]).toEqual([2, '', []]);
  expect(stderr).toMatch(/^DATABASE_URL is set.*RPS_DB.*throwdown\.db.*$/);
  expect(stderr).not.toContain('hunter2');
});

test('DATABASE_URL is passed over if the default file is asked for by name', async () => {
  const options = { cwd: scratch(), env: { ...env, RPS_DB: 'throwdown.db' } };
  const { exitCode, stderr } = await startAndStop('serve --port 0 --log-level silent', options);
  expect([exitCode, stderr]).toEqual([0, '']);
});

test("a server on every interface logs its addresses, and is not stopped by a platform's variables", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'throwdown.db'), '');
  const options = { cwd, env: { ...env, RPS_PORT: 'tcp://127.0.0.1:1', PORT: '0' } };
  const { exitCode, stdout, stderr } = await startAndStop('serve --host 0.0.0.0', options);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^http:\/\/0\.0\.0\.0:\d{5}$/)]);
  const log = stderr.split('\n').map((line) => JSON.parse(line));
  expect(log).toContainEqual(expect.objectContaining({ urls: expect.any(Array) }));
});
