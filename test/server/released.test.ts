import { describe, expect, test } from 'vitest';
import { Rules } from '../../src/core/rules.ts';
import { commitment } from '../../src/protocol/commitment.ts';
import { ADMIN_KEY, backend, onBothStores, playRound, refused, sql, sqlite } from '../support/backend.ts';
import { fillWithFormat } from '../support/history.js';

onBothStores((database) => {
  async function open(format) {
    const db = await database();
    const released = await fillWithFormat(format, db);
    const server = await backend(db, { adminKey: ADMIN_KEY });
    const clients = Object.entries(released.players).map(([key, player]) => [key, server.as(player)]);
    return { server, ...released, ...Object.fromEntries(clients) };
  }

  describe.each([1, 2, 3])('data of format %i', (format) => {
    test('gets the answers that its release gave, also after a restart', async () => {
      const { server, players, answers } = await open(format);
      // A restart could spoil data only by migrating it again, which a few answers would show as well as all.
      for (const asked of [answers, answers.filter((_, at) => at % 8 === 0)]) {
        for (const { path, as, status, body } of asked) {
          const answer = await server.raw('GET', path, { token: as === 'admin' ? ADMIN_KEY : players[as]?.token });
          // A leaderboard of format 1 has the same players, now in order of points.
          if (format === 1 && path.endsWith('leaderboard'))
            body.items?.sort((x, y) => y.rating - 2 * y.deviation - x.rating + 2 * x.deviation);
          // The wording of a refusal is free to change.
          const expected = status < 400 ? body : { code: body.code };
          expect({ path, as, ...answer }).toMatchObject({ path, as, status, body: expected });
        }
        await server.stop().then(() => server.start());
      }
    });

    test('its matches are played on', async () => {
      const { matches, a, b, c, d, idle } = await open(format);
      expect((await a.move(matches.pending, 21, 'rock')).last).toMatchObject({ gestures: ['rock', 'scissors'] });
      expect((await a.listRounds(matches.pending)).items).toHaveLength(21);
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
      await server.pass(301);
      expect((await a.match(matches.pending)).result).toEqual({ winner: 2, loser: null, by: 'timeout' });
      expect((await a.match(matches.queued)).result.by).toBe('cancellation');
    });
  });

  test.each([1, 2])("the rules of format %i's matches have no emoji and no description", async (format) => {
    const { matches, a } = await open(format);
    const { emoji, description } = await a.matchRules(matches.pending);
    expect([emoji, description]).toEqual([{}, null]);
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
    test('accounts sign in, tokens expire on time, and a ban can be lifted', async () => {
      const { server, players, member, expiring, banned } = await open(format);
      const signIn = (account) => server.admin.signIn({ account, name: 'other' });
      expect(await signIn('studio\u0000:"1"')).toMatchObject({ id: players.member.id, name: 'member' });
      expect((await signIn('adopted')).id).toBe(players.guest.id);
      expect((await signIn('erased')).id).not.toBe(players.erased.id);
      expect(await refused(signIn('banned'))).toBe('banned');

      await server.pass(99);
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

    test('a pool that is declared now closes on a match from before', async () => {
      const { server, matches, member, b } = await open(format);
      await server.admin.putPool('club 石', { endsAt: new Date(Date.UTC(2030, 0, 1, 0, 0, 1)).toISOString() });
      await server.pass(1);
      await playRound({ a: member, b, id: matches.pooledInPlay }, 2, 'rock', 'scissors');
      expect((await member.me()).poolRatings).toMatchObject([{ matches: 3 }]);
    });

    test('an absence and a deadline that was put off have their effect', async () => {
      const { server, matches } = await open(format);
      const resultOf = async (id) => (await server.watcher.match(id)).result;
      await server.pass(53);
      expect(await resultOf(matches.left)).toEqual({ winner: 1, loser: null, by: 'timeout' });
      expect(await resultOf(matches.beganWithoutOwner)).toEqual({ winner: null, loser: null, by: 'abandonment' });
      expect(await resultOf(matches.putOff)).toBeNull();
      await server.pass(1);
      expect(await resultOf(matches.putOff)).toEqual({ winner: 2, loser: null, by: 'timeout' });
    });

    test("a cursor of the feed gives the results that it had not read, and then the new release's", async () => {
      const { server, matches, cursors, a } = await open(format);
      const unread = await server.admin.results({ cursor: cursors.latest });
      expect(unread.items).toMatchObject([{ id: matches.unread, accounts: ['adopted', null] }]);
      await a.resign(matches.pending);
      expect((await server.admin.results({ cursor: unread.next })).items).toMatchObject([{ id: matches.pending }]);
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

    test('a waiting group is joined by its code, and started', async () => {
      const { matches, invites, host, h } = await open(3);
      expect(await h.join(invites.groupWaiting, { groups: true })).toMatchObject({ id: matches.groupWaiting });
      const { seats, status, capacity } = await host.start(matches.groupWaiting);
      expect([status, capacity, seats.map(({ name }) => name[0])]).toEqual(['playing', 32, [...'hefh']]);
    });

    test('a group in play keeps who is out, its pending gestures and its older rounds', async () => {
      const { matches, e, g, h } = await open(3);
      const id = matches.groupPlaying;
      for (const out of [e, h]) expect(await refused(out.move(id, 11, 'rock'))).toBe('already-out');
      const { last, result } = await g.move(id, 11, 'paper');
      expect([last.gestures, result.winner]).toEqual([['scissors', null, 'paper', 'paper', null], 1]);
      expect((await g.listRounds(id)).items).toHaveLength(11);
    });

    test("a group's rematch fills by request and by its own code, and one in play times out", async () => {
      const { server, matches, invites, host, h } = await open(3);
      expect((await host.rematch(matches.groupWon)).id).toBe(matches.groupRematch);
      const joined = await h.join(invites.groupRematch, { groups: true });
      expect(joined).toMatchObject({ id: matches.groupRematch, status: 'playing' });
      expect(await refused(h.join(invites.groupWon, { groups: true }))).toBe('match-full');

      await server.pass(61);
      const { seats } = await host.match(matches.groupRematchPlaying);
      expect(seats.map(({ out }) => out)).toEqual([1, null, null, null]);
    });

    test('a seat that was out has no reason, and one that goes out now has', async () => {
      const { matches, host, g } = await open(3);
      const reasons = ({ seats }) => seats.map(({ outBy }) => outBy);
      expect(reasons(await host.match(matches.groupTimedOut))).toEqual([null, null, null, null]);
      expect(reasons(await g.move(matches.groupPlaying, 11, 'paper'))).toEqual([null, null, 'score', 'score', null]);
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
      await server.pass(120);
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
