import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ROOT, rps, scratch } from '../support/cli.ts';

/** Writes files into a new folder, and gives a way to run commands there. */
function classroom(files, cwd = scratch()) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const run = (...args) => rps(args, { cwd });
  const contest = (...args) =>
    run('tournament', '--seed', '1', '--rounds', '10', '--matches', '2', '--format', 'json', ...args);
  return { cwd, run, contest };
}

const bot = (choose, before = '') =>
  `${before}\nexport default { create: ({ rules }) => ({ choose() { ${choose} } }) };`;
const pairs = ({ stdout }) => JSON.parse(stdout).pairs;
const ROCK = bot('return 0');

/** Plays paper in the first ten choices that `count` knows of, and then scissors, which loses to rock. */
const counting = (count, before) => bot(`return (${count}) <= 10 ? 1 : 2`, before);

test.each([
  ['its own variable', counting('++n', 'let n = 0; await null;')],
  ['an imported file', counting('++state.n', 'import { state } from "./state.mjs";')],
  ['a CommonJS file', counting('++state.n', 'import { state } from "./state.cjs";')],
  ['a JSON file', counting('++state.n', 'import state from "./state.json" with { type: "json" };')],
  ['a global', counting('globalThis.n = (globalThis.n ?? 0) + 1')],
  ['a built-in prototype', counting('++up.n', 'const up = Array.prototype; up.n ??= 0;')],
  ['the prototype of the rules', counting('rules.__proto__.n = (rules.n ?? 0) + 1')],
  ['the prototype of console.log', counting('++up.n', 'const up = console.log.__proto__; up.n ??= 0;')],
  [
    'the prototype of an error that console.log threw',
    counting('++up.n', 'let up; try { console.log("%j", 1n) } catch (error) { up = error.__proto__ } up.n ??= 0;'),
  ],
  ['a built-in module', counting('fs.n = (fs.n ?? 0) + 1', 'import fs from "node:fs";')],
  ['the environment', counting('process.env.N = Number(process.env.N ?? 0) + 1')],
])('what a module keeps in %s is gone in its next match', async (_, source) => {
  const { contest } = classroom({
    'a.mjs': source,
    'state.mjs': 'export const state = { n: 0 };',
    'state.cjs': 'exports.state = { n: 0 };',
    'state.json': '{ "n": 0 }',
  });
  expect(pairs(await contest('a.mjs', 'always:rock', '--workers', '1'))).toMatchObject([
    { mean: 10, forfeits: [0, 0] },
  ]);
});

test("a module's changes to its world do not reach its opponent", async () => {
  const { contest } = classroom({
    'a.mjs': bot('rules.payoffs.fill(1); return 0', 'Math.floor = () => 2;'),
    'b.mjs': bot('return rules.payoff(0, 0) + Math.floor(1.5)'),
  });
  expect(pairs(await contest('a.mjs', 'b.mjs'))).toMatchObject([{ mean: -10 }]);
});

/**
 * Holds the thread for a moment as a computation would, but leaves the processor to other tests. A module that uses
 * Atomics is given a process of its own, so sandbox.test.ts has the loops that are run in a sandbox.
 */
const BLOCK = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)';

/** Enters a module that does some mischief in its fourth round, which its trial does not reach, and gives each pair's forfeits and what was reported. */
async function contestWith(mischief, cwd) {
  const files = { 'a.mjs': bot(`if (++n === 4) { ${mischief} } return 0`, 'let n = 0;'), 'b.mjs': ROCK };
  const { contest } = classroom(files, cwd);
  const result = await contest('b.mjs', 'a.mjs', 'always:paper', '--matches', '1', '--answer-seconds', '4');
  return { forfeits: pairs(result).map(({ forfeits }) => forfeits.join()), stderr: result.stderr };
}

const harmedOnlyItself = (fault) => ({ forfeits: ['0,1', '0,0', '1,0'], stderr: expect.stringContaining(fault) });

// These run side by side, because each waits out the limit on an answer.
test.concurrent.for([
  ['loops in its own process', `for (;;) ${BLOCK}`],
  ['loops through promises in its own process', `return (async () => { for (;;) await ${BLOCK}; })()`],
  ['never answers', 'return new Promise(() => {})'],
])('a module that %s harms only itself', async ([, mischief], { expect, onTestFinished }) => {
  expect(await contestWith(mischief, scratch(onTestFinished))).toEqual(harmedOnlyItself('no answer'));
});

test.each([
  ['exits', 'try { process.exit(0) } catch {}', 'exited'],
  ['throws', 'throw new Error("oops")', 'oops'],
  ['leaves a rejection behind', 'Promise.reject(new Error("oops"))', 'oops'],
  ['answers wrongly', 'return "rock"', 'unknown gesture'],
])('a module that %s harms only itself', async (_, mischief, fault) => {
  expect(await contestWith(mischief, scratch())).toEqual(harmedOnlyItself(fault));
});

test('what a module prints goes to standard error, once', async () => {
  const { contest } = classroom({
    'a.mjs': bot('console.log("said", 1); return 1'),
    'b.mjs': bot('if (++n === 5) process.stdout.write("wrote\\n"); return 0', 'let n = 0;'),
  });
  const result = await contest('a.mjs', 'b.mjs', 'always:rock');
  expect(pairs(result).map(({ mean }) => mean)).toEqual([10, 10, 0]);
  expect(result.stderr.match(/^a.mjs: said 1$/gm)).toHaveLength(40);
});

test('modules share one process, and play there as they do in their own, on any number of workers', async () => {
  const grudge = readFileSync(join(ROOT, 'examples/bots/grudge.js'), 'utf8');
  const common = grudge.replace('export default', 'require("./helper.cjs"); module.exports =');
  const play = async (before, workers) => {
    const { cwd } = classroom({ 'a.mjs': before + grudge, 'b.js': before + common, 'helper.cjs': '' });
    // Every Node process that is started notes that in a file.
    writeFileSync(join(cwd, 'note.cjs'), 'require("fs").appendFileSync("starts", ".")');
    const line = `tournament a.mjs b.js markov --rules well --seed 4 --rounds 200 --matches 2 --format json`;
    const result = await rps(`${line} --workers ${workers}`, { cwd, env: { NODE_OPTIONS: '--require ./note.cjs' } });
    return { results: pairs(result), starts: readFileSync(join(cwd, 'starts')).length };
  };
  const [sandboxed, apart] = [await play('', 1), await play('process.pid;', 3)];
  expect(sandboxed.results).toEqual(apart.results);
  expect(sandboxed.starts).toBeLessThan(10);
  expect(apart.starts).toBeGreaterThan(12);
});

test('Ctrl-C ends a sandbox that is stuck', async () => {
  const { contest } = classroom({ 'a.mjs': bot('if (++n > 3) for (;;); return 0', 'let n = 0;') });
  const run = contest('a.mjs', 'random', '--workers', '1', '--answer-seconds', '600');
  const ps = async (...args) => (await execa('ps', ['-o', 'pid=,stat=,args=', ...args], { reject: false })).stdout;
  const sandbox = async () => (await execa('pgrep', ['-P', `${run.pid}`, '-f', 'sandbox'], { reject: false })).stdout;
  await expect.poll(sandbox, { timeout: 20_000 }).not.toBe('');
  const pid = await sandbox();
  run.kill('SIGINT');
  expect((await run).exitCode).toBe(130);
  await expect.poll(() => ps('-p', pid)).not.toContain('sandbox');
});

test('all the entrants that cannot start are listed at once', async () => {
  const { contest } = classroom({ 'a.mjs': 'const = 1', 'b.mjs': 'export default { create() { throw 1 } }' });
  const { exitCode, stderr } = await contest('a.mjs', 'x=cycle', 'b.mjs', 'c.mjs', 'd=exec:true', 'x=copy');
  const lines = [
    /a.mjs.*SyntaxError/,
    /b.mjs.*cannot start/,
    /no bot file "c.mjs"/,
    /"d" cannot/,
    /"x" is named twice/,
  ];
  expect([exitCode, ...stderr.split('\n')]).toEqual([2, ...lines.map((line) => expect.stringMatching(line))]);
});

test('NAME=BOT names any kind of bot, unless a file has that name', async () => {
  const { contest } = classroom({ 'a.mjs': ROCK, 'b=a.mjs': bot('return 1') });
  const { stdout } = await contest('one=a.mjs', 'b=a.mjs', 'zoë=always:rock', 'x=always:rock');
  const names = JSON.parse(stdout).standings.map(({ bot }) => bot);
  expect(names).toEqual(['b=a.mjs', 'one', 'zoë', 'x']);
});

test('--log writes each match as simulate prints it, under a safe name of its own', async () => {
  const { cwd, run, contest } = classroom({ 'a.mjs': bot('return n++ % 3', 'let n = 0;') });
  const bots = [
    './a.mjs',
    'A=always:rock',
    'a=always:paper',
    'exec:for n in 1 2 3; do read x; echo rock; done # ../..',
  ];
  const names = ['1-a-mjs', '2-A', '3-a', '4-bot'];
  await contest(...bots, '--log', 'logs/new');
  expect(readdirSync(join(cwd, 'logs/new'))).toHaveLength(12);
  for (const at of [2, 3]) {
    const shown = await run('simulate', '--p1', bots[0], '--p2', bots[at], '--rounds', '10', '--format', 'csv');
    expect(readFileSync(join(cwd, `logs/new/1-a-mjs_vs_${names[at]}_2.csv`), 'utf8')).toBe(`${shown.stdout}\n`);
  }
  expect(await contest('cycle', 'copy', '--log', 'a.mjs')).toMatchObject({ exitCode: 2, stdout: '' });
});

test.each(['simulate --p2', 'play --bot'])('--answer-seconds limits a bot in %s', async (command) => {
  const { stderr } = await rps([...command.split(' '), 'slow=exec:sleep 60', '--answer-seconds', '0.2'], {
    input: 'r\n',
  });
  expect(stderr).toContain('"slow" failed in round 1: no answer for 0.2 seconds');
});
