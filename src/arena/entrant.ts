import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strategy } from '../bots/roster.ts';
import { always } from '../bots/strategies/always.ts';
import type { Strategy } from '../bots/strategy.ts';
import { InputError, quote } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { adviceForCommand, adviceForProgram, adviceForTypeScript } from './advice.ts';

/** A bot from outside this package: a shell command, or with `args`, a file to execute. */
export interface Outsider {
  name: string;
  command: string;
  args?: string[];
  /** The path of the JavaScript module that the command runs, if it runs one. */
  module?: string;
}

export type Entrant = Strategy | Outsider;

/** How long an outside bot may think, unless it is given another limit. */
export const ANSWER_SECONDS = 5;

const SCRIPT = /\.[cm]?[jt]s$/;
const NO_TYPESCRIPT = /Unknown file extension "\.[cm]?ts"/;
const NAMED = /^([\p{L}\p{M}\p{Nd}_-]+)=(.*)$/su;
const MODULE_HOST = fileURLToPath(new URL('./module-host.js', import.meta.url));
const loadable = new Set<string>();

export const isOutsider = (bot: Entrant): bot is Outsider => 'command' in bot;

/**
 * Reads a roster name, `always:GESTURE`, `exec:COMMAND` or the path of a JavaScript module, any of which may follow
 * `NAME=`. A module has 5 seconds to load, or `answerSeconds` if that is more.
 */
export function entrant(text: string, rules: Rules, answerSeconds = ANSWER_SECONDS): Entrant {
  const { name, bot } = splitName(text);
  const found = name === undefined ? find(bot, rules) : { ...find(bot, rules), name };
  if (isOutsider(found) && found.module) requireLoad(found.name, found.module, Math.max(answerSeconds, ANSWER_SECONDS));
  return found;
}

/** Takes `NAME=BOT` apart, unless the whole text is the name of a file. */
export function splitName(text: string): { name?: string; bot: string } {
  const [, name, bot] = text.match(NAMED) ?? [];
  if (name === undefined || isFile(text)) return { bot: text };
  if (!bot) throw new InputError(`Put a bot after ${quote(text)}.`);
  return { name, bot };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // A long command is not even a possible file name, which is an error of another kind than a missing file.
    return false;
  }
}

const isExecutable = (path: string): boolean => (statSync(path).mode & 0o111) !== 0;

/** A misspelt name of a built-in bot may have a space too, but has no file, path or interpreter in it. */
const looksLikeCommand = (text: string): boolean =>
  /\S\s+\S/.test(text) && /[\\/.]|^(python|java|node|ruby)/.test(text) && !isFile(text);

function find(name: string, rules: Rules): Entrant {
  if (/^always:/i.test(name)) return always(rules.gestures[rules.index(name.slice('always:'.length))]);
  if (/^exec:/i.test(name)) {
    const command = name.slice('exec:'.length).trim();
    if (!command) throw new InputError('Put a command after "exec:".');
    return { name, command };
  }
  if (looksLikeCommand(name)) throw new InputError(adviceForCommand(name));
  if (!/[\\/.]/.test(name) && !(NAMED.test(name) && isFile(name))) return strategy(name);
  if (!isFile(name)) throw new InputError(`There is no bot file ${quote(name)}.`);
  if (!SCRIPT.test(name)) throw new InputError(adviceForProgram(name, isExecutable(name)));
  const module = resolve(name);
  return { name, command: process.execPath, args: [MODULE_HOST, module], module };
}

function requireLoad(name: string, module: string, seconds: number): void {
  if (loadable.has(module)) return;
  // With no input, the host loads the module and leaves.
  const { status, stderr, error } = spawnSync(process.execPath, [MODULE_HOST, module], {
    encoding: 'utf8',
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
  });
  if (status !== 0) {
    const isTimeout = (error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT';
    const fault = isTimeout ? `It was still loading after ${seconds} seconds.` : loadFault(module, stderr);
    throw new InputError(`The bot ${quote(name)} does not load. ${fault}`.trim());
  }
  loadable.add(module);
}

/** Node reports a syntax error as its file and line, an excerpt, the message, and a stack of its own internals. */
function loadFault(module: string, stderr: string): string {
  if (NO_TYPESCRIPT.test(stderr)) return adviceForTypeScript(relative('.', module));
  const message = stderr.match(/^SyntaxError.*/m)?.[0];
  const [, file, line] = stderr.match(/^((?:file:|\/|\w:\\).*):(\d+)\r?$/m) ?? [];
  if (!message || !file) return message ?? stderr.slice(-500);
  return `${file.startsWith('file:') ? fileURLToPath(file) : file}, line ${line}: ${message}`;
}
