import { expect, test } from 'vitest';
import { ADMIN_KEY, backend, serve, sqlite } from '../support/backend.ts';
import { file, rps } from '../support/cli.ts';
import { numbered, randomGame } from '../support/games.ts';

test('the largest game is read and solved on another thread, and a bot plays it', async () => {
  const server = await serve(await sqlite(), [], { shell: `export RPS_ADMIN_KEY=${ADMIN_KEY}` });
  // These take seconds of CPU, which on a busy machine can outlast the typed client's patience.
  const send = async (method, path, token, body) =>
    (await server.raw(method, path, { token, body: JSON.stringify(body) })).body;
  const { wins } = await send('PUT', '/v1/admin/rules/huge', ADMIN_KEY, randomGame(numbered(255), 1));
  expect(wins).toHaveLength(32_385);
  const player = await server.player();
  const { id } = await send('POST', '/v1/matches', player.token, { rules: 'huge', bot: 'equilibrium', rounds: 1 });
  expect((await player.move(id, 1, 'g254')).status).toBe('finished');
});

test('rps publish reads any rule file, and says what is wrong', async () => {
  const server = await backend(await sqlite(), { adminKey: ADMIN_KEY });
  const publish = (args, key = ADMIN_KEY) =>
    rps(`publish ${args} --server ${server.url}`, { env: { RPS_ADMIN_KEY: key } });
  expect((await publish('examples/rules/elements.csv')).stdout).toBe('Published elements, with 4 gestures.');
  await publish('examples/rules/demolition.yaml');
  expect((await server.watcher.judge('🧨', '✋', 'demolition')).reason).toBe('Dynamite blows paper away');
  expect((await publish('--remove elements')).exitCode).toBe(0);
  expect((await server.watcher.listRules()).items.slice(-2).map(({ name }) => name)).toEqual(['rps-101', 'demolition']);

  for (const [args, key, exitCode, says] of [
    ['examples/rules/first-try.yaml', ADMIN_KEY, 2, 'line 4'],
    [file('classic.yaml', 'extends: well'), ADMIN_KEY, 2, 'built-in'],
    ['--remove nothing', ADMIN_KEY, 2, 'No rule set has been published'],
    ['examples/rules/dynamite.yaml', '', 2, 'RPS_ADMIN_KEY'],
    ['examples/rules/dynamite.yaml', 'x'.repeat(32), 1, 'key'],
  ])
    expect(await publish(args, key)).toMatchObject({ exitCode, stderr: expect.stringContaining(says) });
});
