import Database from 'libsql';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { decode } from '../../src/backend/match/codec.ts';
import { ADMIN_KEY, backend, onReadyStores, readyPostgres, select, sqlite, tools } from '../support/backend.ts';
import { times } from '../support/stores.ts';

const away = async ({ watcher }, id) => (await watcher.match(id)).seats.map(({ away }) => away);

/** Closes sockets, and waits for the server to have dealt with that. */
async function close(server, ...lines) {
  for (const line of lines) line.ws.close();
  await Promise.all(lines.map(({ closed }) => closed));
  // The server hears of a close after its client does, and the first request may overtake that.
  await server.settle();
  await server.settle();
}

onReadyStores((database) => {
  const start = async () => backend(await database());

  test('a seat is away five seconds after its last tab closes, until any request', async () => {
    const server = await start();
    const { a, id } = await server.pair();
    const tabs = [await server.connect(a), await server.connect(a), await server.socket(id, a)];
    await close(server, tabs[0], tabs[1]);
    await server.pass(10);
    expect(await away(server, id)).toEqual([false, false]);
    await close(server, tabs[2]);
    await server.pass(4);
    expect((await server.watcher.match(id)).version).toBe(2);
    await server.pass(1);
    expect(await server.watcher.match(id)).toMatchObject({ version: 3, seats: [{ away: true }, { away: false }] });
    expect((await server.watcher.match(id)).seats[0]).not.toHaveProperty('excused');

    for (const sign of [() => a.move(id, 9, 'rock').catch(() => {}), () => a.listRounds(id), () => server.connect(a)]) {
      await close(server, await server.connect(a));
      await server.pass(5);
      expect(await away(server, id)).toEqual([true, false]);
      await sign();
      expect(await away(server, id)).toEqual([false, false]);
    }
  });

  test('a reload, a switch to HTTP and a restart that the socket comes back from make nobody away', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    await close(server, await server.connect(a), await server.connect(b));
    await server.pass(3);
    await Promise.all([server.connect(a), b.match(id)]);
    await server.pass(10);
    await server.stop().then(() => server.start());
    await server.pass(3);
    await server.connect(a);
    await server.pass(10);
    expect((await server.watcher.match(id)).version).toBe(2);
  });

  test('whoever waited in the queue through a restart, and never came back, loses nothing', async () => {
    const server = await start();
    const [gone, other] = await times(2, () => server.player());
    const { match } = await (await server.connect(gone)).ask({ type: 'quick' });
    await server.stop();
    server.jump(1);
    await server.start();
    expect((await other.quickMatch()).id).toBe(match.id);
    await other.move(match.id, 1, 'rock');
    await server.pass(5);
    const { seats } = await other.match(match.id);
    expect(seats.map(({ away, excused }) => [away, excused])).toEqual([
      [true, true],
      [false, undefined],
    ]);
    await server.pass(25);
    expect((await other.match(match.id)).result).toEqual({ winner: null, loser: null, by: 'abandonment' });
  });

  test.each([
    [1, 'close', 0],
    [2, 'close', 0],
    [1, 'terminate', 0],
    [1, 'terminate', 20],
  ])('seat %i sees round 1, leaves by %s after a wait of %i seconds, and loses', async (seat, how, wait) => {
    const server = await start();
    const players = await times(2, () => server.player());
    const lines = await times(2, (at) => server.connect(players[at]));
    const { id } = (await lines[0].ask({ type: 'quick' })).match;
    await server.pass(wait);
    await lines[1].ask({ type: 'quick' });
    await lines[0].match(({ status }) => status === 'playing');
    await players[2 - seat].move(id, 1, 'rock');
    lines[seat - 1].ws[how]();
    await close(server, lines[seat - 1]);
    await server.pass(30);
    expect((await server.watcher.match(id)).result).toEqual({ winner: 3 - seat, loser: null, by: 'timeout' });
  });

  test('nobody is paired with a ghost, whose place stands until someone asks', async () => {
    const server = await start();
    const [ghost, other] = await times(2, () => server.player());
    const { id } = await ghost.quickMatch();
    await close(server, await server.connect(ghost));
    await server.pass(29);
    expect((await server.watcher.match(id)).status).toBe('waiting');
    expect(await other.quickMatch()).toMatchObject({ status: 'waiting', you: { seat: 1 } });
    expect((await server.watcher.match(id)).cancelled).toBe('withdrawn');
  });

  test("an absent owner's rematch offer lapses after 30 seconds, and their invite and challenge stand", async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    await a.resign(id);
    const waiting = [await a.rematch(id), await a.createMatch(), await a.createMatch({ opponent: b.id })];
    const cancelled = () => times(3, async (at) => (await server.watcher.match(waiting[at].id)).cancelled);
    await close(server, await server.connect(a), await server.connect(b));
    await server.pass(34);
    expect(await cancelled()).toEqual([null, null, null]);
    await server.pass(1);
    expect(await cancelled()).toEqual(['withdrawn', null, null]);
    expect((await b.match(id)).rematch).toBeNull();
  });

  test('nobody loses a match that began without them, but a no-show loses to a bot, and a guest who leaves loses', async () => {
    const server = await start();
    const [gone, there] = await times(2, () => server.player());
    const settings = { moveSeconds: 10 };
    const [hosted, house] = [await gone.createMatch(settings), await gone.createMatch({ ...settings, bot: 'random' })];
    const joined = await gone.join((await there.createMatch(settings)).you.invite);
    await close(server, await server.connect(gone));
    await there.join(hosted.you.invite);
    for (const { id } of [hosted, joined]) await there.move(id, 1, 'rock');
    await server.pass(10);
    const endings = await times(3, async (at) => (await there.match([hosted, house, joined][at].id)).result.by);
    expect(endings).toEqual(['abandonment', 'timeout', 'timeout']);
  });
});

test('a socket that dies with a request on its way leaves that match too', async () => {
  const db = await sqlite();
  const server = await backend(db, { adminKey: ADMIN_KEY });
  const player = await server.player();
  const line = await server.connect(player);
  // The lock holds the request's commit until the socket has gone.
  const other = new Database(db);
  other.exec('begin immediate');
  line.send({ type: 'quick' });
  line.ws.close();
  await line.closed;
  await server.watcher.listBots();
  other.exec('rollback');
  other.close();
  await expect.poll(async () => (await server.admin.listMatches()).items).toHaveLength(1);
  await server.settle();
  await server.pass(5);
  expect((await server.admin.listMatches()).items[0].seats[0].away).toBe(true);
});

test('when a match starts after a wait, a socket that has gone to sleep is dropped in ten seconds', async () => {
  const server = await backend(await sqlite());
  const [host, guest] = await times(2, () => server.player());
  const { id, you } = await host.createMatch();
  const [awake, asleep] = [await server.connect(host), await server.connect(host, { autoPong: false })];
  await server.pass(10);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const pinged = new Promise((resolve) => awake.ws.once('ping', resolve));
  await Promise.all([guest.join(you.invite), pinged]);
  await awake.ask({ type: 'read', match: id });
  vi.advanceTimersByTime(10_000);
  expect(await asleep.closed).toBe(1006);
  expect((await awake.ask({ type: 'read', match: id })).type).toBe('match');
});

test('a host whose socket had died unnoticed before the match began does not lose it', async () => {
  const server = await backend(await sqlite());
  const [host, guest] = await times(2, () => server.player());
  const { id, you } = await host.createMatch({ moveSeconds: 30 });
  const asleep = await server.connect(host, { autoPong: false });
  await server.pass(10);
  await guest.join(you.invite);
  await guest.move(id, 1, 'rock');
  await server.pass(10);
  asleep.ws.terminate();
  await close(server, asleep);
  await server.pass(20);
  expect((await guest.match(id)).result).toEqual({ winner: null, loser: null, by: 'abandonment' });
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  test('a player is away only once their sockets on both have closed, or the node that has the last one has stopped', async () => {
    const db = await readyPostgres();
    let time = Date.UTC(2030, 0, 1);
    const nodes = [await backend(db, { now: () => time }), await backend(db, { now: () => time })];
    const pass = async (seconds, running = nodes) => {
      for (let left = seconds; left > 0; left--) {
        time += 1000;
        for (const node of [...running, running[0]]) await node.pass(1);
      }
    };
    await pass(1);
    const { a, b, id } = await nodes[0].pair();
    const tabs = await times(2, (at) => nodes[at].connect(a));
    await close(nodes[0], tabs[0]);
    // The other node ends this absence when it hears of it, which takes real time, so the clock waits for that.
    const storedAbsences = async () => decode((await select(db, 'select data from matches'))[0].data).absences;
    await expect.poll(storedAbsences).toEqual([null, null]);
    await pass(10);
    expect((await b.match(id)).version).toBe(2);
    await close(nodes[1], tabs[1]);
    await pass(6);
    expect(await away(nodes[0], id)).toEqual([true, false]);
    await nodes[1].connect(a);
    await nodes[0].connect(b);
    await nodes[1].connect(b);
    expect(await away(nodes[0], id)).toEqual([false, false]);
    await nodes[1].stop();
    await pass(7, [nodes[0]]);
    expect(await away(nodes[0], id)).toEqual([true, false]);
  });
});

test("a match's socket that says hello as the other player leaves its first seat", async () => {
  const server = await backend(':memory:');
  const { a, b, id } = await server.pair();
  const socket = await server.socket(id, a);
  for (const { token } of [a, b, b]) {
    socket.send({ type: 'hello', token });
    await socket.match(({ you }) => you);
  }
  await server.pass(5);
  expect(await away(server, id)).toEqual([true, false]);
  await close(server, socket);
  await server.pass(5);
  expect(await away(server, id)).toEqual([true, true]);
});

test('only whoever has waited over three seconds for a match is pinged when it starts', async () => {
  const server = await backend(':memory:');
  const pingsAfter = async (seconds) => {
    const players = await times(2, () => server.player());
    const lines = await times(2, (at) => server.connect(players[at]));
    const pings = [0, 0];
    for (const [at, { ws }] of lines.entries()) ws.on('ping', () => pings[at]++);
    const { id } = await players[0].createMatch({ opponent: players[1].id });
    server.jump(seconds);
    await players[1].accept(id);
    await players[1].move(id, 1, 'rock');
    await Promise.all(lines.map((line) => line.match(({ version }) => version === 3)));
    return pings;
  };
  expect([await pingsAfter(2), await pingsAfter(4)]).toEqual([
    [0, 0],
    [1, 0],
  ]);
});

describe('someone who was away when their match began, and comes back', () => {
  async function comeBackLate() {
    const server = await backend(await sqlite());
    const [late, there] = await times(2, () => server.player());
    const { id, you } = await late.createMatch({ moveSeconds: 30 });
    await close(server, await server.connect(late));
    await there.join(you.invite);
    await there.move(id, 1, 'rock');
    await server.pass(27);
    await server.connect(late);
    const own = async () => (await there.match(id)).seats[0];
    expect(await own()).toMatchObject({ away: false, excused: true });
    return { server, late, there, id, own };
  }

  test('is still excused at the deadline, even after leaving again', async () => {
    const { server, there, id } = await comeBackLate();
    await server.stop().then(() => server.start());
    await server.pass(40);
    expect((await there.match(id)).result).toEqual({ winner: null, loser: null, by: 'abandonment' });
  });

  test('is excused only until they move', async () => {
    const { server, late, there, id, own } = await comeBackLate();
    await late.move(id, 1, 'rock');
    expect(await own()).not.toHaveProperty('excused');
    await there.move(id, 2, 'rock');
    await server.pass(30);
    expect((await there.match(id)).result).toMatchObject({ winner: 2, by: 'timeout' });
  });
});

describe('a socket that falls silent', () => {
  /** Lets the server's timers run for some seconds, and gives whether each socket is still open. */
  async function openAfter(seconds, server, lines) {
    for (let left = seconds; left > 0; left--) {
      server.jump(1);
      vi.advanceTimersByTime(1000);
      // By the second answer, a ping has been there and back.
      for (const _ of [1, 2]) await server.watcher.listBots();
    }
    return lines.map(({ ws }) => ws.readyState === ws.OPEN);
  }

  async function start() {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    return backend(':memory:');
  }

  test('is dropped ten seconds after a ping if its player has a short clock, and a live one never is', async () => {
    const server = await start();
    const { a, b, id } = await server.pair({ moveSeconds: 60 });
    const silent = { autoPong: false };
    const lines = [await server.connect(a, silent), await server.socket(id, a, silent), await server.connect(b)];
    const watcher = await server.socket(id, null, silent);
    expect(await openAfter(14, server, lines)).toEqual([true, true, true]);
    expect(await openAfter(1, server, [...lines, watcher])).toEqual([false, false, true, true]);
    await server.settle();
    await server.pass(1);
    expect((await server.watcher.match(id)).seats).toMatchObject([{ away: true }, { away: false }]);
    expect((await server.watcher.match(id)).seats[0]).not.toHaveProperty('excused');
  });

  test('is left to the usual pings with a long clock, in a group, and while waiting', async () => {
    const server = await start();
    const [slow, group, waiting] = [
      await server.pair({ moveSeconds: 61 }),
      await server.group(3),
      await server.player(),
    ];
    await Promise.all([group.host.start(group.id), waiting.createMatch({ moveSeconds: 10 })]);
    const lines = await times(3, (at) => server.connect([slow.a, group.host, waiting][at], { autoPong: false }));
    expect(await openAfter(17, server, lines)).toEqual([true, true, true]);
  });
});
