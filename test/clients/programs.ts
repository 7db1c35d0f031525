import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT, scratch } from '../support/cli.ts';

/** Compiles the C# client into one assembly with other sources, as an engine does, and gives the program's path. */
export async function csharp(sources = 'test/clients/*.cs') {
  const exe = join(scratch(), 'scenario.exe');
  const options = `-warnaserror -r:System.Net.Http -r:System.Runtime.Serialization -out:${exe}`;
  await execa(`mcs ${options} clients/csharp/*.cs ${sources}`, { shell: true, cwd: ROOT });
  return exe;
}

/** Runs a program to its end, and gives the lines that it printed. */
export const run = (file, args) =>
  execa(file, args, { cwd: ROOT, timeout: 150_000 }).then(({ stdout }) => stdout.split('\n'));
