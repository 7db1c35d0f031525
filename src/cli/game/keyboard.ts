import { createInterface } from 'node:readline';
import { autocomplete, isCancel } from '@clack/prompts';
import { describeUnknown, keyOf, quote } from '../../core/names.ts';

/** Where a person's gestures come from: a menu on a terminal, or one line each from a pipe. */
export class Keyboard {
  readonly #quit = new AbortController();
  // An iterator, because `readline.question` drops piped lines that arrive before it is asked.
  readonly #pipe = process.stdin.isTTY && process.stdout.isTTY ? null : createInterface({ input: process.stdin });
  readonly #lines = this.#pipe?.[Symbol.asyncIterator]();
  /** Aborted by Ctrl-C, the end of input, or `close`. */
  readonly signal = this.#quit.signal;

  constructor(private readonly gestures: readonly string[]) {
    process.once('SIGINT', () => this.close());
  }

  /** The next gesture, or null once the player has quit. */
  async ask(message: string): Promise<string | null> {
    const gesture = this.signal.aborted ? null : await (this.#lines ? this.#read(this.#lines) : this.#pick(message));
    if (gesture === null) this.close();
    return gesture;
  }

  close(): void {
    this.#quit.abort();
    this.#pipe?.close();
    process.stdin.destroy();
  }

  async #read(lines: AsyncIterator<string>): Promise<string | null> {
    for (let next = await lines.next(); !next.done; next = await lines.next()) {
      const typed = next.value.trim();
      if (typed === '') continue;
      const found = matching(this.gestures, typed);
      if (found.length === 1) return found[0];
      console.error(
        found.length > 1
          ? `${quote(typed)} could be ${found.join(', ')}.`
          : describeUnknown('gesture', typed, this.gestures),
      );
    }
    return null;
  }

  async #pick(message: string): Promise<string | null> {
    const { gestures } = this;
    // The menu does not treat Ctrl-D as the end of input by itself.
    const onKey = (key: string | undefined) => key === '\u0004' && this.#quit.abort();
    process.stdin.on('keypress', onKey);
    let menu = { userInput: '', isNavigating: false };
    const choice = await autocomplete<string>({
      message,
      maxItems: 8,
      signal: this.signal,
      options() {
        menu = this;
        return matching(gestures, this.userInput).map((value) => ({ value }));
      },
      filter: () => true,
      validate(value) {
        if (value === undefined) return 'No gesture starts like that.';
        const ambiguous = menu.userInput !== '' && !menu.isNavigating && matching(gestures, menu.userInput).length > 1;
        return ambiguous ? 'Several gestures start like that: type on, or pick with the arrows.' : undefined;
      },
    });
    process.stdin.off('keypress', onKey);
    return isCancel(choice) ? null : choice;
  }
}

/** The gestures that start with `typed`. A whole name stands alone, or "air" could not be told from "airplane". */
function matching(gestures: readonly string[], typed: string): string[] {
  const key = keyOf(typed);
  const exact = gestures.filter((gesture) => keyOf(gesture) === key);
  return exact.length > 0 ? exact : gestures.filter((gesture) => keyOf(gesture).startsWith(key));
}
