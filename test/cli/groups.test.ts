import { describe, expect, test } from 'vitest';
import { groupStatus } from '../../src/cli/game/group/prompt.ts';
import { judgeGroup } from '../../src/core/index.ts';
import { backend, playGroupRound, sqlite } from '../support/backend.ts';
import { rps, rpsJson } from '../support/cli.ts';
import { codeIn, piped } from './piped.ts';
import { hasTerminal, home, terminal } from './terminal.ts';

const GROUPS = { groups: true };

test('three or more gestures are judged as a group', async () => {
  expect(await rpsJson('judge rock ✋ scissors rock')).toEqual(judgeGroup(['rock', 'paper', 'scissors', 'rock']));
  expect((await rps('judge rock ✋ scissors')).stdout).toMatch(/2 +paper +0\n.*\nDraw: .*\nNo seat is best or worst/);
});

test('a full room of gestures is judged, and its best and worst are counted', async () => {
  const { stdout } = await rps(['judge', ...Array(200).fill('r'), ...Array(56).fill('p')]);
  expect(stdout).toMatch(/256 +paper +200\n.*\nBest: the 56 seats with paper\. Worst: the 200 seats with rock\.$/);
});

test.each([
  ...['--bot random', '--quick', '--join X', '--first-to 2', '--best-of 3', '--rounds 2'].map((option) => [
    `--pick loser ${option}`,
    'cannot be used with',
  ]),
  ['--pick loser', '--pick needs --server'],
  ['--capacity 3', '--capacity needs --pick'],
  ['--pick loser --capacity 257', 'from 2 to 256'],
  ['--host-only', '--host-only needs --pick'],
  ['--pick loser --host-only --capacity 2', 'at least 3'],
])('play %s is refused', async (options, words) => {
  expect(await rps(`play ${options}`)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(words) });
});

test.each(['start\nrock\nrock\n', 'rock\nstart\nrock\n'])(
  'a host that pipes %j waits for a second player',
  async (input) => {
    const { url } = await backend(await sqlite());
    const host = piped(url, '--invite --pick loser --name ann', input);
    const code = codeIn(await host.says('Enter start'));
    const guest = piped(url, `--join ${code} --name bea`, 'rock\npaper\n');
    expect((await host.ended).stdout).toMatch(
      /bea has joined[\s\S]*Round 1: Everyone played rock[\s\S]*Round 2[\s\S]*You are the loser\.$/,
    );
    expect((await guest.ended).stdout).toContain(
      '  rock: ann\n  paper: bea (you)\n  Safe: bea (you). Still in: ann.\n\nann is the loser.',
    );
  },
);

test.each(['rock\n', 'rock\nrock\nrock\n'])('someone who is out watches to the end, given %j', async (input) => {
  const server = await backend(await sqlite());
  const group = await server.group(5, { capacity: 6, moveSeconds: 5 });
  const game = piped(server.url, `--join ${group.invite} --name zed`, input);
  await game.says('Waiting for the others');
  await playGroupRound(group, 1, ['paper', 'paper', 'paper', 'paper', null]);
  await server.pass(6);
  await game.says(
    'Did not move: p5\n  Out: p5, zed (you). Still in: p1, p2, p3, p4.\nYou are out: others did better in round 1. Watching',
  );
  await group.players[3].resign(group.id);
  await game.says('p4 has resigned');
  await playGroupRound(group, 2, ['rock', 'paper']);
  await group.players[2].resign(group.id);
  const { exitCode, stdout, stderr } = await game.ended;
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/p3 has resigned.*\nRound 2.*\n.*\n.*\n {2}Out: p1\. Still in: p2\.\n\np2 is the winner\.$/);
});

test('a guest leaves, is removed, or sees the group withdrawn', async () => {
  const server = await backend(await sqlite());
  const { host, players, id, invite } = await server.group(2);
  const join = (input, env) => piped(server.url, `--join ${invite}`, input, env);
  expect((await join('start\ncancel\n').ended).stdout).toMatch(/Only the host[\s\S]*You have left the group\.$/);

  const env = home();
  const removed = join('', env);
  await removed.says('Waiting for p1 to start');
  await players[1].cancel(id);
  await removed.says('p2 has left.');
  await host.cancel(id, { player: (await host.match(id)).seats[1].id });
  expect((await removed.ended).stdout).toMatch(/The host has removed you from this group\.$/);
  expect((await join('', env).ended).stderr).toContain('The host has removed you from this group.');

  const stranded = join();
  await stranded.says('Waiting for p1 to start');
  await host.cancel(id);
  expect((await stranded.ended).stdout).toMatch(/to start…\n\nThe host has withdrawn the group\.$/);
});

test('a group and a match of two are each resumed only by options that fit', async () => {
  const server = await backend(await sqlite());
  const env = home();
  const run = async (options) => (await piped(server.url, options, 'q\n', env).ended).stdout;
  const pair = codeIn(await run('--invite'));
  const group = codeIn(await run('--pick loser --capacity 2'));
  expect(group).not.toBe(pair);
  expect([codeIn(await run('--invite')), codeIn(await run('--pick loser'))]).toEqual([pair, group]);
  await (await server.player()).join(group, GROUPS);
  expect(await run('')).toMatch(/Resuming your unfinished group[\s\S]*The clock keeps running/);
  expect(await run('--pick winner')).not.toContain('Resuming');
});

test('the prompt of a group counts those who have moved', async () => {
  const { host, id } = await (await backend(await sqlite())).group(10, { capacity: 10 });
  expect(groupStatus({ match: await host.move(id, 1, 'rock'), ageMs: 0, online: true, pending: [] })).toEqual([
    'Round 1: you played rock; 1 of 10 moved; 1:00 left.',
    'Still in: 10 people, including you.',
  ]);
});

describe.skipIf(!hasTerminal)('on a terminal', () => {
  test('the host sees who is there, starts, and is told what resigning does', async () => {
    const server = await backend(await sqlite());
    const env = home();
    const code = codeIn((await piped(server.url, '--pick loser --name ann', 'q\n', env).ended).stdout);
    const game = terminal(`play --server ${server.url} --pick loser`, { env });
    await game.shows(/Here, 1 of at most 32: ann \(you\)\.\n.*\nEnter start, or cancel/);
    const guest = await server.player('bea');
    const { id } = await guest.join(code, GROUPS);
    await game.shows('Here, 2 of');
    game.type('cancel\r');
    await game.shows('End the group for everyone?');
    game.type('no\r');
    await game.shows('Enter start, or cancel');
    game.type('start\r');
    await game.shows('0 of 2 moved');
    await guest.move(id, 1, 'rock');
    await game.shows(/1 of 2 moved; \d:\d\d left\.\nStill in: ann \(you\), bea\./);
    game.type('resign\r');
    await game.shows('Resign, and be the loser?');
    game.type('yes\r');
    expect((await game.ended).text).toContain('You are the loser, by resignation.');
  });
});
