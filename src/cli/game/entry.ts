// What a typed line means. A gesture always wins over a command, which a slash in front then reaches.
import { describeUnknown, keyOf, quote, tidy } from '../../core/names.ts';

export type Command = 'quit' | 'resign' | 'cancel';

export type Entry = { type: 'move'; gesture: string } | { type: 'fault'; message: string } | { type: Command };

export interface Vocabulary {
  gestures: readonly string[];
  commands: readonly Command[];
}

/** The gestures that start with `typed`. A whole name stands alone, or "air" could not be told from "airplane". */
export function matching(gestures: readonly string[], typed: string): string[] {
  if (gestures.includes(tidy(typed))) return [tidy(typed)];
  const key = keyOf(typed);
  const exact = gestures.filter((gesture) => keyOf(gesture) === key);
  return exact.length > 0 ? exact : gestures.filter((gesture) => keyOf(gesture).startsWith(key));
}

export function interpret({ gestures, commands }: Vocabulary, typed: string): Entry {
  const found = matching(gestures, typed);
  if (found.length === 1) return { type: 'move', gesture: found[0] };
  const word = tidy(typed).replace(/^\/+/, '');
  const command = commands.find((name) => name === (word === 'q' ? 'quit' : word));
  if (command) return { type: command };
  const message =
    found.length > 1 ? `${quote(typed)} could be ${found.join(', ')}.` : describeUnknown('gesture', typed, gestures);
  return { type: 'fault', message };
}

/** What to tell a player to type for a command: something that no gesture starts with. */
export function spelling(gestures: readonly string[], command: Command): string {
  const isFree = (word: string) => matching(gestures, word).length === 0;
  let word = command === 'quit' && isFree('q') ? 'q' : command;
  while (!isFree(word)) word = `/${word}`;
  return word;
}
