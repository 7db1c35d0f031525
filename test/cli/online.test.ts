import { describe, expect, test } from 'vitest';
import { statusOf } from '../../dist/cli/game/status.js';
import { ADMIN_KEY, backend, sqlite } from '../support/backend.ts';
import { rps } from '../support/cli.ts';
import { relay } from '../support/proxies.ts';
import { hasTerminal, home, terminal } from './terminal.ts';

const play = (url, options, input = '', env = home()) => rps(`play --server ${url} ${options}`, { input, env });
const refusal = (exitCode, words) => ({ exitCode, stderr: expect.stringContaining(words) });

test('each code that cannot be joined has its own message', async () => {
  const server = await backend(await sqlite());
  const host = await server.player();
  const [cancelled, expired] = [await host.createMatch(), await host.createMatch({ waitSeconds: 1 })];
  await host.cancel(cancelled.id);
  await server.pass(5);
  const { invite } = await server.pair();
  expect(await play(server.url, `--join ${cancelled.you.invite}`)).toMatchObject(refusal(2, 'was cancelled'));
  expect(await play(server.url, `--join ${expired.you.invite}`)).toMatchObject(refusal(2, 'has expired'));
  expect(await play(server.url, `--join ${invite}`)).toMatchObject(refusal(2, 'already been used'));
});

test("one's own invite is named, outlasts quitting, and can be cancelled", async () => {
  const { url } = await backend(await sqlite());
  const env = home();
  const [, code] = (await play(url, '--invite', 'q\n', env)).stdout.match(/Invite code: (.*)/);
  expect(await play(url, `--join ${code}`, '', env)).toMatchObject(refusal(2, 'your own invite'));
  expect((await play(url, '--invite', 'cancel\n', env)).stdout).toMatch(/Resuming[\s\S]*The invite is cancelled/);
  expect(await play(url, `--join ${code}`, '', env)).toMatchObject(refusal(2, 'was cancelled'));
});

test('--name renames, a pipe resigns unasked, and a ban and closed sign-up are told', async () => {
  const server = await backend(await sqlite(), { adminKey: ADMIN_KEY });
  const env = home();
  await play(server.url, '--name ann', 'r\n', env);
  expect((await play(server.url, '--name bea', 'cancel\nresign\n', env)).stdout).toMatch(
    /You are bea[\s\S]*Round 1[\s\S]*enter resign[\s\S]*by resignation[\s\S]*not rated/,
  );
  const [, code] = (await play(server.url, '--invite', 'q\n', env)).stdout.match(/Invite code: (.*)/);
  await server.admin.updatePlayer((await server.watcher.preview(code)).seats[0].id, { banned: true });
  expect(await play(server.url, '--quick', '', env)).toMatchObject(refusal(1, 'You are banned'));
  const closed = await backend(await sqlite(), { adminKey: ADMIN_KEY, signUp: false });
  expect(await play(closed.url, '--quick')).toMatchObject(refusal(1, 'Sign-up is closed'));
});

test('the clock counts down, and at zero gives way to a reason', async () => {
  const { match } = await (await backend(await sqlite())).pair({ moveSeconds: 3661 });
  const at = (seconds, online = true) => statusOf({ match, ageMs: seconds * 1000, online, pending: [] })[0];
  expect([at(0), at(3660.5), at(3661), at(3661, false)]).toEqual([
    'Round 1: 1:01:01 left to move.',
    'Round 1: 0:01 left to move.',
    expect.stringContaining('waiting for the server'),
    expect.stringContaining('unknown until the server is back'),
  ]);
});

describe.skipIf(!hasTerminal)('on a terminal', () => {
  test('the prompt tells of an absence and a lost server, and resigning takes a yes', async () => {
    const server = await backend(await sqlite());
    const network = await relay(server.url);
    const rival = await server.player('rival');
    const socket = await server.connect(rival);
    const { id } = await rival.quickMatch();
    const game = terminal(`play --server ${network.url} --quick`);
    await game.shows(/Round 1: 0:2\d left/);
    network.set('down');
    game.type('paper\r');
    await game.shows(/Sending paper…\nThe server cannot be reached/);
    network.set('up');
    await game.shows(/you played paper; .*\nEnter resign/);
    await rival.move(id, 1, 'rock');
    socket.ws.terminate();
    await expect.poll(() => server.pass(1).then(async () => (await server.watcher.match(id)).seats[0].away)).toBe(true);
    await game.shows(/Round 2.*\nrival has gone/);
    game.type('resign\r');
    await game.shows('Type yes');
    game.type('rock\r');
    await game.shows('You have not resigned');
    expect((await server.watcher.match(id)).status).toBe('playing');
    game.type('resign\ryes\r');
    expect((await game.ended).text).toMatch(/rival wins the match by resignation[\s\S]*Your rating: -\d+/);
  });

  test('pasted moves wait for a slower opponent', async () => {
    const server = await backend(await sqlite());
    const rival = await server.player();
    const first = await rival.createMatch({ rounds: 3 });
    const game = terminal(`play --server ${server.url} --join ${first.you.invite}`);
    await game.shows('Round 1');
    game.type('r\rp\rs\r');
    await game.shows(/you played rock.*\nTo play next: paper, scissors/);
    for (const round of [1, 2, 3]) await rival.move(first.id, round, 'rock', { wait: 25 });
    expect((await game.ended).text).toContain('1 won, 1 lost, 1 drawn');
  });
});
