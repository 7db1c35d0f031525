import { expect, test } from 'vitest';
import { backend, onReadyStores, playRound, refused } from '../support/backend.ts';

async function quickPair(a, b, settings) {
  await a.quickMatch(settings);
  return { a, b, id: (await b.quickMatch(settings)).id };
}

onReadyStores((database) => {
  const start = async (options) => backend(await database(), options);

  test('an invite seats one guest, however many try at once', async () => {
    const server = await start();
    const [owner, ...guests] = await Promise.all([1, 2, 3, 4, 5].map(() => server.player()));
    const { id, you, ...waiting } = await owner.createMatch();
    expect(waiting).toMatchObject({ status: 'waiting', round: 0, seats: [{}, { kind: 'open', id: null }] });
    expect(JSON.stringify(await guests[0].match(id))).not.toContain(you.invite);
    expect((await owner.join(you.invite)).status).toBe('waiting');
    expect(await refused(owner.move(id, 1, 'rock'))).toBe('not-started');
    expect(await refused(owner.resign(id))).toBe('not-started');

    const answers = await Promise.all(guests.map((guest) => refused(guest.join(` ${you.invite.toLowerCase()}`))));
    expect(answers.toSorted()).toEqual(['accepted', 'match-full', 'match-full', 'match-full']);
    expect(await guests[answers.indexOf('accepted')].join(you.invite)).toMatchObject({ version: 2, you: { seat: 2 } });
    expect(await refused(guests[answers.indexOf('match-full')].resign(id))).toBe('not-a-player');
    expect(await refused(owner.cancel(id))).toBe('already-started');
  });

  test('cancelling twice is cancelling once, and the list follows', async () => {
    const server = await start();
    const owner = await server.player();
    const made = [await owner.createMatch(), await owner.createMatch(), await owner.createMatch({ bot: 'random' })];
    const cancelled = await owner.cancel(made[0].id);
    expect(cancelled.result).toEqual({ winner: null, loser: null, by: 'cancellation' });
    expect(await owner.cancel(made[0].id)).toEqual(cancelled);
    expect(await refused((await server.player()).join(made[0].you.invite))).toBe('match-over');

    const positions = ({ items }) => items.map(({ id }) => made.findIndex((match) => match.id === id));
    expect(positions(await owner.listMatches({ status: ['waiting', 'playing'] }))).toEqual([2, 1]);
    expect(positions(await owner.listMatches({ status: ['finished'] }))).toEqual([0]);
    expect(positions(await owner.listMatches({ cursor: (await owner.listMatches({ limit: 1 })).next }))).toEqual([
      1, 0,
    ]);
    expect(await owner.me()).toMatchObject({ wins: 0, losses: 0, draws: 0 });
  });

  test('forty players who all queue twice at once end up in twenty matches', async () => {
    const server = await start();
    const players = await Promise.all(Array.from({ length: 40 }, () => server.player()));
    const answers = await Promise.all([...players, ...players].map((player) => player.quickMatch()));
    expect(new Set(answers.map(({ id }) => id)).size).toBe(20);
    for (const player of players) expect((await player.listMatches()).items).toMatchObject([{ status: 'playing' }]);
  });

  test('only the same settings and pool are paired, and only the defaults are rated', async () => {
    const server = await start();
    const matches = [];
    for (const settings of [{}, { rules: 'well' }, { pool: 'mine' }, { rounds: 2 }, { moveSeconds: 31 }]) {
      matches.push(await (await server.player()).quickMatch(settings));
    }
    expect(matches.map(({ status, rated }) => status === 'waiting' && rated)).toEqual([
      true,
      true,
      false,
      false,
      false,
    ]);
    expect(matches.map(({ status }) => status)).not.toContain('playing');
    expect((await (await server.player()).quickMatch({ firstTo: 2, moveSeconds: 30, pool: null })).id).toBe(
      matches[0].id,
    );
  });

  test('a rating changes once a match, by Glicko-2, and only after a decided round', async () => {
    const server = await start();
    const [a, b] = [await server.player('a'), await server.player('b')];
    await b.resign((await quickPair(a, b)).id);
    const abandoned = await quickPair(a, b);
    await playRound(abandoned, 1, 'rock', 'paper');
    await server.pass(30);
    expect((await a.leaderboard()).items).toEqual([]);

    const game = await quickPair(a, b);
    await playRound(game, 1, 'rock', 'paper');
    await Promise.all([b.resign(game.id), b.resign(game.id)]);
    await a.rematch(game.id);
    expect((await a.leaderboard()).items).toMatchObject([
      { id: a.id, name: 'a', rating: expect.closeTo(1662.31, 1), deviation: expect.closeTo(290.32, 1), matches: 1 },
      { id: b.id, name: 'b', rating: expect.closeTo(1337.69, 1), deviation: expect.closeTo(290.32, 1), matches: 1 },
    ]);
  });

  test('a player has a rating for each rule set', async () => {
    const server = await start();
    const [a, b] = [await server.player(), await server.player()];
    const games = [await quickPair(a, b), await quickPair(b, a, { rules: 'well' })];
    for (const game of games) await playRound(game, 1, 'rock', 'rock');
    await Promise.all(games.flatMap(({ id }) => [b.resign(id), b.resign(id)]));
    expect(await a.me()).toMatchObject({
      wins: 2,
      ratings: [
        { rules: 'classic', matches: 1 },
        { rules: 'well', matches: 1 },
      ],
    });
  });

  test('a rematch is offered, withdrawn, and started once by two calls together', async () => {
    const server = await start();
    const { a, b, id } = await server.pair({ rules: 'well', rounds: 3 });
    expect(await refused(a.rematch(id))).toBe('not-finished');
    const { version } = await a.resign(id);
    const offer = await b.rematch(id);
    expect(await b.rematch(id)).toEqual(offer);
    expect(await a.match(id)).toMatchObject({ version: version + 1, rematch: { id: offer.id, offeredBy: 2 } });
    await b.cancel(offer.id);
    expect(await a.match(id)).toMatchObject({ version: version + 2, rematch: null });

    const [first, second] = await Promise.all([a.rematch(id), b.rematch(id)]);
    expect(first.id).toBe(second.id);
    expect(await a.rematch(id)).toMatchObject({ id: first.id, status: 'playing', rules: 'well', rounds: 3 });
  });

  test('a bot accepts a rematch at once', async () => {
    const player = await (await start()).player();
    const { id } = await player.resign((await player.createMatch({ bot: 'copy' })).id);
    expect(await player.rematch(id)).toMatchObject({ status: 'playing', seats: [{}, { id: 'copy', moved: true }] });
  });
});
