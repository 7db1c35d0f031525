import { expect, test } from 'vitest';
import { backend, sqlite } from '../support/backend.ts';
import { file, rps } from '../support/cli.ts';
import { home } from './terminal.ts';

const play = (url, options, { input = '', env = home() } = {}) =>
  rps(`play --server ${url} ${options}`, { input, env });

test('two bots play each other from the queue', async () => {
  const { url } = await backend(await sqlite());
  const [paper, rock] = await Promise.all(
    ['p=always:paper', 'always:rock'].map((as) => play(url, `--quick --as ${as}`)),
  );
  expect(paper.stdout).toMatch(/The bot p plays for you[\s\S]*You win the match/);
  expect(rock).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('0 won, 2 lost') });
});

test('a bot in the second seat learns from its own side', async () => {
  const { url } = await backend(await sqlite());
  const host = play(url, '--invite --rounds 3 --as always:rock');
  let said = '';
  host.stdout.on('data', (text) => (said += text));
  await expect.poll(() => said, { timeout: 20_000 }).toContain('Or share');
  const guest = await play(url, `--join ${said.match(/Invite code: (.*)/)[1]} --as beat-last`);
  expect(guest.stdout).toMatch(/Round 2: paper against rock.*\n[\s\S]*Round 3: paper against rock/);
  expect((await host).exitCode).toBe(0);
});

test('a bot that resumes a match is told what was really played', async () => {
  const { url } = await backend(await sqlite());
  const env = home();
  await play(url, '--bot cycle --rounds 4', { input: 'scissors\npaper\n', env });
  const bot = file('bot.mjs', 'export default { create: () => ({ choose: () => 0, observe: (m) => console.log(m) }) }');
  const { stdout, stderr } = await play(url, `--as ${bot}`, { env });
  expect(stdout).toMatch(/Resuming[\s\S]*Round 4: rock/);
  expect(stderr).toBe('2\n1\n0');
});

test('a bot is told how many wins its match needs, in its trial too', async () => {
  const { url } = await backend(await sqlite());
  const bot = file(
    'bot.mjs',
    'export default { create: ({ firstTo }) => ({ choose: () => (firstTo === 1 ? 1 : 9) }) }',
  );
  expect(await play(url, `--bot cycle --first-to 1 --as ${bot}`)).toMatchObject({ exitCode: 0 });
});

test('a bot that fails is named, and leaves the match to be resumed', async () => {
  const { url } = await backend(await sqlite());
  const bot = file('bot.mjs', 'let n = 0; export default { create: () => ({ choose: () => (++n > 3 ? 9 : 0) }) }');
  expect(await play(url, `--as b=${bot}`)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('resume the match'),
    stderr: expect.stringContaining('"b" failed in round 4'),
  });
});

test('a group and a bot that cannot start are refused before a seat is taken', async () => {
  const server = await backend(await sqlite());
  const host = await server.player();
  const [group, pair] = [await host.createMatch({ pick: 'winner' }), await host.createMatch()];
  for (const [options, words] of [
    [`--as cycle --join ${group.you.invite}`, 'for a group'],
    ['--as cycle --pick loser', 'match of two'],
    [`--as exec:true --join ${pair.you.invite}`, 'cannot start'],
    [
      `--as ${file('bot.mjs', 'export default { create: () => ({ choose: () => 0, observe: 1 }) }')} --join ${pair.you.invite}`,
      'round 2 of a trial',
    ],
  ]) {
    expect(await play(server.url, options)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(words) });
  }
  for (const { you, seats } of [group, pair]) expect((await host.preview(you.invite)).seats).toEqual(seats);
});

test('Ctrl-C takes a waiting bot out of the queue', async () => {
  const { url } = await backend(await sqlite());
  const run = play(url, '--quick --as cycle');
  run.stdout.on('data', (text) => String(text).includes('Waiting for an opponent') && run.kill('SIGINT'));
  expect((await run).stdout).toContain('Stopped waiting.');
});
