import { describe, expect, test } from 'vitest';
import { Rules } from '../../src/core/rules.ts';
import { commitment } from '../../src/protocol/commitment.ts';
import { ADMIN_KEY, backend, onBothStores, playRound, refused, sql, sqlite } from '../support/backend.ts';
import { fillWithFormat } from '../support/history.js';

/** Sweeps only at the end, for a test to which nothing on the way matters. */
function passAtOnce(server, seconds) {
  server.jump(seconds - 1);
  return server.pass(1);
}

onBothStores((database) => {
  async function open(format) {
    const db = await database();
    const released = await fillWithFormat(format, db);
    const server = await backend(db, { adminKey: ADMIN_KEY });
    const clients = Object.entries(released.players).map(([key, player]) => [key, server.as(player)]);
    return { server, ...released, ...Object.fromEntries(clients) };
  }

  test.each([1, 2, 3, 4])(
    'data of format %i gets the answers that its release gave, also after a restart',
    async (format) => {
      const { server, players, answers } = await open(format);
      async function expectAgain({ path, as, status, body }) {
        const answer = await server.raw('GET', path, { token: as === 'admin' ? ADMIN_KEY : players[as]?.token });
        // A leaderboard of format 1 has the same players, now in order of points.
        if (format === 1 && path.endsWith('leaderboard'))
          body.items?.sort((x, y) => y.rating - 2 * y.deviation - x.rating + 2 * x.deviation);
        // The wording of a refusal is free to change.
        const expected = status < 400 ? body : { code: body.code };
        expect({ path, as, status: answer.status, body: answer.body }).toMatchObject({
          path,
          as,
          status,
          body: expected,
        });
      }

      for (const answer of answers) await expectAgain(answer);
      await server.stop().then(() => server.start());
      // A restart could spoil data only by migrating it again, which a few answers would show as well as all.
      for (const answer of answers.filter((_, at) => at % 8 === 0)) await expectAgain(answer);
    },
  );

  describe.each([1, 2, 3])('data of format %i', (format) => {
    test('its matches are played on', async () => {
      const { matches, a, b, c, d, idle } = await open(format);
      expect((await a.move(matches.pending, 21, 'rock')).last).toMatchObject({ gestures: ['rock', 'scissors'] });
      expect((await a.listRounds(matches.pending)).items).toHaveLength(21);
      // Rule sets had no emoji and no description before format 3.
      const { emoji, description } = await a.matchRules(matches.pending);
      if (format < 3) expect([emoji, description]).toEqual([{}, null]);
      expect(await refused(b.move(matches.pending, 1, 'rock'))).toBe('accepted');
      expect(await refused(b.move(matches.pending, 1, 'paper'))).toBe('already-moved');

      const sealed = (await c.match(matches.bot)).seats[1].commitment;
      const { last } = await c.move(matches.bot, 21, 'rock');
      expect(commitment(matches.bot, 21, last.gestures[1], last.salt)).toBe(sealed);
      // Only a bot that remembers the rocks is sure to answer with paper.
      expect((await c.move(matches.bot, 22, 'rock')).last.gestures[1]).toBe('paper');
      expect((await d.move(matches.botRematch, 1, 'rock')).round).toBe(2);

      const invited = await idle.join((await d.match(matches.invite)).you.invite);
      expect(invited).toMatchObject({ id: matches.invite, status: 'playing' });
      expect((await c.quickMatch()).id).toBe(matches.queued);
      expect(await idle.quickMatch()).toMatchObject({ id: matches.queued, status: 'playing' });
      expect(await a.rematch(matches.bundled)).toMatchObject({ id: matches.offer, status: 'playing' });
      expect((await playRound({ a, b: c, id: matches.rematchTaken }, 1, 'rock', 'paper')).last.winner).toBe(2);
      expect((await playRound({ a: b, b: d, id: matches.retired }, 2, 'fox', 'chief')).result.winner).toBe(1);

      const before = await a.me();
      await playRound({ a: d, b: a, id: matches.ratedInPlay }, 2, 'rock', 'scissors');
      expect(await a.me()).toMatchObject({ losses: before.losses + 1, ratings: [{ matches: 3 }] });
    });

    test('its clocks run on, and a withdrawn offer leaves its match', async () => {
      const { server, matches, a, b } = await open(format);
      await b.cancel(matches.offer);
      expect((await a.match(matches.bundled)).rematch).toBeNull();
      await passAtOnce(server, 301);
      expect((await a.match(matches.pending)).result).toEqual({ winner: 2, loser: null, by: 'timeout' });
      expect((await a.match(matches.queued)).result.by).toBe('cancellation');
    });
  });

  test('a migration from format 2 that fails at its last step has changed nothing', async () => {
    const db = await database();
    const { players } = await fillWithFormat(2, db);
    await sql(db, "insert into throwdown_nodes values ('spoilt', 'not JSON')");
    await expect(backend(db)).rejects.toThrow('Cannot open');
    await expect(sql(db, 'select * from throwdown_sockets')).rejects.toThrow();
    // This breaks the table's check unless the format is still 2.
    await sql(db, 'create table old (n integer check (n = 2)); insert into old select version from throwdown_format');
    await sql(db, "delete from throwdown_nodes where id = 'spoilt'");
    expect((await (await backend(db)).as(players.a).me()).name).toBe('Amber');
  });

  describe.each([2, 3])('what format 2 added, as format %i stores it,', (format) => {
    test('accounts sign in, absences, deadlines and tokens run out on time, and a ban can be lifted', async () => {
      const { server, players, matches, member, expiring, banned } = await open(format);
      const signIn = (account) => server.admin.signIn({ account, name: 'other' });
      expect(await signIn('studio\u0000:"1"')).toMatchObject({ id: players.member.id, name: 'member' });
      expect((await signIn('adopted')).id).toBe(players.guest.id);
      expect((await signIn('erased')).id).not.toBe(players.erased.id);
      expect(await refused(signIn('banned'))).toBe('banned');

      const resultOf = async (id) => (await server.watcher.match(id)).result;
      await passAtOnce(server, 53);
      expect(await resultOf(matches.left)).toEqual({ winner: 1, loser: null, by: 'timeout' });
      expect(await resultOf(matches.beganWithoutOwner)).toEqual({ winner: null, loser: null, by: 'abandonment' });
      expect(await resultOf(matches.putOff)).toBeNull();
      await server.pass(1);
      expect(await resultOf(matches.putOff)).toEqual({ winner: 2, loser: null, by: 'timeout' });

      await passAtOnce(server, 45);
      expect(await refused(expiring.me())).toBe('accepted');
      await server.pass(1);
      expect([await refused(expiring.me()), await refused(member.me())]).toEqual(['unauthorized', 'accepted']);

      await server.admin.updatePlayer(players.banned.id, { banned: false });
      expect((await banned.me()).poolRatings).toMatchObject([
        { pool: 'club 石', matches: 1, rank: expect.any(Number) },
      ]);
    });

    test('a requestId gives its old match, a challenge is accepted, and a pool goes on rating', async () => {
      const { server, players, matches, member, b, d } = await open(format);
      expect((await d.createMatch({ firstTo: 1, requestId: 'once' })).id).toBe(matches.invite);
      expect(await refused(d.createMatch({ firstTo: 2, requestId: 'once' }))).toBe('invalid-request');
      expect((await member.createMatch({ opponent: players.d.id, requestId: 'once' })).id).toBe(matches.challenge);
      const arranged = { players: [players.member.id, players.b.id], pool: 'club 石', rated: true, requestId: 'once' };
      expect((await server.admin.createMatch(arranged)).id).toBe(matches.pooledInPlay);

      expect((await d.accept(matches.challenge)).status).toBe('playing');
      await playRound({ a: member, b, id: matches.pooledInPlay }, 2, 'rock', 'scissors');
      expect((await member.me()).poolRatings).toMatchObject([{ pool: 'club 石', matches: 4 }]);
    });

    test('a cursor of the feed reads on, and a pool that is declared now closes on a match from before', async () => {
      const { server, matches, cursors, member, a, b } = await open(format);
      const unread = await server.admin.results({ cursor: cursors.latest });
      expect(unread.items).toMatchObject([{ id: matches.unread, accounts: ['adopted', null] }]);
      await a.resign(matches.pending);
      expect((await server.admin.results({ cursor: unread.next })).items).toMatchObject([{ id: matches.pending }]);

      await server.admin.putPool('club 石', { endsAt: new Date(Date.UTC(2030, 0, 1, 0, 0, 1)).toISOString() });
      await server.pass(1);
      await playRound({ a: member, b, id: matches.pooledInPlay }, 2, 'rock', 'scissors');
      expect((await member.me()).poolRatings).toMatchObject([{ matches: 3 }]);
    });
  });

  describe('what format 3 added', () => {
    test("the champion's match to so many wins is played out, and every commitment verifies", async () => {
      const db = await database();
      const { players, matches } = await fillWithFormat(3, db);
      // A row holds nothing of a bot but its name and its sealed move, so this is how the release stored such a match.
      const asChampions = `replace(replace(data, '"frequency"', '"champion"'), '{"rounds":22}', '{"firstTo":25}')`;
      await sql(db, `update matches set data = ${asChampions} where id = '${matches.bot}'`);
      const player = (await backend(db)).as(players.c);

      let match = await player.match(matches.bot);
      expect(match).toMatchObject({ firstTo: 25, round: 21, seats: [{}, { name: 'champion' }] });
      const needed = 25 - match.seats[1].score;
      while (match.status === 'playing') {
        const { id, round, seats } = match;
        match = await player.move(id, round, 'rock');
        expect(commitment(id, round, match.last.gestures[1], match.last.salt)).toBe(seats[1].commitment);
      }
      // Only a bot that remembers the rocks is sure to win every round that it needed.
      expect([match.last.round, match.result.winner]).toEqual([20 + needed, 2]);
    });

    test('a group in play keeps who is out, its pending gestures and its older rounds', async () => {
      const { matches, e, g, h } = await open(3);
      const id = matches.groupPlaying;
      for (const out of [e, h]) expect(await refused(out.move(id, 11, 'rock'))).toBe('already-out');
      const { last, result, seats } = await g.move(id, 11, 'paper');
      expect([last.gestures, result.winner]).toEqual([['scissors', null, 'paper', 'paper', null], 1]);
      expect((await g.listRounds(id)).items).toHaveLength(11);

      // A seat that was out has no reason, and one that goes out now has.
      expect(seats.map(({ outBy }) => outBy)).toEqual([null, null, 'score', 'score', null]);
      expect((await g.match(matches.groupTimedOut)).seats.map(({ outBy }) => outBy)).toEqual([null, null, null, null]);
    });

    test('a waiting group is started, a rematch fills by request and by its code, and one in play times out', async () => {
      const { server, matches, invites, host, h } = await open(3);
      expect(await h.join(invites.groupWaiting, { groups: true })).toMatchObject({ id: matches.groupWaiting });
      const { seats, status, capacity } = await host.start(matches.groupWaiting);
      expect([status, capacity, seats.map(({ name }) => name[0])]).toEqual(['playing', 32, [...'hefh']]);

      expect((await host.rematch(matches.groupWon)).id).toBe(matches.groupRematch);
      const joined = await h.join(invites.groupRematch, { groups: true });
      expect(joined).toMatchObject({ id: matches.groupRematch, status: 'playing' });
      expect(await refused(h.join(invites.groupWon, { groups: true }))).toBe('match-full');

      await passAtOnce(server, 61);
      const timedOut = await host.match(matches.groupRematchPlaying);
      expect(timedOut.seats.map(({ out }) => out)).toEqual([1, null, null, null]);
    });

    test('a chain of games keeps its codes, and its first game leads to the newest', async () => {
      const { server, matches, invites, host, e, f, g, h } = await open(3);
      const second = matches.groupRematch;
      await host.rematch(matches.groupWon);
      await g.rematch(matches.groupWon);
      for (const player of [host, e, f]) await player.resign(second);

      const third = await e.rematch(matches.groupWon);
      expect(third).toMatchObject({ status: 'waiting', capacity: 4, you: { invite: invites.groupRematch } });
      expect((await f.rematch(matches.groupWon)).id).toBe(third.id);
      expect((await h.join(invites.groupRematch, { groups: true })).id).toBe(third.id);
      await expect(server.watcher.preview(invites.groupWon)).rejects.toMatchObject({ matchId: matches.groupWon });
    });

    test("a waiting rematch that is withdrawn keeps its own code, and the next has the first game's", async () => {
      const { server, matches, invites, e, f } = await open(3);
      await f.cancel(matches.groupRematch, { player: (await e.me()).id });
      await f.cancel(matches.groupRematch);
      const next = await f.rematch(matches.groupWon);
      expect([next.you.invite, (await server.watcher.preview(invites.groupWon)).id]).toEqual([
        invites.groupWon,
        next.id,
      ]);
      expect(await refused(server.watcher.preview(invites.groupRematch))).toBe('match-over');
      expect(await refused(e.rematch(matches.groupWon))).toBe('removed');
    });

    test('an open season goes on rating until its end, and a final one rates no more', async () => {
      const { server, matches, second } = await open(3);
      const played = async (pool) => (await server.admin.leaderboard({ pool })).items.map(({ matches }) => matches);
      await second.move(matches.thisSeasonInPlay, 1, 'paper');
      expect(await second.quickMatch({ pool: 'this season' })).toMatchObject({ id: matches.thisSeasonQueued });
      await second.resign(matches.outlivedSeason);
      expect([await played('this season'), await played('last season')]).toEqual([
        [2, 2],
        [1, 1],
      ]);
      await passAtOnce(server, 120);
      expect((await server.watcher.pool('this season')).status).toBe('final');
    });

    test('a match keeps a published rule set that has been replaced or removed', async () => {
      const { server, matches, g, h } = await open(3);
      // By now it has deleted whatever rule sets it takes for unused.
      await server.sweep();
      await server.stop().then(() => server.start());
      expect((await server.watcher.judge('dynamite', 'paper', 'boom')).outcome).toBe('lose');
      const { last } = await h.move(matches.replaced, 1, '♔');
      expect(last).toMatchObject({ gestures: ['dynamite', 'paper'], winner: 1 });
      expect((await playRound({ a: g, b: h, id: matches.removedRules }, 1, 'well', 'rock')).last.winner).toBe(1);
      expect((await g.createMatch({ rules: 'boom', requestId: 'boom' })).id).toBe(matches.replacedInvite);
    });
  });

  describe('what format 4 added', () => {
    test('a large group keeps its removals, its pending gesture and its hurried deadline, and goes again', async () => {
      const { server, matches, invites, host, guest1, guest2, guest4, guest34 } = await open(4);
      await guest2.move(matches.large, 2, 'paper');
      await passAtOnce(server, 5);
      const { seats, last, result } = await host.match(matches.large);
      expect(result).toEqual({ winner: 2, loser: null, by: 'timeout' });
      expect(last.gestures.slice(0, 5)).toEqual([null, 'scissors', 'paper', null, null]);
      expect(seats.slice(0, 5).map(({ outBy }) => outBy)).toEqual(['hosting', null, 'score', 'timeout', 'removal']);
      expect([seats.length, seats[4].name]).toEqual([34, 'removed player']);

      expect(await refused(guest1.rematch(matches.large))).toBe('forbidden');
      const next = await host.rematch(matches.large);
      expect(next).toMatchObject({ capacity: 256, seats: [{ outBy: 'hosting' }], you: { invite: invites.large } });
      const joins = [guest1, guest4, guest34].map((guest) => refused(guest.join(invites.large, { groups: true })));
      expect(await Promise.all(joins)).toEqual(['accepted', 'removed', 'removed']);
    });

    test('codes lead to their newest games, which remember whom they wait for and who was left out', async () => {
      const { server, matches, invites, c, d } = await open(4);
      expect(await refused(d.join(invites.firstGame, { groups: true }))).toBe('removed');
      const third = await c.join(invites.firstGame, { groups: true });
      expect(third).toMatchObject({ id: matches.thirdGame, status: 'playing' });
      expect((await server.watcher.preview(invites.studioRematch)).id).toBe(matches.studioRematch);
      expect((await c.rematch(matches.studioGroup)).id).toBe(matches.studioRematch);

      const { seats, result } = await playRound({ a: c, b: d, id: matches.hostAbsent }, 1, 'rock', 'paper');
      expect([seats[0].outBy, result.loser]).toEqual(['absence', 2]);
    });

    test('own rules and replaced ones outlive a sweep and a restart, and a bot plays on under them', async () => {
      const { server, matches, c, d } = await open(4);
      // By now it has deleted whatever rule sets it takes for unused.
      await server.sweep();
      await server.stop().then(() => server.start());
      const sealed = (await c.match(matches.ownBot)).seats[1].commitment;
      const { last } = await c.move(matches.ownBot, 21, '🔥');
      expect(commitment(matches.ownBot, 21, last.gestures[1], last.salt)).toBe(sealed);
      // Only a bot that remembers the fires is sure to answer with water.
      expect((await c.move(matches.ownBot, 22, 'fire')).last.gestures[1]).toBe('water');

      const rematch = await d.rematch(matches.ownFinished);
      expect([rematch.ownRules, (await d.matchRules(rematch.id)).gestures.at(-1)]).toEqual([true, 'well']);
      expect((await d.move(matches.replaced, 1, 'paper')).result.winner).toBe(1);
      expect((await server.watcher.judge('dynamite', 'paper', 'boom')).outcome).toBe('lose');
    });

    test('a kept token, a pending gesture, a declined offer and an excuse have their effect', async () => {
      const { server, players, matches, a, b, kept, leaked } = await open(4);
      await server.sweep();
      expect([await refused(kept.me()), await refused(leaked.me())]).toEqual(['accepted', 'unauthorized']);
      await server.admin.updatePlayer(players.kept.id, { signOut: true });
      expect(await refused(kept.me())).toBe('unauthorized');

      expect((await b.move(matches.pending, 1, 'rock')).last.gestures).toEqual(['paper', 'rock']);
      expect((await a.stats()).streak).toBe(2);
      expect(await refused(a.rematch(matches.finishedLate))).toBe('rate-limited');

      await passAtOnce(server, 60);
      expect(await refused(a.rematch(matches.finishedLate))).toBe('accepted');
      expect((await a.match(matches.cameLate)).result.by).toBe('abandonment');
    });

    test('a match that finished late is in the statistics, though 100 were made after it', async () => {
      const db = await database();
      const { players, matches } = await fillWithFormat(4, db);
      // These seats repeat a match that the player lost, and crowd the one that they won out of their newest 100.
      await sql(
        db,
        `with recursive n (i) as (select 1 union all select i + 1 from n where i < 100)
        insert into throwdown_past_seats select '${players.a.id}', created_at + i, id from matches, n
        where id = '${matches.finishedSoon}'`,
      );
      expect((await (await backend(db)).as(players.a).stats()).people.wins).toBe(1);
    });
  });
});

test('a stored rule set keeps two names that differ only in skin tone, while any other tone finds a lone one', async () => {
  const gestures = ['👊', '👊🏿', '✌️'];
  const wins = gestures.map((winner, at) => ({ winner, loser: gestures[(at + 1) % 3], verb: 'beats' }));
  const server = await backend(await sqlite(), { rules: [new Rules('tones', gestures, wins)] });
  const match = await server.pair({ rules: 'tones', rounds: 3 });
  await server.stop().then(() => server.start({ rules: [] }));
  expect((await playRound(match, 1, '👊', '👊🏿')).last).toMatchObject({ gestures: ['👊', '👊🏿'], winner: 1 });
  expect(await refused(match.a.move(match.id, 2, '👊🏻'))).toBe('unknown-gesture');
  expect((await playRound(match, 2, '✌🏻', '👊🏿\ufe0f')).last).toMatchObject({ gestures: ['✌️', '👊🏿'], winner: 2 });
});
