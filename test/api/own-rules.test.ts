import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_KEY, backend, memory, onReadyStores, playRound, refused, select } from '../support/backend.ts';

const ELEMENTS = { name: 'elements', cycle: ['fire', 'grass', 'water'], eachBeats: 'next' };
const REVERSED = { ...ELEMENTS, eachBeats: 'previous' };
const cycleOf = (length) => ({ cycle: Array.from({ length }, (_, at) => `g${at}`), eachBeats: 'next' });

onReadyStores((newDb) => {
  const storedOwn = async (db) => (await select(db, 'select id from throwdown_rule_stamps')).length;

  test('a match keeps its own rules through a restart and a rematch, and counts for nobody', async () => {
    const server = await backend(await newDb(), { adminKey: ADMIN_KEY });
    const match = await server.pair({ ownRules: ELEMENTS, firstTo: 1 });
    const { a, b, id } = match;
    expect(match.match).toMatchObject({ rules: 'elements', ownRules: true });
    expect((await a.listRules()).items.map(({ name }) => name)).not.toContain('elements');
    await server.stop();
    await server.start();
    await server.admin.publishRules('elements', REVERSED);
    expect((await playRound(match, 1, 'fire', 'grass')).result.winner).toBe(1);

    const rematch = await b.rematch(id);
    expect([rematch.ownRules, await a.matchRules(rematch.id)]).toEqual([true, await a.matchRules(id)]);
    expect([(await a.me()).wins, (await a.stats()).matches, (await a.listMatches()).items.length]).toEqual([0, 0, 1]);
    expect((await server.admin.results()).items).toMatchObject([{ id, ownRules: true }]);
    expect((await a.createMatch({ rules: 'elements' })).ownRules).toBe(false);
  });

  test('requests that bring the same rules at once store them once, and they go with their last match', async () => {
    const db = await newDb();
    const server = await backend(db, { keepDays: 1 });
    const players = await Promise.all([1, 2, 3, 4].map(() => server.player()));
    const made = await Promise.all(
      players.map((player) => player.createMatch({ ownRules: ELEMENTS, bot: 'champion' })),
    );
    expect((await players[0].move(made[0].id, 1, 'water')).round).toBe(2);
    await server.stop();
    expect(await storedOwn(db)).toBe(1);

    await server.start();
    for (const [at, { id }] of made.entries()) await players[at].resign(id);
    server.jump(2 * 86_400);
    await expect.poll(() => server.pass(1).then(() => refused(players[0].match(made[3].id)))).toBe('not-found');
    await server.pass(2);
    await server.stop();
    expect(await storedOwn(db)).toBe(0);
  });

  test('a refused request stores nothing', async () => {
    const db = await newDb();
    const server = await backend(db);
    const [me, other] = [await server.player(), await server.player()];
    const broken = { beats: { a: ['a', 'b'], b: ['a'], c: [] }, emoji: { a: 'no' } };
    const { code, faults } = await me.createMatch({ ownRules: broken }).catch((error) => error);
    expect([code, faults.length >= 4]).toEqual(['invalid-rules', true]);
    for (const [settings, expected] of [
      [{ ownRules: cycleOf(17) }, 'invalid-rules'],
      [{ ownRules: cycleOf(255) }, 'invalid-rules'],
      [{ ownRules: { extends: 'rps-101' } }, 'invalid-rules'],
      [{ ownRules: { rock: ['paper'] } }, 'invalid-rules'],
      [{ ownRules: { ...ELEMENTS, name: ' Clas\u200bsic' } }, 'name-taken'],
      [{ ownRules: ELEMENTS, bot: 'nobody' }, 'unknown-bot'],
      [{ ownRules: ELEMENTS, rules: 'classic' }, 'invalid-request'],
      [{ ownRules: ELEMENTS, opponent: other.id }, 'invalid-request'],
      [{ ownRules: 'classic' }, 'invalid-request'],
    ]) {
      expect([settings, await refused(me.createMatch(settings))]).toEqual([settings, expected]);
    }
    const body = `{"ownRules":{"beats":${'['.repeat(8000)}${']'.repeat(8000)}}}`;
    const headers = { 'content-type': 'application/json' };
    expect((await server.raw('POST', '/v1/matches', { token: me.token, body, headers })).body.code).toBe(
      'invalid-rules',
    );
    await server.stop();
    expect(await storedOwn(db)).toBe(0);
  });
});

test('the name "own" is always allowed, and a repeat gives its match though its name has been taken since', async () => {
  const server = await backend(await memory(), { adminKey: ADMIN_KEY });
  const me = await server.player();
  const { id } = await me.createMatch({ ownRules: ELEMENTS, requestId: 'one' });
  for (const name of ['own', 'elements']) await server.admin.publishRules(name, REVERSED);
  expect((await me.createMatch({ ownRules: ELEMENTS, requestId: 'one' })).id).toBe(id);
  expect(await refused(me.createMatch({ ownRules: REVERSED, requestId: 'one' }))).toBe('invalid-request');
  expect(await refused(me.createMatch({ ownRules: ELEMENTS }))).toBe('name-taken');
  expect(await me.createMatch({ ownRules: cycleOf(15), pick: 'loser' })).toMatchObject({
    rules: 'own',
    ownRules: true,
  });
});

test('own rules count as 20 requests, on a socket too', async () => {
  const server = await backend(await memory(), { limits: { playerRequests: { burst: 42, perSecond: 1 } } });
  const me = await server.player();
  const socket = await server.connect(me);
  await me.createMatch({ ownRules: ELEMENTS });
  expect((await socket.ask({ type: 'create', ownRules: ELEMENTS })).match.ownRules).toBe(true);
  expect([await refused(me.me()), await refused(me.me())]).toEqual(['accepted', 'rate-limited']);
});

test('a server can refuse them', async () => {
  const server = await backend(await memory(), { ownRules: false });
  const me = await server.player();
  const { code } = await (await server.connect(me)).ask({ type: 'create', ownRules: ELEMENTS });
  expect([code, await refused(me.createMatch({ ownRules: ELEMENTS }))]).toEqual(['forbidden', 'forbidden']);
});

test('a session is told that they are too large, though such a frame would only close its socket', async () => {
  const session = (await (await backend(await memory())).player()).connect();
  onTestFinished(() => session.close());
  await session.createMatch();
  await expect.poll(() => session.online).toBe(true);
  const ownRules = { ...ELEMENTS, description: '界'.repeat(6000) };
  expect(await refused(session.createMatch({ ownRules }))).toBe('too-large');
});

test('a long file, which another thread reads, gives the same rules or faults as a short one', async () => {
  const me = await (await backend(await memory())).player();
  const padded = (rules) => ({ ...rules, gestures: rules.cycle.map((name) => name.padEnd(250)) });
  const rulesOf = async (ownRules) => me.matchRules((await me.createMatch({ ownRules })).id);
  expect(await rulesOf(padded(cycleOf(15)))).toEqual(await rulesOf(cycleOf(15)));
  const faultsOf = (ownRules) => me.createMatch({ ownRules }).catch(({ faults }) => faults);
  expect(await faultsOf(padded(cycleOf(17)))).toEqual([expect.stringContaining('at most 15')]);
});
