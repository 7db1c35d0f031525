import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import Database from 'libsql';
import { describe, expect, test } from 'vitest';
import { Client } from '../../src/client/index.ts';
import { ADMIN_KEY, backend, onBothStores, postgres, refused, serve, sql, sqlite, tools } from '../support/backend.ts';
import { file, ROOT, RPS, rps, scratch } from '../support/cli.ts';
import { freePort } from '../support/free-port.js';
import { fillWithFormat } from '../support/history.js';
import { prefixProxy } from '../support/proxies.ts';

async function usedDatabase() {
  const db = await sqlite();
  await fillWithFormat(3, db);
  return db;
}

async function expectRefusal(args, message, status = 1) {
  const { exitCode, stdout, stderr } = await rps(['serve', '--port', '0', ...args], { cwd: scratch() });
  expect({ exitCode, stdout, lines: stderr.split('\n') }).toEqual({
    exitCode: status,
    stdout: '',
    lines: [expect.stringContaining(message)],
  });
  return stderr;
}

onBothStores((database) => {
  test('a match with a pending move carries on after kill -9', async () => {
    const db = await database();
    const first = await serve(db);
    const { a, b, id } = await first.pair({ firstTo: 1 });
    await a.move(id, 1, 'rock');
    await first.stop('SIGKILL');
    const second = await backend(db, { now: undefined });
    expect((await second.as(b).move(id, 1, 'scissors')).result).toEqual({ winner: 1, loser: null, by: 'score' });
  });

  test('SIGTERM answers polls and closes sockets, and the log holds no secret', async () => {
    const server = await serve(await database(), ['--log-level', 'debug']);
    const { a, b, id, invite } = await server.pair({ rules: 'lizard-spock' });
    const socket = await server.socket(id, b);
    const waiting = a.move(id, 1, 'spock', { wait: 25 });
    await socket.match(({ seats }) => seats[0].moved);
    await server.raw('POST', `/v1/${invite}?token=${a.token}`, { body: `{"spock${b.token}` });
    const { exitCode, stderr } = await server.stop('SIGTERM');
    expect([exitCode, await socket.closed, (await waiting).you.gesture]).toEqual([0, 1001, 'spock']);
    expect(stderr.split('\n').map((line) => JSON.parse(line).msg)).toContain('request');
    expect(stderr).not.toMatch(new RegExp([a.token, b.token, invite, 'spock'].join('|')));
  });
});

test('a port in use stops start-up before the database is made', async () => {
  const db = await sqlite();
  await expectRefusal(['--db', db, '--port', new URL((await backend(':memory:')).url).port], 'already in use');
  expect(existsSync(db)).toBe(false);
});

test.each([
  ['not a SQLite database', (db) => writeFileSync(db, 'Shopping list\n'.repeat(100))],
  ['corrupt', (db) => writeFileSync(db, readFileSync(db).fill(7, 8192, 40_000))],
  ['newer release', (db) => sql(db, 'update throwdown_format set version = 99')],
  ['another program', (db) => sql(db, 'drop table throwdown_format')],
])('a database is refused untouched: %s', async (message, spoil) => {
  const db = await usedDatabase();
  await spoil(db);
  const state = () => [readdirSync(dirname(db)), readFileSync(db).toString('base64')];
  const before = state();
  await expectRefusal(['--db', db], message);
  expect(state()).toEqual(before);
});

test('other start-up faults are one line too, and show no password', async () => {
  await expectRefusal(['--db', join(scratch(), 'missing/a.db')], 'Cannot open the database');
  await expectRefusal(['--rules', file('classic.yaml', 'beats: {a: [b]}')], 'already taken', 2);
  await expectRefusal(['--host', ''], 'host is empty', 2);
  await expectRefusal(['--trust-proxy', 'nginx'], 'Cannot trust', 2);
  expect(await expectRefusal(['--db', 'postgres://me:hunter2@127.0.0.1:1/x'], 'PostgreSQL')).not.toContain('hunter2');
});

test.skipIf(!tools.postgres)('a PostgreSQL database from a newer release is refused', async () => {
  const db = await postgres();
  await sql(db, 'create table throwdown_format as select 99 as version');
  await expectRefusal(['--db', db, '--log-level', 'error'], 'newer release');
});

test('a second server on one file is refused, by any name, until the first is dead', async () => {
  const [db, link] = [await sqlite(), await sqlite()];
  const first = await serve(db);
  symlinkSync(db, link);
  for (const name of [db, link]) await expectRefusal(['--db', name], 'in use by a server');
  await first.stop('SIGKILL');
  expect(await (await backend(link)).watcher.health()).toEqual({ status: 'ok' });
});

test('a file that another program has locked gives 503, and works again as soon as it is free', async () => {
  const db = await sqlite();
  const server = await backend(db, { now: undefined });
  const { a, id } = await server.pair();
  const other = new Database(db);
  other.exec('begin immediate');
  expect(await Promise.all([server.player(), a.health()].map(refused))).toEqual(['unavailable', 'unavailable']);
  other.exec('rollback');
  other.close();
  expect(await Promise.all([a.move(id, 1, 'rock'), a.health()].map(refused))).toEqual(['accepted', 'accepted']);
});

test('SIGTERM to npm run serve stops the server, with status 0', async () => {
  const npm = execa('npm', ['run', '--silent', 'serve', '--', '--port', '0', '--db', await sqlite()], {
    cwd: ROOT,
    reject: false,
  });
  await once(npm.stdout, 'data');
  npm.kill('SIGTERM');
  expect(await npm).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('shutting down') });
});

describe.skipIf(!tools.script)('when its terminal hangs up', () => {
  /** Starts a server on a terminal of its own, and closes that. The server's exit status goes to a file. */
  async function hangUp(wrap) {
    const [db, port, cwd] = [await sqlite(), await freePort(), scratch()];
    const server = wrap(`sh -c 'echo $$ > pid; exec "$@"' sh node ${RPS} serve --port ${port} --db ${db}`);
    const read = (name) => readFileSync(join(cwd, name), 'utf8').trim();
    const terminal = execa('script', ['-qc', `trap : HUP; ${server}; echo $? > status`, '/dev/null'], {
      cwd,
      reject: false,
      env: { SHELL: '/bin/sh' },
    });
    const client = new Client(`http://127.0.0.1:${port}`);
    await expect.poll(() => client.health()).toBeTruthy();
    terminal.kill('SIGKILL');
    await terminal;
    // A shell passes the hang-up on to its jobs.
    const signal = (name) => process.kill(Number(read('pid')), name);
    signal('SIGHUP');
    return { client, db, signal, status: () => read('status') };
  }

  test('it stops cleanly', async () => {
    const { db, status } = await hangUp((command) => command);
    await expect.poll(status).toBe('0');
    expect(statSync(`${db}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  });

  test('under nohup it goes on serving', async () => {
    const { client, signal, status } = await hangUp((command) => `nohup ${command}`);
    expect((await client.signUp('later')).name).toBe('later');
    signal('SIGTERM');
    await expect.poll(status).toBe('0');
  });
});

test('where SQLite has no binary, each command that needs it says so in one line', async () => {
  const [db, fresh] = [await usedDatabase(), await sqlite()];
  const windowsOnArm = `const Module = require('node:module'); const load = Module._load;
    Module._load = (name, ...rest) => load(name.startsWith('@libsql/') ? '@libsql/win32-arm64-msvc' : name, ...rest);`;
  const env = { NODE_OPTIONS: `--require ${file('platform.cjs', windowsOnArm)}` };
  for (const command of [`serve --port 0 --db ${fresh}`, `backup --db ${db} ${fresh}`, `restore --db ${fresh} ${db}`]) {
    expect((await rps(command, { env })).stderr).toMatch(/^[^\n]*SQLite is not available for [^\n]*PostgreSQL[^\n]*$/);
  }
  expect(existsSync(fresh)).toBe(false);
});

test('the sample unit never gives up on a database that is down', () => {
  const [unit] = readFileSync(join(ROOT, 'examples/deploy/throwdown.service'), 'utf8').split('[Service]');
  expect(unit).toMatch(/^StartLimitIntervalSec=0$/m);
});

test("the reference's old address stays under a proxy's prefix", async () => {
  const base = await prefixProxy((await backend(':memory:')).url, '/rps');
  const { url, status } = await fetch(`${base}/docs/static/index.html`);
  expect([url, status]).toEqual([`${base}/docs/`, 200]);
});

test('a full disk refuses moves and loses none', async () => {
  const db = await usedDatabase();
  const full = await serve(db, ['--no-rate-limit'], { shell: 'ulimit -f 2000' });
  const player = await full.player();
  const { id } = await player.createMatch({ bot: 'random', rounds: 1000 });
  let [stored, answer] = [-1, 'accepted'];
  while (answer === 'accepted' && stored < 999) answer = await refused(player.move(id, ++stored + 1, 'rock'));
  expect([answer, stored > 0]).toEqual(['unavailable', true]);
  expect((await player.match(id)).last.round).toBe(stored);
  await full.stop('SIGKILL');
  expect((await (await backend(db, { now: undefined })).as(player).move(id, stored + 1, 'paper')).last.round).toBe(
    stored + 1,
  );
});

test('a compressed file varies by encoding', async () => {
  const { headers } = await (await backend(await sqlite())).raw('GET', '/');
  expect([headers.get('content-encoding'), headers.get('vary')]).toEqual([
    'gzip',
    expect.stringContaining('accept-encoding'),
  ]);
});

test('closed sign-up needs a long key, which is never logged', async () => {
  const db = await sqlite();
  for (const [env, message] of [
    [{}, 'needs RPS_ADMIN_KEY'],
    [{ RPS_ADMIN_KEY: 'short-secret' }, '32'],
    [{ RPS_ADMIN_KEY: ADMIN_KEY, RPS_KEEP_DAYS: '0' }, 'more than 0'],
  ]) {
    const { exitCode, stderr } = await rps(['serve', '--port', '0', '--db', db, '--no-sign-up'], { env });
    expect([exitCode, stderr.includes(message), stderr.includes('secret')]).toEqual([2, true, false]);
  }
  const server = await serve(db, ['--log-level', 'debug'], {
    shell: `export RPS_ADMIN_KEY=${ADMIN_KEY} RPS_NO_SIGN_UP=1`,
  });
  expect(await refused(server.player())).toBe('sign-up-closed');
  await server.admin.signIn({ account: 'private-account', name: 'a' });
  await server.admin.findPlayer('private-account');
  const waiting = server.admin.results({ wait: 25 });
  await server.admin.results();
  const { stderr } = await server.stop('SIGTERM');
  expect([(await waiting).items, /private-account/.test(stderr), stderr.includes(ADMIN_KEY)]).toEqual([
    [],
    false,
    false,
  ]);
});
