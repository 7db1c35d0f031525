// What one node does reaches the other: news, presence, rights, rule sets, seasons and a group's games.
import { describe, expect, test } from 'vitest';
import { evening, race } from './group-scene.ts';
import { codeOf, done, pass, scene, subscriber } from './scene.ts';

const LONG = { moveSeconds: 600 };
const RULE_FILE = new TextEncoder().encode('{"extends":"classic"}');
const versionsIn = ({ seen }) => [...new Set(seen.map((view) => view.version ?? view))];

describe('news', () => {
  test('a move on one node is shown on the other at once, to a watcher and to a follower', async () => {
    const { pair, on, move, nodes } = await scene();
    const { a, b, id } = await pair();
    const [watcher, follower] = [subscriber(), subscriber()];
    on(1).live.watch(id, watcher);
    await done(on(1).live.follow(b.id, follower));
    await done(move(0, a, id));
    await pass(0.005);
    expect([versionsIn(watcher), versionsIn(follower), nodes[1].hintsSent]).toEqual([[2, 3], [2, 3], 0]);

    on(1).live.unwatch(id, watcher);
    await done(on(0).matches.act('resign', a.as[0], id));
    await pass(0.005);
    expect([versionsIn(watcher), follower.seen.at(-1).status]).toEqual([[2, 3], 'finished']);
  });

  test.each([
    ['at once', () => {}, 0.005],
    ['within 3 seconds if the hints are lost', (faults) => faults.loseHints({ node: 1 }), 3],
  ])('a challenge and a move reach a follower %s', async (_, prepare, seconds) => {
    const { pair, on, move, faults } = await scene();
    const { a, b, id } = await pair(LONG);
    const follower = subscriber();
    await done(on(1).live.follow(b.id, follower));
    prepare(faults);
    await done(Promise.all([move(0, a, id), on(0).matches.create(a.as[0], { opponent: b.id })]));
    await pass(seconds);
    expect(follower.seen.map(({ origin, version }) => `${origin} ${version}`).sort()).toEqual([
      'challenge 1',
      'invite 2',
      'invite 3',
    ]);
  });

  test('a lone node tells its watchers of a commit that it took for failed', async () => {
    const { pair, on, faults, stop } = await scene();
    const { a, id } = await pair(LONG);
    await stop(1);
    const watcher = subscriber();
    on(0).live.watch(id, watcher);
    await done(on(0).matches.read(undefined, id));
    await pass(1);
    faults.slip({ node: 0, how: 'commit, then fail', onBeat: false });
    expect(await codeOf(on(0).matches.act('resign', a.as[0], id))).toBe('no answer');
    await pass(3);
    expect(watcher.seen.at(-1).status).toBe('finished');
  });

  test('a node never answers from what it has cached, when the other has moved on', async () => {
    const { pair, move, faults, on } = await scene();
    const { a, b, id } = await pair();
    faults.loseHints({ node: 0 });
    await done(Promise.all([move(1, a, id), move(1, b, id)]));
    expect((await done(move(0, a, id, 'paper', 2))).version).toBe(5);
    await done(move(1, b, id, 'paper', 2));
    expect((await done(on(0).matches.read(undefined, id))).version).toBe(6);
  });
});

describe('a failover that loses commits', () => {
  test('rewinds those who saw a lost move or a lost match, and nobody else', async () => {
    const { pair, on, move, faults } = await scene();
    const [moved, still] = [await pair(LONG), await pair(LONG)];
    faults.failOver({ lagMs: 1000 });
    const lost = await pair(LONG);
    const watchers = [moved, still, lost].map(({ id }) => {
      const watcher = subscriber();
      on(1).live.watch(id, watcher);
      on(1).matches.read(undefined, id);
      return watcher;
    });
    await done(move(1, moved.a, moved.id));
    await pass(2.5);
    expect(watchers.map(({ seen }) => seen.includes('rewound'))).toEqual([true, false, true]);
  });

  test('undoes a lost ban and a lost sign-up on both nodes', async () => {
    const { player, on, faults } = await scene();
    const banned = await player();
    faults.failOver({ lagMs: 1000 });
    await done(on(0).players.update(banned.id, { banned: true }));
    const lost = await player();
    await pass(2.5);
    const answers = [];
    for (const { as } of [banned, lost]) {
      for (const node of [0, 1]) answers.push(await codeOf(on(node).matches.create(as[node], {})));
    }
    expect(answers).toEqual(['accepted', 'accepted', 'unauthorized', 'unauthorized']);
  });

  test("leaves a lost socket's row stored again, so that its player is away once its node dies", async () => {
    const { pair, on, faults, kill, match } = await scene();
    const { a, id } = await pair(LONG);
    faults.failOver({ lagMs: 1000 });
    await done(on(1).live.follow(a.id, subscriber()));
    await pass(4);
    await kill(1);
    await pass(31);
    expect(match(id).absences[0]?.isAway).toBe(true);
  });
});

describe('presence', () => {
  const awayIn = (match) => match.absences.map((absence) => absence?.isAway ?? false);

  test('a player is away only once their sockets on both nodes have closed', async () => {
    const { pair, on, match, database } = await scene();
    const { a, id } = await pair(LONG);
    const sockets = [subscriber(), subscriber()];
    await done(Promise.all(sockets.map((socket, node) => on(node).live.follow(a.id, socket))));
    on(0).live.unfollow(a.id, sockets[0], Date.now());
    await pass(6);
    expect([match(id).version, database.rows('select node from throwdown_sockets').length]).toEqual([2, 1]);
    on(1).live.unfollow(a.id, sockets[1], Date.now());
    await pass(6);
    expect([awayIn(match(id)), database.rows('select node from throwdown_sockets')]).toEqual([[true, false], []]);
  });

  test('an absence that could not be stored at first still comes, unless the socket is back', async () => {
    const { pair, on, match, faults } = await scene();
    const { a, b, id } = await pair(LONG);
    const socket = subscriber();
    for (const player of [a, b]) await done(on(1).live.follow(player.id, socket));
    faults.cut({ nodes: [1], ms: 100 });
    for (const player of [a, b]) on(1).live.unfollow(player.id, socket, Date.now());
    await pass(0.15);
    await done(on(1).live.arrive(id, b.id));
    await pass(7);
    expect([awayIn(match(id)), match(id).version]).toEqual([[true, false], 3]);
  });

  test.each([
    ['stop', 6],
    ['kill', 31],
  ])(
    "after a node's %s, its sockets' players are away in %i seconds, each in what they followed",
    async (how, seconds) => {
      const cluster = await scene();
      const { a, b, id } = await cluster.pair(LONG);
      const { matches, live } = cluster.on(1);
      const other = await done(matches.create(b.as[1], {}));
      await done(Promise.all([live.follow(a.id, subscriber()), live.arrive(id, b.id)]));
      await cluster[how](1);
      await pass(seconds - 2);
      expect(awayIn(cluster.match(id))).toEqual([false, false]);
      await pass(2);
      expect([id, other.id].map(cluster.match).map(awayIn)).toEqual([
        [true, true],
        [false, false],
      ]);
    },
  );

  test('a node that was taken for dead makes its players present again, and stores their rows anew', async () => {
    const { pair, on, match, faults, database } = await scene();
    const { a, id } = await pair(LONG);
    await done(on(1).live.follow(a.id, subscriber()));
    faults.pause({ node: 1, ms: 6000 });
    await pass(5.5);
    expect(match(id).absences[0]).not.toBeNull();
    await pass(7);
    expect([awayIn(match(id)), database.rows('select node from throwdown_sockets').length]).toEqual([
      [false, false],
      1,
    ]);
  });
});

test('a node that was paused along with its peer has all its sockets noted again, however many', async () => {
  const { player, on, faults, database } = await scene();
  const { id } = await player();
  const rows = () => database.rows('select node from throwdown_sockets').length;
  const followed = Array.from({ length: 1200 }, (_, at) => `match ${at}`);
  await done(Promise.allSettled(followed.map((match) => on(1).live.arrive(match, id))));
  expect(rows()).toBe(1200);
  faults.pause({ node: 0, ms: 8000 });
  faults.pause({ node: 1, ms: 8010 });
  // If the first to wake deletes the other's rows, that lands only after the other has stored them again.
  faults.slip({ node: 0, how: 'commit late', onBeat: false });
  await pass(15);
  expect(rows()).toBe(1200);
});

test("a socket's row that another node deletes by mistake, at any time, is stored again", async () => {
  const { player, on, database } = await scene();
  await done(on(1).live.follow((await player()).id, subscriber()));
  database.sqlite.db.exec('delete from throwdown_sockets');
  await pass(4);
  expect(database.rows('select node from throwdown_sockets')).toHaveLength(1);
});

describe('rights', () => {
  test('a new name and a ban reach the other node within a second', async () => {
    const { player, on } = await scene();
    const { id, as } = await player();
    await done(on(0).players.update(id, { name: 'new', banned: true }));
    await pass(0.6);
    expect([await on(1).players.name(id), on(1).tokens.objection(as[1])?.code]).toEqual(['new', 'banned']);
  });

  test('a node that was cut off during a ban finds out before it lets anyone act', async () => {
    const { player, on, faults } = await scene();
    const { id, as } = await player();
    faults.cut({ nodes: [1], ms: 12_100 });
    await done(on(0).players.update(id, { banned: true }));
    await pass(12.1);
    expect([on(1).tokens.isUpToDate(as[1]), await codeOf(on(1).matches.create(as[1], {}))]).toEqual([false, 'banned']);
  });

  test('a match that slips in after a ban, on a node that has yet to hear of it, is ended seconds later', async () => {
    const { player, on, fate, faults } = await scene();
    const { id, as } = await player();
    faults.cut({ nodes: [1], ms: 1510 });
    await done(on(0).players.update(id, { banned: true }));
    await pass(1.51);
    const slipped = await done(on(1).matches.create(as[1], { bot: 'copy', moveSeconds: 60 }));
    await pass(7.1);
    expect(fate(slipped.id)).toBe('resignation');
  });

  test('tokens that have expired or been signed out are deleted, and no others', async () => {
    const { on, database } = await scene();
    const signIn = (account, tokenSeconds) => done(on(0).players.signIn({ account, name: account, tokenSeconds }));
    const [, kept, signedOut] = [await signIn('brief', 1), await signIn('kept', 60), await signIn('signed out', 60)];
    await done(on(1).players.update(signedOut.id, { signOut: true }));
    await pass(8);
    expect(database.rows('select player_id from throwdown_tokens')).toEqual([{ player_id: kept.id }]);
    expect(database.rows('select id from players where clean_up_at is not null')).toEqual([]);
  });
});

describe('what both nodes are asked at once', () => {
  const onBoth = (on, request) => done(Promise.all([0, 1].map((node) => request(on(node), node))));

  test('copies of a request make one match', async () => {
    const { on, player } = await scene();
    const [a, b] = [await player(), await player()];
    for (const asked of [{ requestId: 'invite' }, { requestId: 'challenge', opponent: b.id }]) {
      const [one, other] = await onBoth(on, ({ matches }, node) => matches.create(a.as[node], asked));
      expect(one.id).toBe(other.id);
    }
  });

  test('two who queue are paired, and one who queues twice takes one seat', async () => {
    const { on, player, database } = await scene();
    const players = [await player(), await player()];
    await onBoth(on, ({ matches }, node) => Promise.all(players.map(({ as }) => matches.quick(as[node], {}))));
    expect(database.rows('select status from matches')).toEqual([{ status: 'playing' }]);
  });

  test("two finishes both count in one player's rating, and each is in the feed once", async () => {
    const { on, player, move } = await scene();
    const [a, b, c] = [await player(), await player(), await player()];
    const ids = [];
    for (const opponent of [b, c]) {
      const { id } = await done(
        on(0).studio.arrange({ players: [a.id, opponent.id], pool: 'x', rated: true, firstTo: 1 }),
      );
      await done(move(0, opponent, id, 'scissors'));
      ids.push(id);
    }
    await onBoth(on, (_, node) => move(node, a, ids[node]));
    expect((await done(on(0).players.profile(a.id))).poolRatings).toMatchObject([{ matches: 2 }]);
    const pages = await onBoth(on, ({ studio }) => studio.results({ limit: 10 }));
    expect(pages.map(({ items }) => items.map(({ id }) => id).sort())).toEqual([ids, ids]);
  });

  test('two changes to a pool are both kept', async () => {
    const { on } = await scene();
    await onBoth(on, ({ pools }, node) => pools.put('week', [{ firstTo: 7 }, { moveSeconds: 9 }][node]));
    expect(await done(on(0).pools.read('week'))).toMatchObject({ firstTo: 7, moveSeconds: 9 });
  });

  test('two rule sets are both published, and offered everywhere within a second', async () => {
    const { on } = await scene();
    await onBoth(on, ({ ruleSets }, node) => ruleSets.publish(`from ${node}`, RULE_FILE));
    await pass(1.1);
    for (const { items } of await onBoth(on, ({ ruleSets }) => ruleSets.list({ limit: 9 }))) {
      expect(items.map(({ name }) => name).sort()).toEqual(['classic', 'from 0', 'from 1']);
    }
  });
});

test('a pool can use a rule set that the other node has only just published, which then cannot be removed', async () => {
  const { on } = await scene();
  await done(on(0).ruleSets.publish('new', RULE_FILE));
  expect((await done(on(1).pools.put('week', { rules: 'new' }))).rules).toBe('new');
  expect(await codeOf(on(0).ruleSets.remove('new'))).toBe('invalid-request');
});

test("a season is not final while one of its matches' rows is locked, and holds up no other", async () => {
  const { on, player, faults } = await scene();
  const [a, b] = [await player(), await player()];
  const endsAt = new Date(Date.now() + 1000).toISOString();
  for (const pool of ['locked', 'free']) {
    await done(on(0).pools.put(pool, { endsAt }));
    await done(on(0).studio.arrange({ players: [a.id, b.id], pool, rated: true }));
  }
  const statuses = () =>
    done(Promise.all(['locked', 'free'].map(async (pool) => (await on(1).pools.read(pool)).status)));
  faults.lockRows({ pick: 0, ms: 4000 });
  await pass(3);
  expect(await statuses()).toEqual(['closing', 'final']);
  await pass(2.5);
  expect(await statuses()).toEqual(['final', 'final']);
});

describe('groups', () => {
  describe.each([-50, 0, 50])('with a head start of %i ms,', (leadMs) => {
    test('two who ask first for another go come to one game', async () => {
      const { players, id, play, rematch, seated, database } = await evening(3);
      await play(id);
      const [one, other] = await race(
        leadMs,
        () => rematch(0, players[1], id),
        () => rematch(1, players[2], id),
      );
      expect([other, seated(one).length, database.state.history.size]).toEqual([one, 2, 2]);
    });

    test('a guest who asks as the next game is withdrawn either goes down with it, or hosts another', async () => {
      const { players, host, id, play, rematch, act, find, seated } = await evening(3);
      await play(id);
      const { id: next } = await done(rematch(0, host, id));
      const [joined] = await race(
        leadMs,
        () => rematch(1, players[1], id),
        () => act(0, 'cancel', host, next),
      );
      const wasInTime = joined === next;
      expect(await done(find(1))).toBe(wasInTime ? id : joined);
      expect(seated(joined)).toEqual(wasInTime ? [host, players[1]] : [players[1]]);
    });

    test('a join that is repeated as its player is removed leaves them out', async () => {
      const { players, id, join, remove, seated } = await evening(3);
      await race(
        leadMs,
        () => join(1, players[2]),
        () => remove(0, id, players[2]),
      );
      expect([seated(id).length, await codeOf(join(1, players[2]))]).toEqual([2, 'removed']);
    });

    test('a host who comes back as the others start is either in time to stop them, or out', async () => {
      const { players, host, id, act, on, match } = await evening(3);
      const socket = subscriber();
      await done(on(0).live.follow(host.id, socket));
      on(0).live.unfollow(host.id, socket, Date.now());
      await pass(7);
      const [started] = await race(
        leadMs,
        () => act(1, 'start', players[1], id),
        () => on(0).matches.read(host.as[0], id),
      );
      const outcome = `${started === id ? 'started' : started}, ${match(id).state.outBy?.[0] ?? match(id).status}`;
      const allowed = [leadMs >= 0 && 'started, absence', leadMs <= 0 && 'forbidden, waiting'];
      expect(allowed).toContain(outcome);
    });
  });

  test('after 50 games, the code and the first game lead to the newest, without a walk through them all', async () => {
    const { players, id, play, rematch, find, database } = await evening(2);
    let newest = id;
    for (let game = 1; game < 50; game++) {
      await play(newest);
      ({ id: newest } = await done(rematch(game % 2, players[game % 2], id)));
      await done(rematch(0, players[1 - (game % 2)], id));
    }
    const between = [...database.state.history.keys()].slice(3, -1);
    database.sqlite.db.exec(`update matches set data = 'unreadable' where id in ('${between.join("', '")}')`);
    expect([between.length, await done(find(1))]).toEqual([46, newest]);
    expect((await done(rematch(1, players[0], id))).id).toBe(newest);
  });

  test('the 257th removal forgets the first, and a removal that is repeated counts once', async () => {
    const { id, player, join, remove } = await evening(1);
    const guests = [];
    while (guests.length < 257) {
      const guest = await player();
      if (guests.push(guest) === 257) expect(await codeOf(join(0, guests[0]))).toBe('removed');
      await done(join(0, guest));
      await done(Promise.all([remove(0, id, guest), remove(0, id, guest)]));
    }
    expect([await codeOf(join(1, guests[0])), await codeOf(join(1, guests[1]))]).toEqual(['accepted', 'removed']);
  });
});
