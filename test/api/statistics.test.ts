import { expect, test } from 'vitest';
import { ADMIN_KEY, backend, onReadyStores, playRound, refused } from '../support/backend.ts';
import { fillWithFormat } from '../support/history.js';
import { countedBackend, times } from '../support/stores.ts';

const NONE = { wins: 0, losses: 0, draws: 0 };

/** Plays a whole match, with a pair of gestures for each round. */
async function play(a, b, rounds, settings = {}) {
  const { id, you } = await a.createMatch({ rounds: rounds.length, ...settings });
  await b.join(you.invite);
  for (const [at, gestures] of rounds.entries()) await playRound({ a, b, id }, at + 1, ...gestures);
}

/** Plays matches of the first of three players with no HTTP, which is several times as fast. Gives the players. */
async function storeMatches(db, wanted) {
  const { backend, matches, move } = await countedBackend(db);
  const signedUp = await times(3, () => backend.players.signUp('someone'));
  const players = signedUp.map(({ token }) => backend.tokens.cachedToken(token));
  for (const { opponent, rounds, rules } of wanted) {
    const { id } = await matches.create(players[0], { rounds: rounds.length, rules });
    await matches.join(players[opponent], id);
    // Commands that are sent together are decided in order, and share a commit.
    const moves = rounds.flatMap(([first, second], at) => [
      move(players[0], id, at + 1, first),
      move(players[opponent], id, at + 1, second),
    ]);
    await Promise.all(moves);
  }
  await backend.close();
  return signedUp;
}

const WIN = ['rock', 'scissors'];
const LOSS = ['paper', 'scissors'];

onReadyStores((database, emptyDatabase) => {
  const start = async (options) => backend(await database(), { adminKey: ADMIN_KEY, limits: false, ...options });

  test('they count matches of two that were played out, against everyone or against one player', async () => {
    const server = await start({ keepDays: 1 });
    const [a, b, c] = [await server.player(), await server.player(), await server.player()];
    expect(await a.stats()).toEqual({
      matches: 0,
      people: NONE,
      bots: NONE,
      streak: 0,
      gestures: [],
      habit: null,
      habitRules: null,
      opponents: [],
    });
    await play(a, b, [WIN, WIN, LOSS]);
    await play(c, a, [['rock', 'rock']], { rules: 'well' });
    await play(a, b, [LOSS]);
    await a.resign((await a.createMatch({ bot: 'random' })).id);
    await a.cancel((await a.createMatch()).id);
    const group = await a.createMatch({ pick: 'winner', capacity: 2 });
    await b.join(group.you.invite, { groups: true });
    await b.resign(group.id);

    const stats = await a.stats();
    expect(stats).toEqual({
      matches: 4,
      people: { wins: 1, losses: 1, draws: 1 },
      bots: { ...NONE, losses: 1 },
      streak: -2,
      gestures: [
        { rules: 'classic', gesture: 'paper', played: 2, won: 0 },
        { rules: 'classic', gesture: 'rock', played: 2, won: 2 },
        { rules: 'well', gesture: 'rock', played: 1, won: 0 },
      ],
      habit: null,
      habitRules: 'classic',
      opponents: [
        { id: b.id, name: 'someone', wins: 1, losses: 1, draws: 0 },
        { id: c.id, name: 'someone', wins: 0, losses: 0, draws: 1 },
      ],
    });
    expect(await server.admin.playerStats(a.id)).toEqual(stats);
    expect(await b.stats({ opponent: a.id })).toMatchObject({ matches: 2, people: { wins: 1, losses: 1 }, streak: 1 });
    for (const opponent of [c.id, b.id, 'x\u0000']) expect((await b.stats({ opponent })).matches).toBe(0);
    expect((await a.listMatches()).items).toHaveLength(6);
    expect((await server.raw('GET', `/v1/admin/players/${a.id}/stats`, { token: b.token })).status).toBe(401);

    await server.admin.erasePlayer(b.id);
    await server.admin.updatePlayer(c.id, { name: 'deleted player' });
    expect((await a.stats()).opponents.map(({ name, erased }) => [name, erased])).toEqual([
      ['deleted player', true],
      ['deleted player', undefined],
    ]);
    expect(await refused(server.admin.playerStats(b.id))).toBe('not-found');
    server.jump(86_401);
    await server.pass(2);
    const left = [
      (await a.stats()).matches,
      (await a.stats({ opponent: b.id })).matches,
      (await a.listMatches()).items,
    ];
    expect(left).toEqual([0, 0, []]);
  });

  test('a streak goes by when matches finished, even within one millisecond', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    const challenge = await a.createMatch({ opponent: b.id });
    await b.accept(challenge.id);
    await play(a, b, [LOSS]);
    await b.resign(challenge.id);
    expect((await a.stats()).streak).toBe(1);
    await a.resign(id);
    expect((await a.stats()).streak).toBe(-1);
  });

  test('an old challenge that has just finished is among the last 100, until retention drops it', async () => {
    const db = await database();
    const server = await backend(db, { limits: false, keepDays: 1 });
    const [a, b] = await times(2, () => server.player());
    const { id } = await a.createMatch({ opponent: b.id });
    await times(100, async () => {
      const { you } = await a.createMatch();
      await b.resign((await b.join(you.invite)).id);
    });
    server.jump(301);
    await b.accept(id);
    await a.resign(id);
    const expected = { matches: 100, streak: -1, people: { wins: 99, losses: 1 } };
    expect([await a.stats(), await a.stats({ opponent: b.id })]).toMatchObject([expected, expected]);
    expect((await b.stats()).streak).toBe(1);

    server.jump(86_401);
    await server.pass(3);
    expect([(await a.stats()).matches, (await a.stats({ opponent: b.id })).matches]).toEqual([0, 0]);
  });

  test('the habit is from the rule set with the most rounds, and of equals the latest', async () => {
    const server = await start();
    const [a, b] = await times(2, () => server.player());
    await a.resign((await a.createMatch({ bot: 'random' })).id);
    expect(await a.stats()).toMatchObject({ matches: 1, habitRules: null, opponents: [] });
    await play(a, b, Array(6).fill(WIN));
    await play(a, b, [LOSS], { rules: 'well' });
    expect(await a.stats()).toMatchObject({ habit: 'you favour rock (6 of 6 times)', habitRules: 'classic' });
    await play(a, b, Array(5).fill(LOSS), { rules: 'well' });
    expect(await a.stats()).toMatchObject({ habit: 'you favour paper (6 of 6 times)', habitRules: 'well' });
  });

  test('they stop at 100 matches and 1,000 rounds', async () => {
    const db = await database();
    const players = await storeMatches(db, [
      { opponent: 2, rounds: [LOSS] },
      ...Array(99).fill({ opponent: 1, rounds: [['paper', 'rock']] }),
      { opponent: 1, rounds: Array(990).fill(['well', 'rock']), rules: 'well' },
    ]);
    const a = (await backend(db)).as(players[0]);
    expect(await a.stats()).toMatchObject({
      matches: 100,
      people: { ...NONE, wins: 100 },
      streak: 100,
      gestures: [
        { gesture: 'well', played: 990, won: 990 },
        { gesture: 'paper', played: 10 },
      ],
      habit: 'you favour well (990 of 990 times)',
    });
    expect((await a.stats({ opponent: players[2].id })).people.losses).toBe(1);
  });

  test.each([1, 2, 3])('they cover the matches of data format %i', async (format) => {
    const db = await emptyDatabase();
    const { players } = await fillWithFormat(format, db);
    const server = await backend(db);
    for (const client of [players.a, players.b, players.c, players.d].map(server.as)) {
      const { wins, losses, draws } = await client.me();
      const { people, bots, matches } = await client.stats();
      expect([matches, people.wins + bots.wins]).toEqual([wins + losses + draws, wins]);
      const againstEach = await Promise.all(Object.values(players).map(({ id }) => client.stats({ opponent: id })));
      expect(againstEach.reduce((sum, stats) => sum + stats.people.wins, 0)).toBe(people.wins);
    }
    expect((await server.as(players.a).stats({ opponent: players.b.id })).gestures).not.toEqual([]);
  });
});

test('a habit takes in every version of a rule set, as the count of gestures does', async () => {
  const server = await backend(':memory:', { adminKey: ADMIN_KEY });
  const [a, b] = await times(2, () => server.player());
  const playRocks = async (count, file) => {
    await server.admin.publishRules('mine', { cycle: ['rock', 'scissors', 'paper'], ...file });
    await play(a, b, Array(count).fill(['rock', 'rock']), { rules: 'mine' });
    server.jump(1);
    return (await a.stats()).habit;
  };
  await playRocks(20, { eachBeats: 'next' });
  expect(await playRocks(1, { eachBeats: 'previous' })).toBe('you favour rock (21 of 21 times)');
  const reordered = { cycle: ['paper', 'well', 'rock'], eachBeats: 'next' };
  expect(await playRocks(1, reordered)).toBe('you favour rock (22 of 22 times)');
  expect((await a.stats()).gestures).toEqual([{ rules: 'mine', gesture: 'rock', played: 22, won: 0 }]);
});
