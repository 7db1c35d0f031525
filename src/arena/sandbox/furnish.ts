/** What a sandbox may call outside itself. */
export interface Outside {
  print(values: unknown[]): void;
  /** Ends the match at once, to be played again in processes. */
  giveUp(): never;
}

export interface CommonModule {
  exports: unknown;
}

/**
 * Sets up a new context, and gives the tools that make objects in it. Its text is evaluated inside that context, so
 * it must use nothing else in this file. A bot is thus handed no object whose prototype outlives the match.
 *
 * Nothing here stands in for a part of Node. Whatever could show a bot where it is running ends the attempt instead.
 */
export function furnish(outside: Outside, nodeGlobals: readonly { name: string; enumerable: boolean }[]) {
  const global = globalThis;
  // These are kept, since the globals themselves are about to be guarded.
  const { Error: OwnError, Proxy: OwnProxy } = global;
  const { defineProperty, getPrototypeOf } = Object;
  const { apply } = Reflect;
  let isSpoiled = false;

  /** Any call can overflow the stack, and an error that was made outside must not reach the bot. */
  function callOutside<Value, Result>(call: (value: Value) => Result, value: Value): Result | undefined {
    try {
      return call(value);
    } catch {
      isSpoiled = true;
      return undefined;
    }
  }
  const giveUp = () => callOutside(outside.giveUp, undefined) as never;

  const altered = new Set<unknown>();
  function forbid(owner: object, names: readonly PropertyKey[], enumerable = false): void {
    altered.add(owner);
    for (const name of names) defineProperty(owner, name, { get: giveUp, set: giveUp, enumerable });
  }

  const refusals = Object.fromEntries(Object.getOwnPropertyNames(Reflect).map((operation) => [operation, giveUp]));
  /** A view through which the target can be called, and its members read and written. All else is forbidden. */
  function narrow<Target extends object>(target: Target, members: Record<PropertyKey, unknown>): Target {
    const known = Object.assign(Object.create(null), members);
    return new OwnProxy(target, {
      ...refusals,
      apply: (call, _, values) => apply(call as () => unknown, undefined, values),
      get: (_, name) => (name in known ? known[name] : giveUp()),
      set(_, name, value) {
        if (!(name in known)) giveUp();
        known[name] = value;
        return true;
      },
    });
  }

  function forbidNode(): void {
    // A function that is not strict can reach the global object as `this`, so its keys are listed as Node lists them.
    for (const { name, enumerable } of nodeGlobals) if (!(name in global)) forbid(global, [name], enumerable);
    forbid(global, ['globalThis', Symbol.toStringTag]);
  }

  function forbidUnsureLanguage(): void {
    // These can leave a callback to be run after the match, or show when memory is collected.
    forbid(global, ['Atomics', 'FinalizationRegistry', 'WeakRef', 'WebAssembly']);
    // With these, a value that is being printed can be handed objects from outside.
    forbid(global, ['Proxy']);
    forbid(Symbol, ['for']);
    // Node asks for this whenever a stack trace is read, and a trace names the code that called the bot.
    forbid(Error, ['prepareStackTrace']);
    defineProperty(global, 'Error', { get: () => OwnError, set: giveUp, configurable: false });
    // These hold the latest match of any regular expression, which in a process may be one of Node's own.
    const latestMatch = Object.getOwnPropertyNames(RegExp).filter((name) => /^(\$|input|last|left|right)/.test(name));
    forbid(RegExp, latestMatch);
  }

  /** Reflection would tell a forbidden property from the real one without touching it. */
  function forbidReflection(): void {
    const guard: ProxyHandler<() => unknown> = {
      apply: (reflect, _, values) => (altered.has(values[0]) ? giveUp() : apply(reflect, undefined, values)),
    };
    for (const owner of [Object, Reflect] as unknown as Record<string, () => unknown>[]) {
      const names = Object.getOwnPropertyNames(owner).filter((name) => /^(getOwn|ownKeys)/.test(name));
      for (const name of names) owner[name] = new OwnProxy(owner[name], guard);
    }
  }

  function allowPrinting(): void {
    const print = (...values: unknown[]) => void callOutside(outside.print, values);
    const { call, apply } = Function.prototype;
    const methods = ['log', 'info', 'debug', 'warn', 'error'].map((name) => [name, narrow(print, { call, apply })]);
    global.console = narrow({} as Console, Object.fromEntries(methods));
  }

  forbidNode();
  forbidUnsureLanguage();
  forbidReflection();
  allowPrinting();

  const iterators = [[].values(), new Map().values(), new Set().values(), ''[Symbol.iterator]()].map(getPrototypeOf);
  return {
    global,
    /** The built-in objects that no global names. */
    unnamed: [...iterators, getPrototypeOf(iterators[0]), getPrototypeOf(Int8Array.prototype)] as object[],
    isSpoiled: () => isSpoiled,
    parseJson: JSON.parse,
    commonModule(load: (specifier: string) => unknown) {
      const module = narrow({} as CommonModule, { exports: {} });
      // A bot's file is never the main module of its process.
      const require = narrow((specifier: string) => callOutside(load, specifier), { main: undefined });
      return { module, require };
    },
    /** The answer is left to be fetched, so that no callback from outside is given to a promise of the bot's. */
    desk(answerTo: (line: string) => Promise<string>) {
      const desk = {
        answer: undefined as string | undefined,
        async ask(line: string): Promise<void> {
          desk.answer = undefined;
          try {
            desk.answer = await answerTo(line);
          } catch {
            // A missing answer has the match played again in processes, where the error is described.
          }
        },
      };
      return desk;
    },
  };
}
