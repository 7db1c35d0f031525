#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError, printable } from '../core/names.ts';
import { optionWithoutValue } from './misspelt-options.ts';
import { program } from './program.ts';

/** The refusals that a slip in the command line can cause. */
const SLIP = /^(Unknown |error: (unknown|too many|missing required|required option))/;

/**
 * A guess from spelling alone, such as "rock" for "spock", gives way to a better one. What remains of a refusal is
 * short, so a run of them shares a line.
 */
const withoutGuesses = (message: string) =>
  message.replace(/\s\(?(Did you mean|Choose from:) .*$/gm, '').replace(/\n(?=Unknown )/g, ' ');

/** Commander has printed the help or the version itself. */
const isHelp = (error: unknown): error is CommanderError =>
  error instanceof CommanderError && /help|version/.test(error.code);

const isRefusal = (error: unknown) => error instanceof CommanderError || error instanceof InputError;

function report(error: unknown, meant?: string): number {
  if (isHelp(error)) return error.exitCode === 0 ? 0 : 2;
  let message = error instanceof Error ? error.message : String(error);
  if (meant) message = `${withoutGuesses(message)}\nDid you mean: ${meant}`;
  console.error(message.split('\n').map(printable).join('\n'));
  return isRefusal(error) ? 2 : 1;
}

/** An option that lacks its value has swallowed the next one, so a refusal of the rest would mislead. */
function firstCause(error: unknown): unknown {
  const [name, ...args] = process.argv.slice(2);
  const command = program.commands.find((command) => command.name() === name);
  if (!command || !isRefusal(error) || isHelp(error)) return error;
  const option = optionWithoutValue(args, command);
  return option ? new InputError(`error: option '${option}' argument missing`) : error;
}

async function suggest(error: unknown): Promise<string | undefined> {
  if (!(error instanceof Error && SLIP.test(error.message))) return undefined;
  const { probablyMeant } = await import('./near-miss.ts');
  // A word that cannot even be looked up as a file must not hide the refusal itself.
  return probablyMeant(process.argv.slice(2)).catch(() => undefined);
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : report(error)));
process.on('uncaughtException', (error) => process.exit(report(error)));

try {
  await program.parseAsync();
} catch (error) {
  const cause = firstCause(error);
  process.exitCode = report(cause, await suggest(cause));
}
