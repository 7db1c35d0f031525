import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strategy } from '../bots/roster.ts';
import { always } from '../bots/strategies/always.ts';
import type { Strategy } from '../bots/strategy.ts';
import { InputError, quote } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';

/** A bot that runs in a process of its own: a shell command, or with `args`, a file to execute. */
export interface Outsider {
  name: string;
  command: string;
  args?: string[];
}

export type Entrant = Strategy | Outsider;

const SCRIPT = /\.[cm]?[jt]s$/;
const loadable = new Set<string>();

export const isOutsider = (bot: Entrant): bot is Outsider => 'command' in bot;

/** Reads a roster name, `always:GESTURE`, `exec:COMMAND` or the path of a JavaScript module. */
export function entrant(name: string, rules: Rules): Entrant {
  if (/^always:/i.test(name)) return always(rules.gestures[rules.index(name.slice('always:'.length))]);
  if (/^exec:/i.test(name)) {
    const command = name.slice('exec:'.length).trim();
    if (!command) throw new InputError('Put a command after "exec:".');
    return { name, command };
  }
  if (!/[\\/.]/.test(name)) return strategy(name);
  if (!statSync(name, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no bot file ${quote(name)}.`);
  if (!SCRIPT.test(name))
    throw new InputError(`${quote(name)} is not JavaScript. To run a program, write "exec:COMMAND".`);
  // A module gets a process too: that is the only way to stop one that loops for ever, exits or prints.
  const args = [fileURLToPath(new URL('./module-host.js', import.meta.url)), resolve(name)];
  if (!loadable.has(args[1])) {
    // With no input, the host loads the module and leaves.
    const { status, stderr } = spawnSync(process.execPath, args, {
      encoding: 'utf8',
      timeout: 5000,
      killSignal: 'SIGKILL',
    });
    if (status !== 0) throw new InputError(`The bot ${quote(name)} does not load. ${loadFault(stderr)}`.trim());
    loadable.add(args[1]);
  }
  return { name, command: process.execPath, args };
}

/** Node reports a syntax error as its file and line, an excerpt, the message, and a stack of its own internals. */
function loadFault(stderr: string): string {
  const message = stderr.match(/^SyntaxError.*/m)?.[0];
  const [, file, line] = stderr.match(/^((?:file:|\/|\w:\\).*):(\d+)\r?$/m) ?? [];
  if (!message || !file) return message ?? stderr.slice(-500);
  return `${file.startsWith('file:') ? fileURLToPath(file) : file}, line ${line}: ${message}`;
}
