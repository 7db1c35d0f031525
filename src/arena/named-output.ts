import { printable } from '../core/names.ts';

/** A line that never ends is broken here, so that it cannot fill the memory. */
const LONGEST_LINE = 2 ** 16;

/** Takes what a bot prints, in pieces of any size. */
export interface Listener {
  write(text: string): void;
  end?(): void;
}

/** Passes on whole lines, each after the bot's name, since many bots print at once in a tournament. */
export function namedOutput(name: string, print: (text: string) => void): Required<Listener> {
  const prefix = `${printable(name)}: `;
  let unfinished = '';
  function write(text: string): void {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() as string;
    if (lines.length > 0) print(lines.map((line) => `${prefix}${line}\n`).join(''));
    if (unfinished.length > LONGEST_LINE) end();
  }
  function end(): void {
    if (unfinished) write('\n');
  }
  return { write, end };
}
