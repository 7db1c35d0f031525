// What a typed line means. A gesture always wins over a command, which a slash in front then reaches.
import { partsOf } from '../../core/aliases.ts';
import { describeUnknown, keyOf, quote, tidy } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';

/** What a player can type besides a gesture. */
export type CommandWord = 'quit' | 'resign' | 'cancel' | 'start' | 'hurry' | 'people' | 'remove' | 'again';

/** What the keyboard answers by itself, in any game. */
export type Aid = 'help' | 'undo';

type Fault = { type: 'fault'; message: string };

export type Entry =
  | { type: 'move'; gesture: string }
  | Fault
  | { type: 'help' }
  | { type: 'undo' }
  | { type: 'remove'; name: string }
  | { type: Exclude<CommandWord, 'remove'> };

const AIDS: Aid[] = ['help', 'undo'];
const SHORT_FORMS: Partial<Record<CommandWord | Aid, string>> = { quit: 'q', help: '?' };

export interface Vocabulary {
  rules: Rules;
  commands: readonly CommandWord[];
}

/** The gestures that start with `typed`. An emoji or a whole name stands alone, or "air" could be "airplane". */
export function matching(rules: Rules, typed: string): string[] {
  const exact = rules.find(typed);
  if (exact !== undefined) return [rules.gestures[exact]];
  // A name such as "✂️ Scissors" is typed without its emoji.
  const startsSo = (key: string) => [key, partsOf(key).words].some((name) => name.startsWith(keyOf(typed)));
  return rules.gestures.filter((gesture) => startsSo(keyOf(gesture)));
}

export function interpret({ rules, commands }: Vocabulary, typed: string): Entry {
  const found = matching(rules, typed);
  if (found.length === 1) return { type: 'move', gesture: found[0] };
  const word = tidy(typed).replace(/^\/+/, '');
  const [firstWord, ...rest] = word.split(' ');
  if (firstWord === 'remove' && commands.includes('remove')) return { type: 'remove', name: rest.join(' ') };
  const command = [...commands, ...AIDS].find((name) => word === name || word === SHORT_FORMS[name]);
  return command && command !== 'remove' ? { type: command } : unmatched(rules, typed);
}

/** Says why `typed` picks out no one gesture. */
export function unmatched(rules: Rules, typed: string): Fault {
  const found = matching(rules, typed);
  const message =
    found.length > 1
      ? `${quote(typed)} could be ${found.join(', ')}.`
      : describeUnknown('gesture', typed, rules.gestures);
  return { type: 'fault', message };
}

/** What to tell a player to type for a command: something that no gesture starts with. */
export function spelling(rules: Rules, command: CommandWord | Aid): string {
  const isFree = (word: string) => matching(rules, word).length === 0;
  let word = command === 'quit' && isFree('q') ? 'q' : command;
  while (!isFree(word)) word = `/${word}`;
  return command === 'remove' ? `${word} NAME` : word;
}
