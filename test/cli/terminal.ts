import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { expect, inject, onTestFinished } from 'vitest';
import { BUNDLED_RPS, ROOT, scratch } from '../support/cli.ts';
import { V8_FLAGS } from '../support/v8-flags.ts';

export const hasTerminal = inject('tools').script;

export const home = (folder = scratch()) => ({ XDG_CONFIG_HOME: folder, HOME: folder });

/** Runs the built command on a pseudo-terminal. `line` is read by a shell. */
export function terminal(line, { columns = 200, env = home() } = {}) {
  const command = `stty cols ${columns} rows 30; exec "${process.execPath}" ${V8_FLAGS.join(' ')} "${BUNDLED_RPS}" ${line}`;
  const child = execa('script', ['-qec', command, '/dev/null'], {
    cwd: ROOT,
    reject: false,
    env: { ...env, TERM: 'xterm' },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const plain = (text) => stripVTControlCharacters(text).replaceAll('\r', '');
  return {
    type: (keys) => void child.stdin.write(keys),
    /** Waits for what has been written since the prompt was last erased. */
    shows: (pattern) =>
      expect.poll(() => plain(output.split('\u001b[0J').at(-1)), { timeout: 20_000 }).toMatch(pattern),
    ended: child.then(({ exitCode, stdout }) => ({ exitCode, text: plain(stdout) })),
  };
}
