import { describe, expect, test } from 'vitest';
import { backend, postgres, refused, serve, sql, tools } from '../support/backend.ts';
import { relay } from '../support/proxies.ts';
import { countedBackend, times } from '../support/stores.ts';

const inProcess = (db) => backend(db, { now: undefined, limits: false });

/** Both go by the database's clock. */
async function twoNodes(start = inProcess) {
  const db = await postgres();
  const [one, two] = await times(2, () => start(db));
  return { db, one, two, both: (player) => [one.as(player), two.as(player)] };
}

describe.skipIf(!tools.postgres)('two nodes', () => {
  test('migrate once; opponents apart move together and see each round; either node may die', async () => {
    const { db, one, two } = await twoNodes((db) => serve(db, ['--no-rate-limit']));
    expect((await sql(db, 'select version from throwdown_format')).rowCount).toBe(1);
    const { a, b, id } = await one.pair({ rounds: 41 });
    const watcher = await two.socket(id);
    for (let round = 1; round <= 40; round++) {
      const views = await Promise.all([
        a.move(id, round, 'rock', { wait: 25 }),
        two.as(b).move(id, round, 'paper', { wait: 25 }),
      ]);
      expect(views.map(({ last }) => last.round)).toEqual([round, round]);
    }
    await a.move(id, 41, 'rock');
    await one.stop('SIGKILL');
    await two.as(b).move(id, 41, 'paper');
    expect((await watcher.match(({ result }) => result)).seats[1].score).toBe(41);
    const versions = watcher.frames.flatMap(({ match }) => match?.version ?? []);
    expect(versions).toEqual(versions.toSorted((x, y) => x - y));
  });

  test('32 people who move at once on both each get their answer and the result, in a few frames', async () => {
    const { one, two } = await twoNodes();
    const { players, host, id } = await one.group(31);
    const late = await two.player();
    const sockets = await Promise.all([...players, late].map((player, at) => [one, two][at % 2].connect(player)));
    await sockets[31].ask({ type: 'join', invite: (await host.match(id)).you.invite, groups: true });
    await Promise.all(sockets.map((socket) => socket.match(({ round }) => round === 1)));
    const before = sockets.map(({ frames }) => frames.length);
    const gestureOf = (at) => (at === 5 ? 'paper' : 'rock');
    await Promise.all(
      sockets.map((socket, at) => socket.ask({ type: 'move', match: id, round: 1, gesture: gestureOf(at) })),
    );
    for (const [at, socket] of sockets.entries()) {
      expect((await socket.match(({ result }) => result)).result.winner).toBe(6);
      expect(socket.frames.length - before[at]).toBeLessThan(10);
    }
  });

  test('copies of a challenge that reach both at once all get the one match', async () => {
    const { one, both } = await twoNodes();
    for (let again = 0; again < 25; again++) {
      const [a, b] = [await one.player(), await one.player()];
      const copies = await times(8, (at) => both(a)[at % 2].createMatch({ opponent: b.id, requestId: 'once' }));
      expect(new Set(copies.map(({ id }) => id)).size).toBe(1);
    }
  });

  test('someone who is removed on one node is told on the other', async () => {
    const { one, two } = await twoNodes();
    const { players, host, id } = await one.group(3);
    const socket = await two.connect(players[1]);
    await host.cancel(id, { player: players[1].id });
    expect((await socket.match(({ you }) => you === null)).seats).toHaveLength(2);
  });

  test('forty players who queue on both at once make twenty matches, each rated and replayed once', async () => {
    const { one, both } = await twoNodes();
    const players = await Promise.all(Array.from({ length: 40 }, () => one.player()));
    const everywhere = (task) =>
      Promise.all(players.flatMap((player, at) => both(player).map((client) => task(client, at))));
    const distinct = (matches) => new Set(matches.map(({ id }) => id)).size;
    const matches = await everywhere((client) => client.quickMatch());
    expect(distinct(matches)).toBe(20);
    await everywhere((client, at) => client.move(matches[2 * at].id, 1, 'rock'));
    await everywhere((client, at) => client.resign(matches[2 * at].id));
    expect((await one.watcher.leaderboard()).items.map(({ matches }) => matches)).toEqual(Array(40).fill(1));
    expect(distinct(await everywhere((client, at) => client.rematch(matches[2 * at].id)))).toBe(20);
    for (const player of players)
      expect((await player.listMatches({ status: ['waiting', 'playing'] })).items).toMatchObject([
        { status: 'playing' },
      ]);
  });

  test("a deadline that both sweep ends the match once, however far a test's clock has leapt", async () => {
    const db = await postgres();
    let time = Date.UTC(2030, 0, 1);
    const nodes = await times(2, () => backend(db, { now: () => time }));
    const player = await nodes[0].player();
    const matches = await times(20, () => player.createMatch({ bot: 'random', moveSeconds: 60 }));
    time += 3_600_000;
    await times(2, (at) => nodes[at].sweep());
    const ending = { version: matches[0].version + 1, result: { winner: 2, by: 'timeout' } };
    expect((await player.listMatches()).items).toMatchObject(Array(20).fill(ending));
    expect((await player.me()).losses).toBe(20);
  });

  test.each([7200, -7200])("a node whose clock is %i seconds out goes by the database's", async (seconds) => {
    const db = await postgres();
    const shell = `export NODE_OPTIONS='--import="data:text/javascript,const{now}=Date;Date.now=()=>now()+${seconds}e3"'`;
    const [right, wrong] = [await inProcess(db), await serve(db, [], { shell })];
    const databaseTime = async () => (await sql(db, 'select clock_timestamp() as time')).rows[0].time.getTime();
    const before = await databaseTime();
    const games = [await right.pair({ moveSeconds: 3600 }), await wrong.pair({ moveSeconds: 3600 })];
    const after = await databaseTime();
    for (const { id, match } of games) {
      // A node knows the database's time to within one round trip.
      const opened = Date.parse(match.deadline) - 3_600_000;
      expect(opened).toBeGreaterThan(before - 60_000);
      expect(opened).toBeLessThan(after + 60_000);
      for (const { watcher } of [right, wrong]) {
        expect(await watcher.match(id)).toMatchObject({ status: 'playing', deadline: match.deadline });
      }
    }
  });

  test('after a failover that loses a commit, the move acknowledged since is not overwritten', async () => {
    const db = await postgres();
    const [one, two] = [await countedBackend(db), await countedBackend(db)];
    const { a, b, id } = await one.pair();
    await sql(db, 'create table standby as select * from matches');
    await one.move(a, id, 1, 'rock');
    await sql(db, 'delete from matches; insert into matches select * from standby');
    await two.move(a, id, 1, 'paper');
    expect((await one.move(b, id, 1, 'rock')).shownTo(b.id, 0).last.gestures).toEqual(['paper', 'rock']);
  });

  test('a house bot follows its match from node to node', async () => {
    const { one, both } = await twoNodes();
    const player = await one.player();
    const { id } = await player.createMatch({ bot: 'level', rules: 'rps-15', rounds: 15 });
    for (let round = 1; round <= 15; round++) await both(player)[round % 2].move(id, round, 'rock');
    // It plays all fifteen gestures only if it knows every earlier round.
    expect(new Set((await player.listRounds(id)).items.map(({ gestures }) => gestures[1])).size).toBe(15);
  });

  test.each(['down', 'frozen'])('with the database %s: 503, then recovery with nobody forfeited', async (state) => {
    const db = await postgres();
    const link = await relay(db);
    const [cut, whole] = [await backend(link.url), await backend(db)];
    const { a, b, id } = await cut.pair({ moveSeconds: 10 });
    const other = await cut.pair();
    const [watcher, bystander] = [await cut.socket(id), await cut.socket(other.id)];
    link.set(state);
    await expect(a.move(id, 1, 'paper')).rejects.toMatchObject({ status: 503, retryAfter: 1 });
    expect(await refused(a.health())).toBe('unavailable');
    await whole.as(b).move(id, 1, 'rock');
    await whole.as(other.b).move(other.id, 1, 'rock');
    for (let second = 0; second < 12; second++) await expect(cut.pass(1)).rejects.toThrow('database');

    link.set('up');
    expect((await bystander.match(({ seats }) => seats[1].moved)).status).toBe('playing');
    await expect.poll(() => refused(cut.pass(1))).toBe('accepted');
    // The node has kept the move that it could not commit, so this repeat is not what makes it count.
    await watcher.match(({ last }) => last);
    await expect.poll(() => a.move(id, 1, 'paper')).toMatchObject({ status: 'playing', last: { winner: 1 } });
  });
});
