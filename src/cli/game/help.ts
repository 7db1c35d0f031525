// The answer to `help` in a game.
import type { Rules } from '../../core/rules.ts';
import { type Aid, type CommandWord, spelling } from './entry.ts';

const PURPOSES: Record<CommandWord | Aid, string> = {
  start: 'start the group',
  hurry: 'leave 5 seconds of this round',
  people: 'list everyone',
  remove: 'remove someone for good, by their name, a part of it, or their tag',
  again: 'have another go, under the same code',
  cancel: 'withdraw before play begins',
  resign: 'give up the match',
  undo: 'take back the last move typed ahead (or Backspace on an empty line; Escape takes back all)',
  help: 'show this list',
  quit: 'stop playing',
};

/** The gestures, and then each of `commands` as it must be typed under these rules. */
export function helpLines(rules: Rules, commands: (CommandWord | Aid)[]): string[] {
  return [
    `Gestures: ${rules.gestures.join(', ')}.`,
    'Enter a name or the start of one, or a command:',
    ...commands.map((command) => `  ${spelling(rules, command)}: ${PURPOSES[command]}`),
  ];
}
