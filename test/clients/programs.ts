import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { ROOT } from '../support/cli.ts';

const OPTIONS = ['-warnaserror', '-r:System.Net.Http', '-r:System.Runtime.Serialization'];

function sourcesIn(folder) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith('.cs'));
  return names.map((name) => join(ROOT, folder, name));
}

function fingerprint(sources) {
  const hash = createHash('sha256').update(OPTIONS.join(' '));
  for (const source of sources) hash.update(readFileSync(source));
  return hash.digest('hex').slice(0, 16);
}

/**
 * Compiles the C# client into one assembly with a folder's sources, as an engine does, and gives the program's path.
 * The program is kept under build/, and is compiled again only when a source has changed.
 */
export async function csharp(folder = 'test/clients') {
  const sources = ['clients/csharp', folder].flatMap(sourcesIn);
  const exe = join(ROOT, 'build/csharp', `${fingerprint(sources)}.exe`);
  // The worker that makes this folder compiles, and the others wait. Its name holds the id of the workers' parent,
  // so that a folder left by a run that was killed does not hold up the next.
  const workshop = `${exe}.${process.ppid}`;
  mkdirSync(join(ROOT, 'build/csharp'), { recursive: true });
  while (!existsSync(exe)) {
    if (claim(workshop)) await compile(sources, workshop, exe);
    else await sleep(50);
  }
  return exe;
}

function claim(folder) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** The program is moved into place once it is whole, so that nobody runs half of it. */
async function compile(sources, workshop, exe) {
  const draft = join(workshop, 'program.exe');
  try {
    await execa('mcs', [...OPTIONS, `-out:${draft}`, ...sources]);
    renameSync(draft, exe);
  } finally {
    rmSync(workshop, { recursive: true, force: true });
  }
}

/** Runs a program to its end, and gives the lines that it printed. */
export const run = (file, args) =>
  execa(file, args, { cwd: ROOT, timeout: 150_000 }).then(({ stdout }) => stdout.split('\n'));
