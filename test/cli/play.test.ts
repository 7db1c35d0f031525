import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { backend, sqlite } from '../support/backend.ts';
import { rps, scratch } from '../support/cli.ts';

test('piped gestures may be prefixes in any case, and a wrong line costs no round', async () => {
  const { stdout, stderr, exitCode } = await rps('play --bot always:rock --rules lizard-spock --first-to 2', {
    input: 'P\r\ns\n\nrokc\nsc\nSP',
  });
  expect(stdout.split('\n').slice(1)).toEqual([
    'Round 1: paper against rock. Paper covers rock: you win. Score 1-0.',
    'Round 2: scissors against rock. Rock crushes scissors: you lose. Score 1-1.',
    'Round 3: spock against rock. Spock vaporizes rock: you win. Score 2-1.',
    '',
    'You win the match!',
    'Totals: 2 won, 1 lost, 0 drawn.',
  ]);
  expect([exitCode, stderr]).toEqual([
    0,
    expect.stringMatching(/"s" could be scissors, spock.\n.*Did you mean "rock"/),
  ]);
});

test('a whole name wins over a longer one, and the end of input ends the game with the habit', async () => {
  const { stdout, exitCode } = await rps('play --rules rps-101 --rounds 50', { input: 'air\n'.repeat(6) });
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/Stopped before the end.*\n.*\n.*you favour air \(6 of 6/),
  ]);
});

test('Ctrl-C ends with the totals', async () => {
  const game = rps('play --bot always:rock');
  const lines = createInterface({ input: game.stdout });
  await once(lines, 'line');
  game.stdin.write('paper\n');
  await once(lines, 'line');
  game.kill('SIGINT');
  expect(await game).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('1 won') });
});

test.skipIf(process.platform !== 'linux')(
  'online, the player is kept privately, and a house match is resumed',
  async () => {
    const { url } = await backend(await sqlite());
    const home = scratch();
    const play = (input) =>
      rps(`play --server ${url} --bot copy --rounds 3`, { input, env: { XDG_CONFIG_HOME: home } });
    const [first, second] = [await play('r\nr\n'), await play('p\n')];
    expect(second.stdout.split('\n')[0]).toBe(first.stdout.split('\n')[0]);
    expect(second.stdout).toMatch(/Resuming[\s\S]*Round 3: paper against rock/);
    const folder = join(home, 'throwdown');
    expect([folder, join(folder, readdirSync(folder)[0])].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o700, 0o600,
    ]);
  },
);

test('two terminals play by invite', async () => {
  const { url } = await backend(await sqlite());
  const play = (options, input) =>
    rps(`play --server ${url} ${options}`, { input, env: { XDG_CONFIG_HOME: scratch(), HOME: scratch() } });
  const host = play('--invite --first-to 2 --name host', 'r\nr\n');
  const code = await new Promise((resolve) => {
    createInterface({ input: host.stdout }).on(
      'line',
      (line) => line.startsWith('Invite code') && resolve(line.slice(13).trim()),
    );
  });
  expect((await play(`--join ${code}`, 's\ns\n')).stdout).toContain('host wins the match.');
  expect((await host).stdout).toContain('You win the match!');
  expect(await play('--join NOPE', '')).toMatchObject({ exitCode: 2, stderr: 'No match has that invite code.' });
});
