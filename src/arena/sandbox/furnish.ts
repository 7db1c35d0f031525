/** What a sandbox may call outside itself. */
export interface Outside {
  print(values: unknown[]): void;
  /** Ends the match at once, to be played again in processes. */
  giveUp(): never;
}

export interface CommonModule {
  exports: unknown;
}

type Ask = (line: string, onAnswer: (answer: string) => void, onThrow: (error: unknown) => void) => void;

/**
 * Sets up a new context, and gives the tools that make objects in it. Its text is evaluated inside that context, so
 * it must use nothing else in this file. A bot is thus handed no object whose prototype outlives the match.
 */
export function furnish({ print, giveUp }: Outside, nodeGlobals: readonly string[]) {
  const { defineProperty } = Object;
  const forbid = (owner: object, names: readonly string[]) => {
    for (const name of names) defineProperty(owner, name, { get: () => giveUp(), set: () => giveUp() });
  };

  const missing = nodeGlobals.filter((name) => name !== 'global' && !(name in globalThis));
  // These belong to the language, but can leave a callback to be run after the match.
  forbid(globalThis, [...missing, 'Atomics', 'FinalizationRegistry', 'WebAssembly']);
  Object.assign(globalThis, { global: globalThis });

  const printers = ['log', 'info', 'debug', 'warn', 'error'];
  const otherMethods = Object.keys(console).filter((name) => !printers.includes(name));
  forbid(console, otherMethods);
  for (const name of printers) Object.assign(console, { [name]: (...values: unknown[]) => print(values) });

  return {
    forbid,
    parseJson: JSON.parse,
    commonModule(filename: string, load: (specifier: string) => unknown) {
      const require = (specifier: string) => load(specifier);
      const module: CommonModule = Object.assign({ exports: {} }, { id: filename, filename, require });
      forbid(require, ['cache', 'extensions', 'resolve']);
      forbid(module, ['children', 'loaded', 'parent', 'path', 'paths']);
      return { module, require };
    },
    /** Waiting inside the context keeps the callbacks from a bot that has replaced `Promise.prototype.then`. */
    asker(answer: (line: string) => Promise<string>): Ask {
      return async (line, onAnswer, onThrow) => {
        try {
          onAnswer(await answer(line));
        } catch (error) {
          onThrow(error);
        }
      };
    },
  };
}
