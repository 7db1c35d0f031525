// Entries that could never finish a match are refused before play, with their cause.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openingLine } from '../../src/arena/lines.ts';
import { modulePlayer } from '../../src/arena/module-player.ts';
import { Program } from '../../src/arena/program.ts';
import { requireStart } from '../../src/arena/trial.ts';
import { builtIn, seeded } from '../../src/core/index.ts';
import { scratch } from '../support/cli.ts';

const setting = () => ({ rules: builtIn('classic'), rounds: 20, random: seeded(1) });
const trialOf = (command) => requireStart({ name: 'ann', command }, setting(), 60);
const firstAnswerOf = (create) => modulePlayer({ name: 'ann', description: '', create })(openingLine(setting()));

test.each([
  ['at once', String.raw`printf 'rock\npaper\n'`],
  ['slower than they are read', String.raw`sleep 0.02; printf 'rock\npaper\n'`],
])('a program that prints two gestures a round, %s, is refused', async (_, answer) => {
  await expect(trialOf(`while read line; do ${answer}; done`)).rejects.toThrow('answer with one line a round');
});

test('a program that answers ahead, and so finishes its matches, is let in', async () => {
  await expect(trialOf('yes rock | head -n 20')).resolves.toBeUndefined();
});

test('a program that goes on printing once its input has closed is let in', async () => {
  await expect(trialOf('read opening; while true; do echo rock; read line; done')).resolves.toBeUndefined();
});

test('a program is not blamed for an answer that lay unread while this process stood still', async () => {
  const hasAnswered = join(scratch(), 'answered');
  const program = new Program(
    { name: 'ann', command: `read opening; echo rock; touch "${hasAnswered}"; cat >/dev/null` },
    setting(),
    5,
  );
  onTestFinished(() => program.kill());
  // A process that wakes runs its timers before it reads anything, so the rest of this must run from a timer too.
  await sleep(0);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const choice = program.choose();
  while (!existsSync(hasAnswered));
  vi.advanceTimersByTime(5000);
  expect(await choice).toBe(0);
});

test.each([-1, 0, undefined, 2 ** 31])('a module that calls random.int(%s) is told so', async (bound) => {
  const answer = firstAnswerOf(({ random }) => ({ choose: () => random.int(bound) }));
  await expect(answer).rejects.toThrow(`random.int(${bound}) needs`);
});

test.each([
  ['is async', async () => ({ choose: () => 0 })],
  ['returns nothing', () => {}],
])('a module whose create %s is told what to return', async (_, create) => {
  await expect(firstAnswerOf(create)).rejects.toThrow('create() must return an object with a choose() function');
});
