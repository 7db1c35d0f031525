import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { csharp } from './programs.ts';

/**
 * Starts Puppet.cs. `login` is a token, or a function that stands for the game's `getToken`.
 * `ask` gives a command's outcome or error code, and `events` lists what each event has been raised with.
 */
export async function puppet(url, login) {
  const token = typeof login === 'string' ? [login] : [];
  const child = execa('mono', [await csharp(), 'puppet', url, ...token], { reject: false, stderr: 'inherit' });
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await child;
  });
  const events = { challenged: [], started: [], finished: [], online: [], failed: [], login: [] };
  const answers = [];

  function ask(command) {
    return new Promise((resolve) => {
      child.stdin.write(`${answers.length} ${command}\n`);
      answers.push(resolve);
    });
  }

  async function logIn() {
    try {
      ask(`giveToken ${await login()}`);
    } catch {
      ask('failLogin');
    }
  }

  createInterface({ input: child.stdout }).on('line', (line) => {
    const [kind, first, ...rest] = line.split(' ');
    if (kind === 'answer') answers[first](rest.join(' '));
    else events[kind].push(first);
    if (kind === 'login') logIn();
  });
  return { ask, events };
}
