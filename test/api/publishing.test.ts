import { describe, expect, test } from 'vitest';
import {
  ADMIN_KEY,
  backend,
  onReadyStores,
  playRound,
  readyPostgres,
  refused,
  sqlite,
  tools,
} from '../support/backend.ts';
import { numbered, randomGame } from '../support/games.ts';
import { countedBackend, times } from '../support/stores.ts';

const BOOM = {
  extends: 'classic',
  beats: { dynamite: ['rock', 'paper'], scissors: ['dynamite'] },
  emoji: { dynamite: '🧨' },
  description: 'With a bang.',
};
const REVERSED = { extends: 'classic', beats: { dynamite: ['scissors'], rock: ['dynamite'], paper: ['dynamite'] } };

const start = (db, options) => backend(db, { adminKey: ADMIN_KEY, ...options });
const names = async ({ watcher }) => (await watcher.listRules({ limit: 1000 })).items.map(({ name }) => name);

onReadyStores((database) => {
  test("a rule set is served at once and after a restart, under the path's name, and played by emoji", async () => {
    const server = await start(await database());
    const published = await server.admin.publishRules('Boom', { ...BOOM, name: 'other' });
    expect(published).toMatchObject({
      name: 'boom',
      description: 'With a bang.',
      emoji: { rock: '✊', dynamite: '🧨' },
    });
    await server.stop();
    await server.start();
    expect(await server.watcher.rules('boom')).toEqual(published);
    expect((await server.watcher.listRules()).items.at(-1)).toEqual({ ...published, wins: undefined });
    const { last } = await playRound(await server.pair({ rules: 'boom' }), 1, '🧨', '✊🏿');
    expect(last).toMatchObject({ gestures: ['dynamite', 'rock'], winner: 1 });
  });

  test('a match keeps the rules that it began with, and ratings stay with the name, even once it is removed', async () => {
    const server = await start(await database());
    const { admin, watcher } = server;
    await admin.publishRules('boom', BOOM);
    const [a, b] = await times(2, () => server.player());
    await a.quickMatch({ rules: 'boom' });
    const old = { a, b, id: (await b.quickMatch({ rules: 'boom' })).id };
    await admin.publishRules('boom', REVERSED);
    expect((await playRound(await server.pair({ rules: 'boom' }), 1, 'dynamite', 'rock')).last.winner).toBe(2);
    expect((await playRound(old, 1, '🧨', 'rock')).last.winner).toBe(1);

    await times(2, () => admin.removeRules('boom'));
    await server.stop();
    await server.start();
    expect((await playRound(old, 2, '🧨', 'rock')).result.winner).toBe(1);
    expect((await watcher.matchRules(old.id)).description).toBe('With a bang.');
    expect((await watcher.leaderboard('boom')).items).toHaveLength(2);
    expect(await refused(watcher.rules('boom'))).toBe('not-found');
    expect(await refused(a.createMatch({ rules: 'boom' }))).toBe('unknown-rules');
    expect(await refused(admin.removeRules('never'))).toBe('not-found');
  });

  test('at most 100 are published, however many come at once', async () => {
    const server = await start(await database());
    const answers = await Promise.allSettled(numbered(102).map((name) => server.admin.publishRules(name, BOOM)));
    expect(answers.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['invalid-request', 'invalid-request']);
    const last = (await names(server)).at(-1);
    await server.admin.publishRules(last, REVERSED);
    await server.admin.removeRules(last);
    expect((await server.admin.publishRules('one more', BOOM)).name).toBe('one more');
  });
});

test('what cannot be published is refused, and changes nothing', async () => {
  const mine = randomGame(numbered(3), 1);
  const server = await start(await sqlite(), { rules: [mine] });
  const before = await names(server);
  const put = async (name, body, token = ADMIN_KEY) =>
    (await server.raw('PUT', `/v1/admin/rules/${name}`, { token, body })).body;
  const good = JSON.stringify(BOOM);

  expect(await put('x', JSON.stringify({ extends: 'classic', beats: { bomb: ['rock'] } }))).toMatchObject({
    status: 400,
    code: 'invalid-rules',
    faults: [expect.stringContaining('Bomb against paper'), expect.stringContaining('Bomb against scissors')],
  });
  for (const body of ['{"rock":["scissors"],"paper":["rock"],"scissors":["paper"]}', '[]', 'null', '{}', ''])
    expect((await put('x', body)).code).toBe('invalid-rules');
  const deep = `{"beats":${'{"a":'.repeat(5000)}1${'}'.repeat(5001)}`;
  for (const _ of [1, 2]) expect((await put('x', deep)).detail).toContain('nested too deeply');
  expect((await put('x'.repeat(49), good)).status).toBe(400);
  expect((await put('a%2Fb', good)).status).toBe(400);
  expect((await put('x', 'extends: classic')).code).toBe('invalid-request');
  expect((await put('x', good.padEnd(8 * 2 ** 20 + 1))).code).toBe('too-large');
  expect((await put('x', good, (await server.player()).token)).status).toBe(401);
  for (const name of ['Classic', mine.name]) {
    expect(await put(name, good)).toMatchObject({ status: 409, code: 'name-taken' });
    expect(await refused(server.admin.removeRules(name))).toBe('name-taken');
  }
  expect(await names(server)).toEqual(before);
});

test('a match under a published rule set takes no more queries than one under classic', async () => {
  const db = await sqlite();
  const server = await start(db);
  await server.admin.publishRules('boom', BOOM);
  await server.stop();
  const { count, pair, move } = await countedBackend(db);
  const cost = (rules) =>
    count(async () => {
      const { a, id } = await pair({ rules });
      await move(a, id, 1, 'rock');
    });
  expect(await cost('boom')).toEqual(await cost('classic'));
});

describe.skipIf(!tools.postgres)('on several nodes', () => {
  test('a change reaches the others, except one that was started with a file of that name', async () => {
    const db = await readyPostgres();
    const own = randomGame(numbered(3), 1);
    const [one, two, withFile] = [await start(db), await start(db), await start(db, { rules: [own] })];
    const eventually = (read) => expect.poll(read, { timeout: 20_000 });
    await Promise.all([one.admin.publishRules(own.name, BOOM), two.admin.publishRules('boom', BOOM)]);
    await eventually(() => names(withFile)).toContain('boom');
    await eventually(() => names(two)).toContain(own.name);
    expect((await withFile.watcher.rules(own.name)).gestures).toEqual(own.gestures);

    const { a, id } = await two.pair({ rules: own.name });
    expect((await withFile.as(a).move(id, 1, '🧨')).you.gesture).toBe('dynamite');
    await two.admin.removeRules('boom');
    await eventually(() => names(one)).not.toContain('boom');
  });
});

test('a bot plays the optimal mix of a large game that is not balanced', async () => {
  // Among 33 gestures, the first beats all the others, so it is the only one worth playing.
  const gestures = numbered(33);
  const beats = Object.fromEntries(gestures.map((gesture, at) => [gesture, gestures.slice(at + 1)]));
  const server = await start(':memory:');
  await server.admin.publishRules('ladder', { beats });
  const player = await server.player();
  const { id } = await player.createMatch({ rules: 'ladder', bot: 'equilibrium' });
  expect((await player.move(id, 1, 'g5')).last.gestures).toEqual(['g5', 'g0']);
});
