import { expect, onTestFinished } from 'vitest';
import { rps } from '../support/cli.ts';
import { home } from './terminal.ts';

export const codeIn = (text) => text.match(/Invite code: (.*)/)[1];

/** Plays from a pipe. `says` waits for some output, and gives all of it so far. */
export function piped(url, options, input = '', env = home()) {
  const ended = rps(`play --server ${url} ${options}`.trim(), { input, env });
  onTestFinished(() => void ended.kill('SIGKILL'));
  let output = '';
  ended.stdout.on('data', (chunk) => {
    output += chunk;
  });
  async function says(words) {
    await expect.poll(() => output, { timeout: 20_000 }).toContain(words);
    return output;
  }
  return { ended, says };
}
