// Plays the same seeded matches in a sandbox and in processes, and compares every round.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { entrant } from '../../dist/arena/entrant.js';
import { Program } from '../../dist/arena/program.js';
import { Sandbox } from '../../dist/arena/sandbox/sandbox.js';
import { playFixture, portable } from '../../dist/arena/series.js';
import { builtIn } from '../../dist/core/index.js';
import { HELPERS, ORDINARY, RARE, UNUSUAL } from './modules.ts';

const HOST = fileURLToPath(new URL('../../dist/arena/module-host.js', import.meta.url));
const rules = builtIn('classic');
const sandbox = new Sandbox();
let folder = '';
let checkedAt = 0;

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'throwdown-'));
  const files = { ...HELPERS, ...ORDINARY, ...UNUSUAL, ...RARE, 'edited.mjs': ORDINARY['class.mjs'] };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  checkedAt = Date.now();
});

afterAll(() => {
  sandbox.close();
  rmSync(folder, { recursive: true });
});

const pathOf = (name) => (name.includes('.') ? join(folder, name) : null);

function fixtureOf(names, match) {
  const bots = names.map((name) => ({ name, text: name }));
  return { bots, pair: 0, match, rounds: 40, seed: 7, answerSeconds: 60, isRecorded: true };
}

const inSandbox = (names, match = 0) =>
  sandbox.play({ rules: portable(rules), fixture: fixtureOf(names, match), modules: names.map(pathOf), checkedAt });

function inProcesses(names) {
  const bots = names.map((name) => {
    const module = pathOf(name);
    if (!module) return entrant(name, rules);
    const bot = { name, command: process.execPath, args: [HOST, module], module };
    return { name, start: (setting) => new Program(bot, setting, 60, { write() {} }) };
  });
  return playFixture(rules, bots, fixtureOf(names, 0));
}

const logOf = ({ gestures, faults }) => ({ gestures: gestures.join(''), faults });

test.each([...Object.keys(ORDINARY).map((name) => [name, 'markov']), ['common.js', 'common.js']])(
  '%s against %s plays in a sandbox exactly as in a process, whatever was played before',
  async (...names) => {
    await inSandbox(names, 1);
    const [attempt, outcome] = [await inSandbox(names), await inProcesses(names)];
    expect([attempt.type, outcome.faults]).toEqual(['played', [null, null]]);
    expect(logOf(attempt.outcome)).toEqual(logOf(outcome));
  },
);

test.each(Object.keys({ ...UNUSUAL, ...(process.env.THROWDOWN_ALL_MODULES && RARE) }))(
  '%s is left to a process, or plays as it would there',
  async (name) => {
    const names = [name, 'markov'];
    const [attempt, outcome] = [await inSandbox(names), await inProcesses(names)];
    // A module that never got going would pass without showing anything.
    expect(outcome.gestures.length).toBeGreaterThanOrEqual(8);
    if (attempt.type === 'played') expect(logOf(attempt.outcome)).toEqual(logOf(outcome));
  },
);

test('Math.random differs from match to match and from seat to seat', async () => {
  const names = ['imports-common.mjs', 'imports-common.mjs'];
  const [first, second] = [await inSandbox(names, 0), await inSandbox(names, 1)];
  expect(first.outcome.gestures).not.toEqual(second.outcome.gestures);
  const seat = (at) => first.outcome.gestures.filter((_, place) => place % 2 === at).join('');
  expect(seat(0)).not.toBe(seat(1));
});

test('a module whose file changes is left to a process, which reads it afresh', async () => {
  expect(await inSandbox(['edited.mjs', 'cycle'])).toMatchObject({ type: 'played' });
  writeFileSync(pathOf('edited.mjs'), ORDINARY['awaits.mjs']);
  expect(await inSandbox(['edited.mjs', 'cycle'])).toEqual({ type: 'unfit', seat: 0 });
});
