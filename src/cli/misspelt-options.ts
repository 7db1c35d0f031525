// Mends the names of options. This comes before parsing, since only its name tells whether an option takes a value.
import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { nearest } from '../core/names.ts';

/** An option of another command, and its counterpart in this one. */
const COUNTERPARTS: Record<string, Record<string, string>> = {
  play: { p1: 'bot', p2: 'bot' },
  simulate: { bot: 'p2', 'best-of': 'rounds', 'first-to': 'rounds' },
  tournament: { 'best-of': 'rounds', 'first-to': 'rounds' },
};

/** `--name` or `--name=value`. One dash in place of two is a slip like any other. */
const OPTION = /^--?([a-z][^=]+)(=.*)?$/is;

/** The names that a command takes, as they are typed after the two dashes. */
export const optionNames = ({ options }: CommandUnknownOpts): string[] =>
  options.flatMap(({ long }) => long?.slice('--'.length) ?? []);

/** The arguments, with each unknown option replaced by the one of `command` that was probably meant. */
export function respellOptions(args: string[], command: CommandUnknownOpts): string[] {
  const known = optionNames(command);
  const valued = command.options.filter(({ required }) => required).map(({ long }) => long);
  const mended: string[] = [];
  for (const arg of args) {
    const isLiteral = mended.includes('--') || valued.includes(mended.at(-1));
    const [, name, value = ''] = arg.match(OPTION) ?? [];
    if (isLiteral || name === undefined) {
      mended.push(arg);
      continue;
    }
    const meant = known.includes(name) ? name : meantBy(name, command);
    // To give an option twice would silently drop one of its values.
    const isTaken = meant !== name && [...args, ...mended].some((other) => other.split('=')[0] === `--${meant}`);
    mended.push(meant === undefined || isTaken ? arg : `--${meant}${value}`);
  }
  return mended;
}

/**
 * The first option that needs a value and was given none, as in `--join <code>`. A parser takes whatever follows for the
 * value, even the next option, and then finds fault with something else.
 */
export function optionWithoutValue(args: string[], command: CommandUnknownOpts): string | undefined {
  const isOption = (arg: string) => {
    const [, name] = arg.match(OPTION) ?? [];
    return arg.startsWith('--') && name !== undefined && meantBy(name, command) !== undefined;
  };
  for (const [at, arg] of args.entries()) {
    if (arg === '--') break;
    const option = command.options.find(({ required, long }) => required && long === arg);
    const isLast = at === args.length - 1;
    if (option && (isLast || isOption(args[at + 1]))) return option.flags;
  }
  return undefined;
}

function meantBy(name: string, command: CommandUnknownOpts): string | undefined {
  const counterparts = COUNTERPARTS[command.name()] ?? {};
  const candidates = [...optionNames(command), ...Object.keys(counterparts), 'help'];
  const typed = name.toLowerCase();
  const begun = candidates.filter((candidate) => candidate.startsWith(typed));
  // Two swapped letters count as two edits, which is more than `nearest` allows a name as short as "bot".
  const shuffled = candidates.find((candidate) => lettersOf(candidate) === lettersOf(typed));
  const meant = begun.length === 1 ? begun[0] : (shuffled ?? nearest(typed, candidates, 2));
  return meant && (counterparts[meant] ?? meant);
}

const lettersOf = (name: string) => [...name].sort().join('');
