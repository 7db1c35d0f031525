import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { onBothStores, postgres, refused, serve, sql, sqlite, tools } from '../support/backend.ts';
import { file, ROOT, rps, scratch } from '../support/cli.ts';

async function usedDatabase() {
  const db = await sqlite();
  await (await serve(db)).stop('SIGTERM');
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
    const second = await serve(db);
    expect((await second.as(b).move(id, 1, 'scissors')).result).toEqual({ winner: 1, by: 'score' });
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
  await expectRefusal(['--db', db, '--port', (await serve(await sqlite())).port], 'already in use');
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
  await expectRefusal(['--db', scratch()], 'Cannot open the database');
  await expectRefusal(['--rules', file('classic.yaml', 'a: [b]')], 'already taken', 2);
  await expectRefusal(['--rules', file('pets.yaml', 'name: cat/dog\nextends: classic')], 'part of a URL', 2);
  await expectRefusal(['--host', ''], 'host is empty', 2);
  await expectRefusal(['--db', 'C:/data/me@home/x.db'], 'Cannot open the database C:/data');
  await expectRefusal(['--trust-proxy', 'nginx'], 'Cannot trust', 2);
  expect(await expectRefusal(['--db', 'postgres://me:hunter2@127.0.0.1:1/x'], 'PostgreSQL')).not.toContain('hunter2');
  expect(await expectRefusal(['--db', 'mysql://me:hunter2@127.0.0.1:1/x'], 'postgres://', 2)).not.toContain('hunter2');
});

test.skipIf(!tools.postgres)('a PostgreSQL database from a newer release is refused', async () => {
  const db = await postgres();
  await sql(db, 'create table throwdown_format as select 99 as version');
  await expectRefusal(['--db', db], 'newer release');
});

test('a second server on one file is refused, by any name, until the first is dead', async () => {
  const [db, link] = [await sqlite(), await sqlite()];
  const first = await serve(db);
  symlinkSync(db, link);
  for (const name of [db, link]) await expectRefusal(['--db', name], 'in use by a server');
  await first.stop('SIGKILL');
  expect(await (await serve(link)).watcher.health()).toEqual({ status: 'ok' });
});

test('a file that another program has locked gives 503, and works again as soon as it is free', async () => {
  const db = await sqlite();
  const server = await serve(db);
  const { a, id } = await server.pair();
  const other = new Database(db);
  other.exec('begin immediate');
  expect(await Promise.all([server.player(), a.health()].map(refused))).toEqual(['unavailable', 'unavailable']);
  other.exec('rollback');
  other.close();
  expect(await Promise.all([a.move(id, 1, 'rock'), a.health()].map(refused))).toEqual(['accepted', 'accepted']);
});

test('SIGTERM to npm run serve stops the server', async () => {
  const npm = execa('npm', ['run', '--silent', 'serve', '--', '--port', '0', '--db', await sqlite()], {
    cwd: ROOT,
    reject: false,
  });
  await once(npm.stdout, 'data');
  npm.kill('SIGTERM');
  // This settles only once the server has let go of its output too.
  expect((await npm).stderr).toContain('shutting down');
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
  expect((await (await serve(db)).as(player).move(id, stored + 1, 'paper')).last.round).toBe(stored + 1);
});
