import { createRequire, isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import vm from 'node:vm';
import { type CommonModule, furnish, type Outside } from './furnish.ts';
import { importedNames } from './imported-names.ts';
import { type Source, sourceOf } from './sources.ts';

const FURNISH = new vm.Script(`'use strict'; (${furnish})`);
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis).map((name) => ({
  name,
  enumerable: Object.keys(globalThis).includes(name),
}));

const resolutions = new Map<string, string>();
/** Parsing the same files for every realm would take a good part of each match's time. */
const compiled = new Map<Source, Buffer>();

/** Node's type declarations leave this method out. */
type Cacheable = vm.SourceTextModule & { createCachedData(): Buffer };

/** The URL that an import leads to. */
function resolveImport(specifier: string, parent: string): string {
  const key = `${parent} ${specifier}`;
  const url = resolutions.get(key) ?? import.meta.resolve(specifier, parent);
  resolutions.set(key, url);
  return url;
}

/** A JavaScript world of its own, with new built-in objects and a new copy of every file that it loads. */
export class Realm {
  readonly #context: vm.Context;
  readonly #modules = new Map<string, vm.Module>();
  readonly #required = new Map<string, CommonModule>();
  readonly #running = new Set<string>();
  /** What each CommonJS file exported when it was first imported. Later changes do not reach an import by name. */
  readonly #imported = new Map<string, Map<string, unknown>>();
  readonly tools: ReturnType<typeof furnish>;
  /** Is shown each file before it is used. */
  onSource = (_: Source) => {};

  constructor(private readonly outside: Outside) {
    // An ordinary global object is much quicker to read than one that Node intercepts.
    this.#context = vm.createContext(vm.constants.DONT_CONTEXTIFY, { importModuleDynamically: outside.giveUp });
    this.tools = FURNISH.runInContext(this.#context)(outside, NODE_GLOBALS);
  }

  /** Runs a file and gives its exports. */
  async import<Exports>(url: string): Promise<Exports> {
    const module = this.#module(url, () => []);
    await module.link((specifier, { identifier }) => {
      const names = () => importedNames(this.#textOf(identifier), specifier) ?? this.outside.giveUp();
      return this.#module(resolveImport(specifier, identifier), names);
    });
    await module.evaluate();
    // An export named `then` would be taken for a promise's, and be handed functions from outside.
    if ('then' in module.namespace) this.outside.giveUp();
    return module.namespace as Exports;
  }

  #textOf(url: string): string {
    const source = sourceOf(fileURLToPath(url));
    return source.kind === 'module' ? source.text : '';
  }

  /** `names` gives what the importer takes from the file, and is asked only if that is not an ES module. */
  #module(url: string, names: () => string[]): vm.Module {
    const known = this.#modules.get(url);
    if (known) return known;
    const { giveUp } = this.outside;
    if (!url.startsWith('file:') || /[?#]/.test(url)) giveUp();
    const path = fileURLToPath(url);
    const source = sourceOf(path);
    if (source.kind !== 'module') return this.#wrap(path, names());
    this.onSource(source);
    const module = new vm.SourceTextModule(source.text, {
      context: this.#context,
      identifier: url,
      cachedData: compiled.get(source),
      importModuleDynamically: giveUp,
      initializeImportMeta: giveUp,
    });
    if (!compiled.has(source)) compiled.set(source, (module as Cacheable).createCachedData());
    this.#modules.set(url, module);
    return module;
  }

  /** Presents a CommonJS or JSON file as an ES module, to one importer. */
  #wrap(path: string, names: string[]): vm.Module {
    const evaluate = () => {
      const exports = this.#imported.get(path) ?? this.#copyExports(this.#require(path));
      this.#imported.set(path, exports);
      for (const name of ['default', ...names]) module.setExport(name, exports.get(name));
    };
    const module = new vm.SyntheticModule(['default', ...names], evaluate, { context: this.#context });
    return module;
  }

  #copyExports(exports: unknown): Map<string, unknown> {
    const properties = Object.entries(Object.getOwnPropertyDescriptors(exports));
    // Node runs the getters whose names it has found, and takes a `then` that it has found for a promise's.
    if (properties.some(([name, { get }]) => get || name === 'then')) this.outside.giveUp();
    return new Map(properties.map(([name, { value }]) => [name, value])).set('default', exports);
  }

  #require(path: string): unknown {
    // Node changes the exports of a file that is required again before it has finished.
    if (this.#running.has(path)) this.outside.giveUp();
    const loaded = this.#required.get(path);
    if (loaded) return loaded.exports;
    const source = sourceOf(path);
    this.onSource(source);
    const { module, require } = this.tools.commonModule((specifier) => this.#requireFrom(path, specifier));
    this.#required.set(path, module);
    if (source.kind === 'commonjs') {
      const run = source.script.runInContext(this.#context);
      this.#running.add(path);
      Reflect.apply(run, module.exports, [module.exports, require, module, path, dirname(path)]);
      this.#running.delete(path);
    } else if (source.kind === 'json') {
      module.exports = this.tools.parseJson(source.text);
    } else {
      this.outside.giveUp();
    }
    return module.exports;
  }

  /** A bot may catch the failure of a `require` and look at it, so any failure is left for Node itself to give. */
  #requireFrom(parent: string, specifier: string): unknown {
    try {
      if (isBuiltin(specifier)) this.outside.giveUp();
      return this.#require(createRequire(parent).resolve(specifier));
    } catch {
      return this.outside.giveUp();
    }
  }
}
