import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { backend, playRound, serve, sql, sqlite } from '../support/backend.ts';
import { rps } from '../support/cli.ts';
import { fillWithFormat1 } from '../support/history.js';

const reopen = (db) => backend(db, { now: undefined });

const contents = (db) =>
  readdirSync(dirname(db)).map((name) => [name, readFileSync(join(dirname(db), name), 'base64')]);

test('a backup of a running server is whole, private, and holds no token', async () => {
  const [db, copy] = [await sqlite(), await sqlite()];
  const game = await (await serve(db)).pair();
  await playRound(game, 1, 'rock', 'paper');
  await game.a.move(game.id, 2, 'scissors');
  expect((await rps(['backup', '--db', db, copy])).exitCode).toBe(0);
  expect([db, copy].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(readFileSync(copy, 'latin1')).not.toContain(game.a.token);
  expect(await rps(['backup', '--db', db, copy])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('already exists'),
  });
  const restored = await (await reopen(copy)).as(game.a).match(game.id);
  expect(restored).toMatchObject({ last: { winner: 2 }, you: { gesture: 'scissors' } });
});

test('a restore waits for the server to stop, replays no later move, and keeps what it replaces', async () => {
  const [db, copy] = [await sqlite(), await sqlite()];
  const server = await serve(db);
  const game = await server.pair();
  await rps(['backup', '--db', db, copy]);
  await playRound(game, 1, 'rock', 'paper');
  expect(await rps(['restore', '--db', db, copy])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('in use'),
  });
  // Killed, it leaves the round in its log.
  await server.stop('SIGKILL');
  const { stdout } = await rps(['restore', '--db', db, copy]);
  const round = async (file) => (await (await reopen(file)).watcher.match(game.id)).round;
  expect([await round(db), await round(stdout.match(/is now (.*)\.$/)[1])]).toEqual([1, 2]);
  expect(statSync(db).mode & 0o777).toBe(0o600);
});

test.each([
  ['a ruined database', (db) => writeFileSync(db, 'x'.repeat(9000))],
  ['no database', () => {}],
])('a backup from an older release replaces %s', async (_, prepare) => {
  const [db, copy] = [await sqlite(), await sqlite()];
  const { players } = await fillWithFormat1(copy);
  prepare(db);
  expect((await rps(['restore', '--db', db, copy])).exitCode).toBe(0);
  expect((await (await backend(db)).as(players.a).me()).name).toBe('Amber');
});

const spoilt = (spoil) => (file) => fillWithFormat1(file).then(() => spoil(file));

test.each([
  ['no backup at', () => {}],
  ['empty', (file) => writeFileSync(file, '')],
  ['not a SQLite database', (file) => writeFileSync(file, 'Shopping list\n'.repeat(100))],
  ['corrupt', spoilt((file) => writeFileSync(file, readFileSync(file).fill(7, 200_000, 300_000)))],
  ['corrupt', spoilt((file) => writeFileSync(file, readFileSync(file).subarray(0, 100_000)))],
  ['another program', (file) => sql(file, 'create table shopping (item text)')],
  ['newer release', spoilt((file) => sql(file, 'update throwdown_format set version = 99'))],
])('a restore is refused in one line and changes nothing: %s', async (message, make) => {
  const [db, copy] = [await sqlite(), await sqlite()];
  await fillWithFormat1(db);
  await make(copy);
  const before = contents(db);
  const { exitCode, stderr } = await rps(['restore', '--db', db, copy]);
  expect([exitCode, stderr.split('\n'), contents(db)]).toEqual([2, [expect.stringContaining(message)], before]);
});
