// A host who only hosts, removals, and one code for a whole evening.
import { expect, test } from 'vitest';
import { ADMIN_KEY, backend, memory, onReadyStores, playGroupRound, refused } from '../support/backend.ts';

const outOf = ({ seats }) => seats.map(({ out, outBy }) => (out ? `${outBy} ${out}` : outBy));
const secondsLeft = ({ deadline, serverTime }) => (Date.parse(deadline) - Date.parse(serverTime)) / 1000;
const joinAs = (player, invite) => player.join(invite, { groups: true });

/** Plays a group to its end in one round, which the last seat wins. */
async function finish(players, id, { hostPlays = true } = {}) {
  const { seats } = await players[0].match(id);
  const seated = seats.slice(hostPlays ? 0 : 1).map((seat) => players.find((player) => player.id === seat.id));
  for (const player of seated) await player.move(id, 1, player === seated.at(-1) ? 'paper' : 'rock');
}

onReadyStores((newDb) => {
  async function hosted(size, settings = {}) {
    const server = await backend(await newDb());
    return { server, ...(await server.group(size, { hostPlays: false, ...settings })) };
  }

  test('a host who only hosts is out from the beginning, and alone can start, with two others', async () => {
    const { server, host, players, id, invite } = await hosted(2, { capacity: 3 });
    expect(outOf(await host.match(id))).toEqual(['hosting 1', null]);
    expect(await refused(host.start(id))).toBe('too-few-players');
    const third = await server.player();
    expect((await joinAs(third, invite)).status).toBe('waiting');
    await expect(joinAs(await server.player(), invite)).rejects.toMatchObject({ code: 'match-full', matchId: id });
    expect(await refused(third.start(id))).toBe('forbidden');

    await host.start(id);
    expect((await third.start(id)).status).toBe('playing');
    expect(await refused(host.move(id, 1, 'rock'))).toBe('already-out');
    await players[1].move(id, 1, 'rock');
    expect(JSON.stringify(await host.match(id))).not.toContain('rock');
    const end = await third.move(id, 1, 'paper');
    expect([end.result, end.last.gestures]).toEqual([{ winner: 3, loser: null, by: 'score' }, [null, 'rock', 'paper']]);
    expect(outOf(end)).toEqual(['hosting 1', 'score 1', null]);
  });

  test('a full lobby that is withdrawn has never started, and the settings are checked', async () => {
    const { host, id } = await hosted(3, { capacity: 3 });
    expect(await host.cancel(id)).toMatchObject({ round: 0, cancelled: 'withdrawn' });
    const wrong = [
      { hostPlays: true },
      { pick: 'loser', hostPlays: false, capacity: 2 },
      { pick: 'loser', capacity: 257 },
    ];
    for (const settings of wrong) expect(await refused(host.createMatch(settings))).toBe('invalid-request');
    expect((await host.createMatch({ pick: 'loser' })).capacity).toBe(32);
    await host.createMatch({ pick: 'loser', requestId: 'one' });
    expect(await refused(host.createMatch({ pick: 'loser', requestId: 'one', hostPlays: false }))).toBe(
      'invalid-request',
    );
  });

  test('a hurry leaves five seconds, once, of the open round only', async () => {
    const group = await hosted(5);
    const { server, host, players, id } = group;
    expect(await refused(host.hurry(id, 1))).toBe('not-started');
    await host.start(id);
    const stranger = await server.player();
    const refusals = [players[1].hurry(id, 1), stranger.hurry(id, 1), host.hurry(id, 2)];
    expect(await Promise.all(refusals.map(refused))).toEqual(['forbidden', 'forbidden', 'wrong-round']);

    await playGroupRound(group, 1, [null, 'rock', 'rock', 'scissors']);
    const socket = await server.connect(host);
    const { match: hurried } = await socket.ask({ type: 'hurry', match: id, round: 1 });
    expect(secondsLeft(hurried)).toBe(5);
    await server.pass(2);
    expect((await host.hurry(id, 1)).version).toBe(hurried.version);
    await server.pass(4);
    const next = await host.hurry(id, 1);
    expect([next.round, secondsLeft(next) > 50]).toEqual([2, true]);
    expect(outOf(next)).toEqual(['hosting 1', null, null, 'score 1', 'timeout 1']);

    await host.hurry(id, 2);
    await server.pass(6);
    expect((await host.hurry(id, 2)).result.by).toBe('abandonment');
  });

  test('a hurried deadline that falls in an outage is reset to the move time', async () => {
    const { server, host, id } = await hosted(3, { moveSeconds: 40 });
    await host.start(id);
    await host.hurry(id, 1);
    await server.stop();
    server.jump(20);
    await server.start();
    await server.pass(1);
    expect(secondsLeft(await host.match(id))).toBeGreaterThan(35);
  });

  test('the others can start without a host who plays and is away', async () => {
    const server = await backend(await newDb());
    const { host, players, id, invite } = await server.group(2, { pick: 'loser' });
    (await server.connect(host)).ws.close();
    await expect.poll(() => server.pass(3).then(async () => (await server.watcher.match(id)).seats[0].away)).toBe(true);
    expect(await refused(players[1].start(id))).toBe('too-few-players');
    const third = await server.player();
    await joinAs(third, invite);
    expect(outOf(await third.start(id))).toEqual(['absence 1', null, null]);
    expect([await refused(host.hurry(id, 1)), await refused(host.cancel(id, { player: third.id }))]).toEqual([
      'forbidden',
      'already-started',
    ]);
    expect(outOf(await third.resign(id))).toEqual(['absence 1', 'score 1', null]);
  });

  test('a removal after the start hides the name and the gesture, and can end the game', async () => {
    const group = await hosted(6, { pick: 'loser' });
    const { host, players, id, invite } = group;
    await host.start(id);
    await playGroupRound(group, 1, [null, 'paper', 'rock', 'rock', 'rock', 'rock']);
    await playGroupRound(group, 2, [null, null, 'scissors', 'rock', 'rock']);
    const remove = (at) => host.cancel(id, { player: players[at].id });
    const { version } = await remove(2);
    expect((await remove(2)).version).toBe(version);
    await remove(1);
    const decided = await remove(5);
    expect([decided.round, decided.last.gestures]).toEqual([3, [null, null, null, 'rock', 'rock', null]]);

    const end = await remove(3);
    expect(end.result).toEqual({ winner: null, loser: 5, by: 'resignation' });
    expect(outOf(end)).toEqual(['hosting 1', 'score 1', 'removal 2', 'removal 3', null, 'removal 2']);
    expect(end.seats.map(({ name }) => name).join()).toBe(
      'p1,removed player,removed player,removed player,p5,removed player',
    );
    expect(await refused(remove(4))).toBe('match-over');
    const [, gone] = players;
    const requests = [joinAs(gone, invite), gone.preview(invite), gone.rematch(id)];
    expect(await Promise.all(requests.map(refused))).toEqual(['removed', 'removed', 'removed']);
    expect([(await gone.match(id)).removed, (await players[4].match(id)).removed]).toEqual([true, undefined]);
  });

  test('a host who only hosts has the next game to ask for and to start, under the same code', async () => {
    const { server, host, players, id, invite } = await hosted(4, { capacity: 9 });
    const [, guest, other, rude] = players;
    const late = await server.player();
    await host.cancel(id, { player: late.id });
    await host.cancel(id, { player: rude.id });
    await host.start(id);
    await finish(players, id, { hostPlays: false });
    expect(await refused(guest.rematch(id))).toBe('forbidden');
    await expect(late.preview(invite)).rejects.toMatchObject({ code: 'match-full', matchId: id });

    const next = await host.rematch(id);
    expect(next).toMatchObject({ capacity: 9, you: { invite }, seats: [{ outBy: 'hosting' }] });
    await guest.rematch(id);
    await other.rematch(id);
    expect(await joinAs(late, invite)).toMatchObject({ id: next.id, status: 'waiting' });
    expect([await refused(joinAs(rude, invite)), await refused(rude.rematch(id))]).toEqual(['removed', 'removed']);

    await host.cancel(next.id, { player: late.id });
    await host.cancel(next.id);
    await expect(server.watcher.preview(invite)).rejects.toMatchObject({ matchId: id });
    const third = await host.rematch(id);
    expect([(await server.watcher.preview(invite)).id, await refused(joinAs(late, invite))]).toEqual([
      third.id,
      'removed',
    ]);
  });

  test('if the host played, the first to ask hosts, a removal holds under its own host, and any game leads to the newest', async () => {
    const server = await backend(await newDb());
    const { host, players, id, invite } = await server.group(4);
    const [, second, third, rude] = players;
    await host.cancel(id, { player: rude.id });
    await host.start(id);
    await finish(players, id);

    const asks = await Promise.all([second.rematch(id), second.rematch(id)]);
    const two = asks[0].id;
    expect([asks[1].id, (await joinAs(rude, invite)).id, (await host.rematch(id)).status]).toEqual([
      two,
      two,
      'waiting',
    ]);
    expect(await third.rematch(id)).toMatchObject({ id: two, status: 'playing', capacity: 32 });
    await finish(players, two);

    const three = await host.rematch(id);
    expect([three.id === two, await refused(rude.rematch(two))]).toEqual([false, 'removed']);
    expect((await server.watcher.match(two)).rematch.id).toBe(three.id);
    await second.rematch(id);
    expect(await third.rematch(two)).toMatchObject({ id: three.id, status: 'playing' });
  });

  test("a studio's group gets a code at its first rematch, and keeps it", async () => {
    const server = await backend(await newDb(), { adminKey: ADMIN_KEY });
    const players = await Promise.all([1, 2, 3].map(() => server.player()));
    const { id } = await server.admin.createMatch({ players: players.map(({ id }) => id), pick: 'winner' });
    await finish(players, id);
    const first = await players[1].rematch(id);
    await players[1].cancel(first.id);
    await expect(server.watcher.preview(first.you.invite)).rejects.toMatchObject({ matchId: id });
    expect((await players[2].rematch(id)).you.invite).toBe(first.you.invite);
  });

  test("the studio's group can have 256 players, and its result is in the feed", async () => {
    const server = await backend(await newDb(), { adminKey: ADMIN_KEY });
    const { admin } = server;
    const signIn = (_, at) => admin.signIn({ account: `account ${at}`, name: `p${at}` });
    const players = await Promise.all(Array.from({ length: 256 }, signIn));
    const asked = { players: players.map(({ id }) => id), pick: 'loser', requestId: 'once' };
    expect(await refused(admin.createMatch({ ...asked, players: [...asked.players, 'more'] }))).toBe('invalid-request');
    const { id } = await admin.createMatch(asked);
    expect((await admin.createMatch(asked)).id).toBe(id);
    const last = server.as(players[255]);
    await last.resign(id);
    const { items } = await admin.results();
    expect(items.map(({ result, accounts }) => accounts[result.loser - 1])).toEqual(['account 255']);
    expect((await last.rematch(id)).capacity).toBe(256);
  });

  test('a code outlives its first game, and ends with its newest', async () => {
    const server = await backend(await newDb(), { keepDays: 1 });
    const { host, players, id, invite } = await server.group(2, { capacity: 2 });
    const passDays = async (days) => {
      server.jump(days * 86_400);
      await server.pass(2);
    };
    await finish(players, id);
    await passDays(0.6);
    const { id: next } = await host.rematch(id);
    await players[1].rematch(id);
    await finish(players, next);
    await passDays(0.6);
    await expect.poll(() => server.pass(1).then(() => refused(host.match(id)))).toBe('not-found');
    expect((await host.preview(invite)).id).toBe(next);
    await passDays(0.6);
    await expect.poll(() => server.pass(1).then(() => refused(host.preview(invite)))).toBe('not-found');
  });
});

async function hostedForStudio(size, settings = {}) {
  const server = await backend(await memory(), { adminKey: ADMIN_KEY });
  return { server, ...(await server.group(size, { hostPlays: false, ...settings })) };
}

test.each([
  ['ban', (admin, id) => admin.updatePlayer(id, { banned: true })],
  ['erasure', (admin, id) => admin.erasePlayer(id)],
])("a host's %s leaves a game in play alone, withdraws a waiting one, and ends the evening", async (_, evict) => {
  for (const isInPlay of [true, false]) {
    const { server, host, players, id, invite } = await hostedForStudio(4);
    const [, guest, other, rude] = players;
    await host.start(id);
    await evict(server.admin, rude.id);
    if (isInPlay) await evict(server.admin, host.id);
    await guest.move(id, 1, 'paper');
    await other.move(id, 1, 'rock');
    expect(outOf(await guest.match(id))).toEqual(['hosting 1', null, 'score 1', 'resignation 1']);
    if (!isInPlay) {
      const next = await host.rematch(id);
      await evict(server.admin, host.id);
      expect(await guest.match(next.id)).toMatchObject({ cancelled: 'withdrawn', evicted: true });
    }
    expect([await refused(guest.rematch(id)), (await guest.preview(invite)).id]).toEqual(['forbidden', id]);
  }
});

test('a next game that is voided or expires before its start is passed over, and has no result', async () => {
  const { server, host, players, id, invite } = await hostedForStudio(4);
  await host.start(id);
  await host.cancel(id, { player: players[3].id });
  await server.admin.cancelMatch(id);
  await server.admin.cancelMatch((await host.rematch(id)).id);
  expect((await host.preview(invite)).id).toBe(id);

  const next = await host.rematch(id);
  server.jump(86_390);
  await server.pass(12);
  expect([(await host.match(next.id)).cancelled, (await host.preview(invite)).id]).toEqual(['expired', id]);
  const { items } = await server.admin.results();
  expect(items.map(({ id, seats }) => [id, seats[3].name])).toEqual([[id, 'removed player']]);
});

test('a requestId gives its first game, however many have followed', async () => {
  const { host, players, id } = await hostedForStudio(3, { requestId: 'once' });
  await host.start(id);
  await finish(players, id, { hostPlays: false });
  await host.rematch(id);
  expect((await host.createMatch({ pick: 'winner', hostPlays: false, requestId: 'once' })).id).toBe(id);
});

test("in a large room, no pending gesture reaches the host, nor a removed player's anyone, in any game", async () => {
  const { server, host, players, id, invite } = await hostedForStudio(34, { capacity: 34 });
  const hostSocket = await server.connect(host);
  let game = id;
  for (const rude of players.slice(-2).reverse()) {
    const guests = players.slice(1, players.indexOf(rude));
    const sockets = [hostSocket, await server.socket(game, host), await server.socket(game)];
    const everythingShown = async (...answers) => {
      const rounds = await host.listRounds(game);
      const { version } = await host.match(game);
      await Promise.all(
        sockets.map((socket) => socket.match((match) => match.id === game && match.version >= version)),
      );
      const frames = sockets.flatMap((socket) => socket.frames).filter(({ match }) => match?.id === game);
      return JSON.stringify([answers, frames, rounds, await guests[1].match(game), await server.watcher.match(game)]);
    };
    await host.start(game);
    await rude.move(game, 1, 'scissors');
    await guests[0].move(game, 1, 'paper');
    const answers = [await host.hurry(game, 1), await host.preview(invite), await joinAs(host, invite)];
    expect(await everythingShown(answers)).not.toMatch(/scissors|paper/);

    const removal = await host.cancel(game, { player: rude.id });
    await Promise.all(guests.slice(1).map((guest) => guest.move(game, 1, 'rock')));
    const atEnd = await everythingShown(removal, await rude.match(game), await server.admin.results());
    expect([atEnd.includes('paper'), atEnd.includes('scissors')]).toEqual([true, false]);

    ({ id: game } = await host.rematch(id));
    for (const guest of guests) await joinAs(guest, invite);
  }
});
