import { execa } from 'execa';
import { expect, test } from 'vitest';
import { file, RPS, rps, rpsJson } from '../support/cli.ts';

test('the text form is fixed', async () => {
  expect(
    (await rps('simulate --rounds 3 --p2 cycle')).stdout,
  ).toBe(`1- Player:1 ROCK - Player:2  ROCK |  Winner is : Draw
2- Player:1 ROCK - Player:2  PAPER |  Winner is : Player2
3- Player:1 ROCK - Player:2  SCISSORS |  Winner is : Player1

In Game 3 Rounds played statistic :-
  Total Rounds Draw : 1
  Total Rounds Won by Player 1 : 1
  Total Rounds Won by Player 2 : 1`);
});

test('JSON Lines and CSV', async () => {
  const run = async (options) =>
    (await rps(`simulate --rounds 2 --p2 cycle --seed 7 --format ${options}`)).stdout.split('\n');
  expect(await run('json')).toEqual([
    '{"round":1,"gestures":["rock","rock"],"winner":null}',
    '{"round":2,"gestures":["rock","paper"],"winner":2}',
    '{"rounds":2,"wins":[0,1],"draws":1,"seed":7}',
  ]);
  expect(await run('csv')).toEqual(['round,player1,player2,winner', '1,rock,rock,', '2,rock,paper,2']);
  expect(await run('csv --summary')).toEqual(['rounds,wins1,wins2,draws,seed', '2,0,1,1,7']);
});

test('by default rock plays 100 rounds, and the announced seed replays them', async () => {
  const { stdout, stderr } = await rps('simulate --rules fire-water');
  expect(stdout.match(/Player:1 ROCK/g)).toHaveLength(100);
  expect((await rps(`simulate --rules fire-water --seed ${stderr.replace('Seed: ', '')}`)).stdout).toBe(stdout);
});

test("one bot's draws do not shift the other's, and a summary counts the same match", async () => {
  const run = async (p1) =>
    (await rps(`simulate --seed 1 --format json --p1 ${p1}`)).stdout.split('\n').map((line) => JSON.parse(line));
  const [steady, chancy] = [await run('always:rock'), await run('random')];
  expect(chancy.map(({ gestures }) => gestures?.[1])).toEqual(steady.map(({ gestures }) => gestures?.[1]));
  expect(await rpsJson('simulate --seed 1 --p1 random --summary')).toEqual(chancy.at(-1));
});

test('a closed pipe ends an endless run quietly', async () => {
  const line = `set -o pipefail; node "${RPS}" simulate --seed 1 --rounds 1e15 | head -n 1`;
  expect(await execa('bash', ['-c', line])).toMatchObject({ exitCode: 0, stderr: '' });
});

test('without a rock, player 1 plays the first gesture', async () => {
  expect((await rps('simulate --rules examples/rules/elements.csv')).stdout).toMatch(/^1- Player:1 EARTH/);
});

test.each([
  ['judge rock papr', 'Did you mean "paper"?'],
  ['rules fire-watr', 'Did you mean "fire-water"?'],
  ['simulate --p2 randm', 'Did you mean "random"?'],
  ['simulate --p1 always:rok', 'Did you mean "rock"?'],
  ['simulate --p1 missing.js', 'no bot file'],
  ['simulate --rounds 0', 'whole number'],
  ['simulte', 'Did you mean simulate?'],
  ['analyze missing.yaml', 'Cannot read missing.yaml: no such file or directory.'],
  ['rules /dev/zero', '8 MiB'],
  ['tournament random', 'at least two'],
  ['play --quick', 'needs --server'],
  ['play --first-to 2 --rounds 2', 'cannot be used with'],
])('rps %s exits with 2', async (line, message) => {
  expect(await rps(line)).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('judge and analyze print JSON', async () => {
  expect(await rpsJson('judge scissors rock')).toEqual({ outcome: 'lose', reason: 'Rock crushes scissors' });
  expect(await rpsJson('analyze well')).toMatchObject({
    balanced: false,
    equilibrium: { rock: 0, well: 1 / 3 },
    dominatedBy: { rock: ['well'] },
  });
});

test("judge loads none of the server's libraries", async () => {
  const spy = file('spy.cjs', 'process.on("exit", () => console.error(Object.keys(require.cache).join()))');
  const { stderr } = await execa(process.execPath, ['--require', spy, RPS, 'judge', 'rock', 'paper']);
  expect(stderr).toContain('commander');
  expect(stderr).not.toMatch(/fastify|libsql|\/pg\/|\/ws\//);
});

test('a gesture is found in any skin tone, and CSV that holds it starts with the mark that Excel needs', async () => {
  const hands = `--rules ${file('hands.yaml', 'beats: {👊: [✌️], ✌️: [🖐️], 🖐️: [👊]}')}`;
  expect((await rps(`judge 👊🏾 ✌🏻 ${hands}`)).stdout).toContain('you win');
  expect((await rps(`play ${hands} --bot always:✌🏿 --first-to 1`, { input: '👊🏽\n' })).stdout).toContain('You win');
  for (const command of ['simulate --p1 always:👊🏾', 'tournament always:👊🏾 cycle --matches 1']) {
    const { stdout } = await rps(`${command} ${hands} --rounds 1 --format csv`, { encoding: 'buffer' });
    expect(Buffer.from(stdout).toString()).toMatch(/^\ufeff\w+,[\s\S]*👊,/);
  }
});
