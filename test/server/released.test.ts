import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { Rules } from '../../dist/core/rules.js';
import { commitment } from '../../dist/protocol/commitment.js';
import { backend, onBothStores, playRound, refused, sql, sqlite } from '../support/backend.ts';
import { RPS } from '../support/cli.ts';
import { fillWithFormat1 } from '../support/history.js';

onBothStores((database) => {
  async function open() {
    const db = await database();
    const released = await fillWithFormat1(db);
    const server = await backend(db);
    const clients = Object.entries(released.players).map(([key, player]) => [key, server.as(player)]);
    return { server, ...released, ...Object.fromEntries(clients) };
  }

  test('data of format 1 gets the answers that its release gave, also after a restart', async () => {
    const { server, players, answers } = await open();
    for (const _ of [1, 2]) {
      for (const { path, as, status, body } of answers) {
        const answer = await server.raw('GET', path, { token: players[as]?.token });
        // A leaderboard has the same players, now in order of points.
        if (path.endsWith('leaderboard'))
          body.items?.sort((x, y) => y.rating - 2 * y.deviation - x.rating + 2 * x.deviation);
        expect({ path, as, ...answer }).toMatchObject({ path, as, status, body });
      }
      await server.stop().then(() => server.start());
    }
  });

  test('a migration that is killed halfway has changed nothing, and the next start completes it', async () => {
    const db = await database();
    const { players, answers } = await fillWithFormat1(db, 20_000);
    const child = execa('node', [RPS, 'serve', '--port', '0', '--db', db], { reject: false });
    for await (const line of createInterface({ input: child.stderr })) {
      if (/migrating to data format 2: 0 of \d+ matches copied/.test(line)) child.kill('SIGKILL');
    }
    expect((await child).signal).toBe('SIGKILL');
    // Only format 1 has these columns.
    await sql(db, 'select token_hash, grace, outcome from players, matches, seats limit 1');
    const { wins } = answers.find(({ path, as }) => path === '/v1/me' && as === 'a').body;
    expect((await (await backend(db)).as(players.a).me()).wins).toBe(wins + 2000);
  });

  test('its matches are played on', async () => {
    const { matches, a, b, c, d, idle } = await open();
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
    const { server, matches, a, b } = await open();
    await b.cancel(matches.offer);
    expect((await a.match(matches.bundled)).rematch).toBeNull();
    await server.pass(301);
    expect((await a.match(matches.pending)).result).toEqual({ winner: 2, by: 'timeout' });
    expect((await a.match(matches.queued)).result.by).toBe('cancellation');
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
