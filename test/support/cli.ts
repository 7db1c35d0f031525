import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { V8_FLAGS } from './v8-flags.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const RPS = join(ROOT, 'dist/cli/main.js');
/** The same command, which starts sooner: see `bundle.ts`. */
export const BUNDLED_RPS = join(ROOT, 'build/rps/main.js');

/** Runs the built command. A string is split at its spaces. */
export const rps = (args, options = {}) =>
  execa(process.execPath, [...V8_FLAGS, BUNDLED_RPS, ...(typeof args === 'string' ? args.split(' ') : args)], {
    reject: false,
    cwd: ROOT,
    ...options,
  });

export const rpsJson = async (args) => JSON.parse((await rps(`${args} --format json`)).stdout);

/** A folder that lasts as long as the test. A concurrent test must pass its context's own `onTestFinished`. */
export function scratch(whenFinished = onTestFinished, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'throwdown-'));
  whenFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function file(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}
