import { expect, test } from 'vitest';
import { isMyTurn } from '../../src/client/index.ts';
import { ADMIN_KEY, backend, memory, onReadyStores, playGroupRound, refused } from '../support/backend.ts';
import { holdTimers } from '../support/timers.ts';

const start = async (database) => backend(await database(), { adminKey: ADMIN_KEY });
const namesIn = ({ seats }) => seats.map(({ name }) => name);
const outsIn = ({ seats }) => seats.map(({ out }) => out);
const GROUPS = { groups: true };

onReadyStores((database) => {
  test('a group gathers, plays through a restart, picks a loser, and counts in no record', async () => {
    const server = await start(database);
    const group = await server.group(4, { pick: 'loser' });
    const { players, host, id, invite } = group;
    expect(await players[3].match(id)).toMatchObject({
      status: 'waiting',
      round: 0,
      ...{ pick: 'loser', capacity: 32, firstTo: null, rounds: null, moveSeconds: 60 },
      seats: Array(4).fill({ kind: 'player', score: 0, out: null }),
      you: { seat: 4, invite },
    });
    await host.start(id);
    for (let round = 1; round <= 9; round++) await playGroupRound(group, round, Array(4).fill('rock'));
    await playGroupRound(group, 10, ['paper', 'rock', 'rock', null]);
    await server.stop().then(() => server.start());
    const tenth = await players[3].move(id, 10, 'paper');
    expect(tenth.last).toMatchObject({ nets: [2, -2, -2, 2], winner: null, reason: 'Paper covers rock' });
    expect([outsIn(tenth), isMyTurn(tenth), isMyTurn(await players[1].match(id))]).toEqual([
      [10, null, null, 10],
      false,
      true,
    ]);
    expect([await refused(host.move(id, 11, 'rock')), await refused(host.move(id, 10, 'paper'))]).toEqual([
      'already-out',
      'accepted',
    ]);

    const end = await playGroupRound(group, 11, [null, 'rock', 'scissors', null]);
    expect(end.result).toEqual({ winner: null, loser: 3, by: 'score' });
    expect(end.last).toMatchObject({
      gestures: [null, 'rock', 'scissors', null],
      nets: [null, 1, -1, null],
      winner: 2,
    });
    expect((await host.listRounds(id)).items.slice(9)).toEqual([tenth.last, end.last]);
    expect(await players[2].me()).toMatchObject({ wins: 0, losses: 0, draws: 0 });
    expect((await server.admin.results()).items).toMatchObject([{ id, accounts: Array(4).fill(null) }]);
    expect((await players[3].listMatches({ status: ['finished'] })).items).toMatchObject([{ id }]);
  });

  test('people leave and are removed, the later seats move up, and each is told once', async () => {
    const server = await start(database);
    const { players, host, id, invite } = await server.group(4);
    const [, second, third, fourth] = players;
    const [socket, session] = [await server.connect(third), third.connect()];
    await session.ready();
    const live = third.live(await third.match(id));
    for (const _ of [1, 2]) expect((await second.cancel(id)).you).toBeNull();
    expect(await refused(fourth.cancel(id, { player: third.id }))).toBe('forbidden');
    for (const _ of [1, 2]) expect(namesIn(await host.cancel(id, { player: third.id }))).toEqual(['p1', 'p4']);

    const last = await socket.match(({ you }) => you === null);
    await live.until(({ you }) => you === null).finally(live.close);
    await expect.poll(() => session.matches.size).toBe(0);
    expect((await third.listMatches()).items).toEqual([]);
    expect((await second.join(invite, GROUPS)).you.seat).toBe(3);
    await host.start(id);
    await socket.ask({ type: 'ping' });
    expect(socket.frames.findLast(({ match }) => match).match).toEqual(last);
    expect([await refused(third.cancel(id)), await refused(second.cancel(id))]).toEqual([
      'accepted',
      'already-started',
    ]);
    session.close();
  });

  test('leaving and joining again, all at once, leaves the lists in step with the seats', async () => {
    const server = await start(database);
    const { players, id, invite } = await server.group(2);
    const guest = players[1];
    for (let again = 0; again < 10; again++) {
      await Promise.all([guest.cancel(id), guest.join(invite, GROUPS), guest.cancel(id), guest.join(invite, GROUPS)]);
      expect((await guest.listMatches()).items.length).toBe((await guest.match(id)).you ? 1 : 0);
    }
  });

  test('a crowd fills exactly the seats that there are, which starts the match', async () => {
    const server = await start(database);
    const { id, invite } = await server.group(1);
    const crowd = await Promise.all(Array.from({ length: 40 }, () => server.player()));
    const answers = await Promise.all(crowd.map((player) => refused(player.join(invite, GROUPS))));
    expect(answers.toSorted()).toEqual([...Array(31).fill('accepted'), ...Array(9).fill('match-full')]);
    expect(await server.watcher.match(id)).toMatchObject({ status: 'playing', seats: { length: 32 } });
  });

  test('a deadline decides the round and starts the next clock; with no move at all it abandons', async () => {
    const server = await start(database);
    const group = await server.group(4, { pick: 'loser', capacity: 4, moveSeconds: 5 });
    const { players, id } = group;
    await playGroupRound(group, 1, ['rock', 'paper', null, null]);
    await server.pass(6);
    const second = await players[2].match(id);
    expect([second.round, outsIn(second), second.last.nets]).toEqual([2, [1, 1, null, null], [-1, 1, null, null]]);
    expect(await refused(players[2].move(id, 1, 'rock'))).toBe('wrong-round');
    await server.pass(3);
    expect((await players[2].match(id)).status).toBe('playing');
    await server.pass(3);
    expect((await players[2].match(id)).result).toEqual({ winner: null, loser: null, by: 'abandonment' });
  });

  test("a ban leaves a waiting group and resigns from one in play, whose view never has that seat's gesture", async () => {
    const server = await start(database);
    const group = await server.group(5);
    const { players, host, id } = group;
    await server.admin.updatePlayer(players[4].id, { banned: true });
    expect(namesIn(await host.start(id))).toEqual(['p1', 'p2', 'p3', 'p4']);
    const watcher = await server.socket(id);
    await playGroupRound(group, 1, ['rock', 'scissors', 'rock', null]);
    await server.admin.erasePlayer(players[1].id);
    await players[3].resign(id);
    const { last, version } = await watcher.match(({ round }) => round === 2);
    expect(last.gestures).toEqual(['rock', null, 'rock', null]);
    expect(JSON.stringify([watcher.frames, await host.listRounds(id)])).not.toContain('scissors');
    expect((await players[3].resign(id)).version).toBe(version);
    expect((await host.resign(id)).result).toEqual({ winner: 3, loser: null, by: 'resignation' });
  });

  test('a rematch is a new group that the first to ask hosts, which a ban does not block', async () => {
    const server = await start(database);
    const { players, host, id } = await server.group(3, { pick: 'loser', moveSeconds: 9 });
    await host.start(id);
    await server.admin.updatePlayer(host.id, { banned: true });
    const [one, two] = await Promise.all(players.slice(1).map((player) => player.rematch(id)));
    expect(one).toMatchObject({
      id: two.id,
      origin: 'rematch',
      pick: 'loser',
      capacity: 32,
      moveSeconds: 9,
      reservedFor: null,
    });
    expect((await server.watcher.match(id)).rematch).toEqual({ id: one.id, offeredBy: one.you.seat === 1 ? 2 : 3 });
    expect((await (await server.player()).join(one.you.invite, GROUPS)).seats).toHaveLength(3);
  });

  test("the studio's group starts at once", async () => {
    const { admin } = await start(database);
    const players = [];
    for (const account of 'abc') players.push((await admin.signIn({ account, name: account })).id);
    const asked = { players, pick: 'winner', requestId: 'once' };
    const made = await admin.createMatch(asked);
    expect(made).toMatchObject({ status: 'playing', capacity: 3, moveSeconds: 60, accounts: [...'abc'] });
    expect((await admin.createMatch(asked)).id).toBe(made.id);
    for (const wrong of [
      { pick: null },
      { pool: 'x', rated: true },
      { firstTo: 1 },
      { players: [...players, players[0]] },
    ])
      expect(await refused(admin.createMatch({ players, pick: 'winner', ...wrong }))).toBe('invalid-request');
  });
});

test('each wrong request has its code', async () => {
  const server = await start(memory);
  const { host, id, invite } = await server.group(1);
  const [guest, stranger] = [await server.player(), await server.player()];
  const pair = await server.pair();
  const wrong = [
    { firstTo: 1 },
    { rounds: 1 },
    { bot: 'random' },
    { opponent: guest.id },
    { capacity: 1 },
    { capacity: 257 },
    { pick: null, capacity: 3 },
  ];
  for (const more of wrong)
    expect(await refused(host.createMatch({ pick: 'winner', ...more }))).toBe('invalid-request');
  for (const [request, code] of [
    [() => host.start(id), 'too-few-players'],
    [() => guest.preview(invite), 'accepted'],
    [() => guest.join(invite), 'invalid-request'],
    [() => guest.join(invite, GROUPS), 'accepted'],
    [() => guest.start(id), 'forbidden'],
    [() => stranger.start(id), 'not-a-player'],
    [() => guest.move(id, 1, 'rock'), 'not-started'],
    [() => host.cancel(id, { player: host.id }), 'invalid-request'],
    [() => pair.a.start(pair.id), 'invalid-request'],
    [() => pair.a.cancel(pair.id, { player: pair.b.id }), 'invalid-request'],
    [() => host.start(id), 'accepted'],
    [() => host.start(id), 'accepted'],
    [() => stranger.join(invite, GROUPS), 'match-full'],
    [() => host.cancel(id), 'already-started'],
    [() => host.rematch(id), 'not-finished'],
  ])
    expect([`${request}`, await refused(request())]).toEqual([`${request}`, code]);
  expect(pair.match).toMatchObject({ pick: null, capacity: 2, seats: [{ out: null }, { out: null }] });
});

test('being away keeps a seat and a rematch, and excuses nobody', async () => {
  const server = await start(memory);
  const { players, host, id } = await server.group(2, { capacity: 2, moveSeconds: 10 });
  await host.resign(id);
  const socket = await server.connect(host);
  const next = await host.rematch(id);
  socket.ws.close();
  await expect
    .poll(() => server.pass(1).then(async () => (await server.watcher.match(next.id)).seats[0].away), {
      timeout: 20_000,
    })
    .toBe(true);
  await server.pass(60);
  await players[1].rematch(id);
  await players[1].move(next.id, 1, 'rock');
  await server.pass(11);
  expect((await server.watcher.match(next.id)).result).toEqual({ winner: 2, loser: null, by: 'timeout' });
});

test('on a socket, a host starts and removes; and those who are out see no pending gesture', async () => {
  const server = await start(memory);
  const group = await server.group(4);
  const { players, host, id } = group;
  const socket = await server.connect(host);
  expect((await socket.ask({ type: 'resign', match: id, player: players[3].id })).code).toBe('invalid-request');
  await socket.ask({ type: 'cancel', match: id, player: players[3].id });
  expect((await socket.ask({ type: 'start', match: id })).match.seats).toHaveLength(3);
  await playGroupRound(group, 1, ['rock', 'paper', 'paper']);
  await players[1].move(id, 2, 'scissors');
  await socket.match(({ round, seats }) => round === 2 && seats[1].moved);
  const seen = [
    socket.frames,
    await host.listMatches(),
    await server.watcher.match(id),
    await server.admin.listMatches(),
  ];
  expect(JSON.stringify(seen)).not.toContain('scissors');
});

test('a move in a round that was decided without its seat says why it is too late', async () => {
  const server = await start(memory);
  const group = await server.group(4, { capacity: 4, moveSeconds: 5 });
  await playGroupRound(group, 1, ['rock', 'rock', 'rock', null]);
  await server.pass(5);
  expect(await refused(group.players[3].move(group.id, 1, 'rock'))).toBe('already-out');
});

test('a group that has been withdrawn cannot be started, left or played again', async () => {
  const server = await start(memory);
  const { players, host, id } = await server.group(2);
  const { version } = await host.cancel(id);
  expect(await players[1].cancel(id)).toMatchObject({ version, you: { seat: 2, invite: null } });
  expect([await refused(host.start(id)), await refused(host.rematch(id))]).toEqual(['match-over', 'not-started']);
});

test('whoever moves up a seat takes their absence with them', async () => {
  const server = await start(memory);
  const { players, id } = await server.group(3);
  const socket = await server.connect(players[2]);
  socket.ws.close();
  await socket.closed;
  await server.settle();
  await server.pass(5);
  expect((await players[1].cancel(id)).seats.map(({ away }) => away)).toEqual([false, true]);
});

test("who has joined or moved is gathered for a moment, while the start and a round's result come at once", async () => {
  const server = await start(memory);
  const group = await server.group(3);
  const { players, host, id } = group;
  const watcher = await server.socket(id);
  const releaseGathered = holdTimers(200);
  const framesSent = async () => {
    await watcher.ask({ type: 'ping' });
    return watcher.frames.flatMap(({ match }) => match?.version ?? []);
  };
  await host.start(id);
  await playGroupRound(group, 1, ['rock', 'rock', null]);
  expect(await framesSent()).toEqual([3, 4]);
  releaseGathered();
  expect(await framesSent()).toEqual([3, 4, 6]);
  await players[2].move(id, 1, 'rock');
  await playGroupRound(group, 2, ['rock', 'rock', 'paper']);
  releaseGathered();
  expect(await framesSent()).toEqual([3, 4, 6, 7, 10]);
});
