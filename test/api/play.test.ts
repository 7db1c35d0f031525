import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { defineRules } from '../../src/core/index.ts';
import { Match } from '../../src/protocol/responses.ts';
import { backend, onReadyStores, playRound, refused } from '../support/backend.ts';

onReadyStores((database) => {
  const start = async (options) => backend(await database(), options);

  test('a match is played to its end, and its rounds are listed in pages', async () => {
    const server = await start();
    const game = await server.pair();
    await playRound(game, 1, 'rock', 'scissors');
    await playRound(game, 2, 'Paper', ' paper');
    const end = await playRound(game, 3, 'paper', 'rock');
    expect(Match.strict().parse(end)).toMatchObject({
      status: 'finished',
      deadline: null,
      seats: [{ score: 2 }, { score: 0 }],
      last: { round: 3, gestures: ['paper', 'rock'], winner: 1, reason: 'Paper covers rock', salt: null },
      result: { winner: 1, by: 'score' },
      you: { seat: 2 },
    });
    const first = await server.watcher.listRounds(game.id, { limit: 2 });
    expect(first.items.map(({ winner }) => winner)).toEqual([1, null]);
    expect(await server.watcher.listRounds(game.id, { cursor: first.next })).toEqual({ items: [end.last], next: null });
    expect(await game.a.me()).toMatchObject({ wins: 1, losses: 0, draws: 0, ratings: [] });
  });

  test('two moves at the same instant both count, and copies of them count once', async () => {
    const { a, b, id } = await (await start()).pair({ rounds: 30 });
    for (let round = 1; round <= 30; round++) {
      await Promise.all([a, b, a, b].map((player) => player.move(id, round, player === a ? 'rock' : 'scissors')));
    }
    expect(await a.match(id)).toMatchObject({ version: 62, seats: [{ score: 30 }, { score: 0 }] });
    expect((await a.listRounds(id)).items).toHaveLength(30);
  });

  test('of two different moves sent together, one counts and the other is told so', async () => {
    const { a, id } = await (await start()).pair();
    const answers = await Promise.all(['rock', 'paper'].map((gesture) => refused(a.move(id, 1, gesture))));
    expect(answers.toSorted()).toEqual(['accepted', 'already-moved']);
    expect((await a.match(id)).you.gesture).toBe(answers[0] === 'accepted' ? 'rock' : 'paper');
  });

  test('a late repeat is answered and changes nothing, even after the end', async () => {
    const game = await (await start()).pair();
    const { a, b, id } = game;
    await playRound(game, 1, 'rock', 'paper');
    const open = await a.move(id, 2, 'scissors');
    expect(await a.move(id, 1, 'rock')).toEqual(open);
    expect(await refused(a.move(id, 3, 'rock'))).toBe('wrong-round');
    await b.resign(id);
    expect((await a.move(id, 2, 'scissors')).result).toEqual({ winner: 1, loser: null, by: 'resignation' });
    expect((await a.resign(id)).result.winner).toBe(1);
    expect(await refused(a.move(id, 1, 'paper'))).toBe('already-moved');
    expect(await refused(a.move(id, 2, 'paper'))).toBe('already-moved');
    expect(await refused(b.move(id, 2, 'paper'))).toBe('match-over');
  });

  test('a repeat is checked against its own round, however long ago that was', async () => {
    const game = await (await start()).pair({ rounds: 20 });
    const played = Array.from({ length: 19 }, (_, at) => ['rock', 'paper', 'scissors'][at % 3]);
    for (const [at, gesture] of played.entries()) await playRound(game, at + 1, gesture, 'rock');
    for (const round of [1, 8, 9, 16, 17, 18, 19]) {
      const answers = [played[round - 1], played[round % 3]].map((gesture) =>
        refused(game.a.move(game.id, round, gesture)),
      );
      expect([round, ...(await Promise.all(answers))]).toEqual([round, 'accepted', 'already-moved']);
    }
    const listed = [];
    for (let page = { next: undefined }; page.next !== null; listed.push(...page.items)) {
      page = await game.a.listRounds(game.id, { cursor: page.next, limit: 3 });
    }
    expect(listed.map(({ round, gestures }) => [round, gestures[0]])).toEqual(
      played.map((gesture, at) => [at + 1, gesture]),
    );
    expect(await refused(game.a.move(game.id, 0, 'rock'))).toBe('wrong-round');
  });

  test('a draw counts for both, and a match that ends answers the move that waited in it', async () => {
    const server = await start();
    const [drawn, left] = [await server.pair({ rounds: 1 }), await server.pair()];
    await playRound(drawn, 1, 'rock', 'rock');
    expect([await drawn.a.me(), await drawn.b.me()]).toMatchObject(Array(2).fill({ wins: 0, losses: 0, draws: 1 }));
    const waiting = left.a.move(left.id, 1, 'rock', { wait: 25 });
    await left.b.match(left.id, { after: 2 });
    await left.b.resign(left.id);
    expect((await waiting).status).toBe('finished');
  });

  test('all that others can see is the same whichever gesture is pending, even after the end', async () => {
    const server = await start();
    const sights = [];
    for (const gesture of ['rock', 'paper', 'scissors']) {
      const { a, b, id } = await server.pair();
      const sockets = [await server.socket(id), await server.socket(id, b)];
      const look = () =>
        Promise.all(
          [b, server.watcher]
            .flatMap((who) => [who.match(id), who.listRounds(id), who.matchRules(id)])
            .concat(b.listMatches(), b.me()),
        );
      await a.move(id, 1, gesture);
      const during = await look();
      await b.resign(id);
      await Promise.all(sockets.map((socket) => socket.match(({ result }) => result)));
      const sight = JSON.stringify([during, await look(), sockets.map(({ frames }) => frames)]);
      sights.push([id, a.id, b.id].reduce((text, id) => text.replaceAll(id, 'ID'), sight));
    }
    expect(sights[0]).toContain('"moved":true');
    expect(sights).toEqual([sights[0], sights[0], sights[0]]);
  });

  test('long polls wake on a change, and a waiting move on the end of its round', async () => {
    const server = await start();
    const { a, b, id, match } = await server.pair();
    const poll = server.watcher.match(id, { after: match.version });
    const move = a.move(id, 1, 'rock', { wait: 25 });
    expect(await poll).toMatchObject({ seats: [{ moved: true }, { moved: false }], you: null });
    const { version } = await b.move(id, 1, 'paper');
    expect((await move).last.winner).toBe(2);
    expect((await a.match(id, { after: version, wait: 0.01 })).version).toBe(version);
  });

  test('a socket plays against plain HTTP, and stays open after errors', async () => {
    const server = await start();
    const { a, b, id } = await server.pair({ firstTo: 1 });
    const socket = await server.socket(id);
    const error = (frame) => {
      socket.ws.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
      return socket.next(({ type }) => type === 'error');
    };
    const move = { type: 'move', round: 1, gesture: 'rock' };
    expect(await error({ ...move, id: 7 })).toMatchObject({ code: 'unauthorized', id: 7 });
    expect(await error('{')).toMatchObject({ code: 'invalid-request' });
    expect(await error({ ...move, colour: 1, id: 'x' })).toMatchObject({ code: 'invalid-request', id: 'x' });
    expect(await error({ type: 'hello', token: (await server.player()).token })).toMatchObject({
      code: 'not-a-player',
    });
    socket.send({ type: 'hello', token: a.token });
    socket.ws.send(Buffer.from(JSON.stringify(move)));
    const { version } = await socket.match(({ you }) => you?.gesture === 'rock');
    socket.send(move);
    expect((await socket.next()).match.version).toBe(version);
    expect(await error({ ...move, round: 2 })).toMatchObject({ code: 'wrong-round' });
    await b.move(id, 1, 'scissors');
    expect((await socket.match(({ result }) => result)).result.winner).toBe(1);
    await expect(server.socket('x'.repeat(22))).rejects.toThrow('404');
  });

  test('a house bot keeps its commitments, and remembers the match after a restart', async () => {
    const server = await start();
    const player = await server.player();
    let match = await player.createMatch({ bot: 'frequency', rounds: 12 });
    while (!match.result) {
      const { id, round, seats } = match;
      if (round === 8) await server.stop().then(() => server.start());
      const gesture = round < 8 ? 'rock' : 'paper';
      [match] = await Promise.all([player.move(id, round, gesture), player.move(id, round, gesture)]);
      const { gestures, salt } = match.last;
      expect(salt).toMatch(/^[0-9a-f]{32}$/);
      expect(seats[1].commitment).toBe(
        createHash('sha256').update(`${id}:${round}:${gestures[1]}:${salt}`).digest('hex'),
      );
      // Seven rocks outweigh the papers that follow, but only for a bot that remembers them.
      if (round > 1) expect(gestures[1]).toBe('paper');
    }
  });

  test("an undecided round's salt is never shown", async () => {
    const player = await (await start()).player();
    const { id } = await player.createMatch({ bot: 'random' });
    expect(JSON.stringify([await player.resign(id), await player.listRounds(id)])).not.toMatch(
      /salt|rock|paper|scissors/,
    );
  });

  test('a match keeps its rules when the file changes or goes', async () => {
    const rules = (eachBeats) => [defineRules({ name: 'abc', cycle: ['a', 'b', 'c'], eachBeats })];
    const server = await start({ rules: rules('next') });
    const game = await server.pair({ rules: 'ABC' });
    await server.stop().then(() => server.start({ rules: rules('previous') }));
    expect((await game.a.judge('a', 'b', 'abc')).outcome).toBe('lose');
    expect((await playRound(game, 1, 'a', 'b')).last.winner).toBe(1);
    await server.stop().then(() => server.start({ rules: [] }));
    expect((await game.a.matchRules(game.id)).wins).toContainEqual({ winner: 'a', loser: 'b', reason: 'A beats b' });
  });
});
