import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tools } from '../support/backend.ts';
import { file, rps, rpsJson, scratch } from '../support/cli.ts';

const against = (bot, ...more) => rps(['simulate', '--seed', '1', '--rounds', '5', '--p2', bot, ...more]);
const script = (body) => file('bot.mjs', `export default { create: () => ({ observe() {}, choose() { ${body} } }) };`);

/** A shell command that starts a process in the background, and a check of whether that still runs. */
function straggler() {
  const path = join(scratch(), 'pid');
  const pid = () => existsSync(path) && readFileSync(path, 'utf8').trim();
  const running = async () =>
    /^\s*[^Z\s]/.test((await execa('ps', ['-o', 'stat=', '-p', pid()], { reject: false })).stdout);
  return { start: `sleep 600 & echo $! > ${path};`, pid, running };
}

test("a program is told the game, and then each of its opponent's gestures", async () => {
  const { stdout, stderr } = await against('exec:while read -r line; do echo "$line" >&2; echo " PAPER"; done');
  const [game, ...lines] = stderr.split('\n');
  expect(JSON.parse(game)).toMatchObject({
    gestures: ['rock', 'paper', 'scissors'],
    beats: { rock: ['scissors'] },
    rounds: 5,
    seed: expect.any(Number),
  });
  expect(lines).toEqual(Array(4).fill('rock'));
  expect(stdout).toContain('Won by Player 2 : 5');
});

test.each([
  ['crashes', 'read x; echo rock; read x; exit 3', /round 2: it exited with status 3/],
  ['hangs', 'wait', /round 1: .*flush/, ['--answer-seconds', '1.5']],
  ['misspells', 'echo rokc; wait', /round 1: Unknown gesture "rokc"/],
  ['floods', 'yes rock', /round \d: .*flood/],
  ['floods one line', 'cat /dev/zero', /round 1: .*flood/],
])('a program that %s is named, and leaves nothing behind', async (_, command, message, options = []) => {
  const { start, running } = straggler();
  const { exitCode, stderr } = await against(`exec:${start} ${command}`, ...options);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(command)]);
  expect(stderr).toMatch(message);
  await expect.poll(running).toBe(false);
});

test('Ctrl-C in a tournament leaves nothing behind', async () => {
  const { start, pid, running } = straggler();
  const run = rps(['tournament', 'random', `exec:${start} wait`, '--matches', '1']);
  await expect.poll(pid).toBeTruthy();
  expect(await running()).toBe(true);
  run.kill('SIGINT');
  expect((await run).exitCode).toBe(130);
  await expect.poll(running).toBe(false);
});

test.each([
  ['throw new Error("oops")', /line 1: Error: oops[\s\S]*round 1/],
  ['for (;;) {}', /round 1: no answer/, ['--answer-seconds', '0.5']],
  ['return 7', /unknown gesture 7[\s\S]*round 1/],
])('a module that does `%s` gets a message', async (body, message, options = []) => {
  const { exitCode, stderr } = await against(script(body), ...options);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a module that does not load is a bad input file', async () => {
  expect(await against(script('}'))).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('SyntaxError') });
});

test.each([
  ['examples/bots/favourite.py', '"exec:python3 examples/bots/favourite.py"'],
  ['python3 a.py', '"exec:python3 a.py"'],
])('%s as a bot is answered with what to type', async (bot, advice) => {
  expect(await against(bot)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(advice) });
});

test('a TypeScript module plays where Node can run one, and is otherwise answered with what to type', async () => {
  const { exitCode, stderr } = await against(
    file('bot.ts', 'export default { create: () => ({ choose: (): number => 1 }) }'),
  );
  if (process.features.typescript) expect(exitCode).toBe(0);
  else expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/cannot run TypeScript.*npx esbuild \S*bot.ts/)]);
});

test.each([
  ['--first-to 2', /"seed":\d+,"firstTo":2}$/m],
  ['--rounds 2', /"rounds":2,"seed":\d+}$/m],
])("with %s, a program's first line has firstTo only if the match does", async (length, ending) => {
  const bot = 'exec:read -r line; echo "$line" >&2; echo rock';
  expect((await rps(['play', '--bot', bot, ...length.split(' ')], { input: '' })).stderr).toMatch(ending);
});

test('broken programs are refused before a tournament, each with its likely cause', async () => {
  const bots = {
    buffered: 'read x; echo rock; cat >/dev/null',
    number: 'read x; echo 0; read x',
    chatty: 'while read x; do echo rock; echo thinking it over; done',
    lawful: 'while read x; do echo hm >&2; echo ✊; done',
  };
  const field = Object.entries(bots).map(([name, command]) => `${name}=exec:${command}`);
  const { exitCode, stderr } = await rps(['tournament', ...field, '--seed', '1', '--answer-seconds', '3']);
  const causes = [/"buffered".*round 2.*flush/, /"number".*not a number/, /"chatty".*standard error/];
  expect([exitCode, ...stderr.split('\n')]).toEqual([2, ...causes.map((cause) => expect.stringMatching(cause))]);
});

test('in a tournament, what a program prints has its name, until its input closes', async () => {
  const bot = 'ann=exec:while read x; do printf "hm\\nso" >&2; echo rock; done; echo Traceback >&2';
  const { stderr } = await rps(['tournament', bot, 'cycle', '--seed', '1', '--rounds', '2', '--matches', '1']);
  expect(stderr).toBe('ann: hm\nann: sohm\nann: so');
});

test('what a module prints stays out of the results', async () => {
  const { stdout, stderr } = await against(
    script('console.log("thinking"); return 1'),
    '--summary',
    '--format',
    'json',
  );
  expect([JSON.parse(stdout).wins, stderr]).toEqual([[0, 5], expect.stringContaining('thinking')]);
});

test('the example module beats rock', async () => {
  expect((await rpsJson('simulate --seed 2 --summary --p2 examples/bots/grudge.js')).wins[1]).toBeGreaterThan(90);
});

test.skipIf(!tools.python3)('the example program beats rock', async () => {
  expect((await against('exec:python3 examples/bots/favourite.py', '--rules', 'rps-15')).stdout).toMatch(
    /Player 2 : [45]/,
  );
});

const QUITTER = 'exec:for round in 1 2 3; do read x; echo paper; done';

test.each([
  ['text', /Forfeits\n.* 0\n.* 2$/],
  ['csv', /,forfeits\r?\n.*,0\r?\n.*,2\s*$/],
  ['json', /"bot":"q"[^}]*"forfeits":2}/],
])('the standings show forfeits in %s', async (format, shown) => {
  const options = ['--rounds', '10', '--matches', '2', '--format', format];
  expect((await rps(['tournament', `q=${QUITTER}`, 'always:rock', ...options])).stdout).toMatch(shown);
});

test('the cross-table stars the side that forfeited', async () => {
  const svg = join(scratch(), 'table.svg');
  await rps(['tournament', `q=${QUITTER}`, 'always:rock', '--rounds', '10', '--matches', '2', '--svg', svg]);
  const picture = readFileSync(svg, 'utf8');
  expect(picture).toContain('>-4*</text>');
  expect(picture).toContain('>4</text>');
  expect(picture).toContain('* The row forfeited a match.');
});

test('in a tournament a failed program loses the remaining rounds, and play goes on', async () => {
  const { stdout } = await rps([
    'tournament',
    QUITTER,
    'always:rock',
    '--rounds',
    '10',
    '--matches',
    '3',
    '--format',
    'json',
  ]);
  expect(JSON.parse(stdout).pairs).toEqual([
    { bots: [QUITTER, 'always:rock'], mean: 3 - 7, standardError: 0, forfeits: [3, 0] },
  ]);
});

test.each([
  ['is not found', () => 'exec:./no-such-bot', /status 127.*not found/],
  ['exits', () => 'exec:true', /status 0/],
  ['throws in create', () => file('bot.mjs', 'export default { create() { throw Error("oops") } }'), /line 1: .*oops/],
])('a bot that %s ends a tournament with one message', async (_, bot, message) => {
  const { exitCode, stdout, stderr } = await rps(['tournament', 'random', 'cycle', bot(), '--seed', '1']);
  expect([exitCode, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
});

test.each(['broken.mjs', 'broken.cjs'])('a syntax error in %s gives its line, also when imported', async (name) => {
  const broken = file(name, '\n\nconst = 1;\n');
  for (const bot of [broken, file('bot.mjs', `import ${JSON.stringify(broken)};`)]) {
    expect((await against(bot)).stderr).toContain(`${name}, line 3: SyntaxError`);
  }
});
