import { createRequire, isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { type CommonModule, furnish, type Outside } from './furnish.ts';
import { sourceOf } from './sources.ts';

const FURNISH = new vm.Script(`'use strict'; (${furnish})`);
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);

const resolutions = new Map<string, string>();
const exportNames = new Map<string, string[]>();

/** The URL that an import leads to. */
function resolveImport(specifier: string, parent: string): string {
  const key = `${parent} ${specifier}`;
  const url = resolutions.get(key) ?? import.meta.resolve(specifier, parent);
  resolutions.set(key, url);
  return url;
}

/** A JavaScript world of its own, with new built-in objects and a new copy of every file that it loads. */
export class Realm {
  // An ordinary global object is much quicker to read than one that Node intercepts.
  readonly #context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  readonly #modules = new Map<string, vm.Module>();
  readonly #required = new Map<string, CommonModule>();
  readonly tools: ReturnType<typeof furnish>;

  constructor(private readonly outside: Outside) {
    this.tools = FURNISH.runInContext(this.#context)(outside, NODE_GLOBALS);
  }

  /** Runs a file and gives its exports, wrapped so that an export named `then` is not taken for a promise. */
  async import<Exports>(url: string): Promise<{ exports: Exports }> {
    const module = this.#module(url);
    await module.link((specifier, { identifier }) => this.#module(resolveImport(specifier, identifier)));
    await module.evaluate();
    return { exports: module.namespace as Exports };
  }

  #module(url: string): vm.Module {
    const module = this.#modules.get(url) ?? this.#compile(url);
    this.#modules.set(url, module);
    return module;
  }

  #compile(url: string): vm.Module {
    const { giveUp } = this.outside;
    if (!url.startsWith('file:')) giveUp();
    const path = fileURLToPath(url);
    const source = sourceOf(path, giveUp);
    if (source.kind !== 'module') return this.#wrap(path, source.kind === 'json' ? [] : this.#exportNames(path));
    return new vm.SourceTextModule(source.text, {
      context: this.#context,
      identifier: url,
      importModuleDynamically: giveUp,
      initializeImportMeta: (meta) => {
        Object.assign(meta, { url, filename: path, dirname: dirname(path) });
        this.tools.forbid(meta, ['resolve']);
      },
    });
  }

  /** Presents a CommonJS or JSON file as an ES module. */
  #wrap(path: string, names: string[]): vm.Module {
    const evaluate = () => {
      const exports = this.#require(path) as Record<string, unknown>;
      module.setExport('default', exports);
      for (const name of names) module.setExport(name, exports[name]);
    };
    const module = new vm.SyntheticModule(['default', ...names], evaluate, { context: this.#context });
    return module;
  }

  /** The names are needed before anything may run, so they are learnt from a run in a realm that is thrown away. */
  #exportNames(path: string): string[] {
    const learn = () => Object.keys(Object(new Realm({ ...this.outside, print() {} }).#require(path)));
    const names = exportNames.get(path) ?? learn().filter((name) => name !== 'default');
    exportNames.set(path, names);
    return names;
  }

  #require(path: string): unknown {
    const loaded = this.#required.get(path);
    if (loaded) return loaded.exports;
    const source = sourceOf(path, this.outside.giveUp);
    const { module, require } = this.tools.commonModule(path, (specifier) => this.#requireFrom(path, specifier));
    this.#required.set(path, module);
    if (source.kind === 'commonjs') {
      const run = source.script.runInContext(this.#context);
      Reflect.apply(run, module.exports, [module.exports, require, module, path, dirname(path)]);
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
      return this.#require(createRequire(pathToFileURL(parent)).resolve(specifier));
    } catch {
      return this.outside.giveUp();
    }
  }
}
