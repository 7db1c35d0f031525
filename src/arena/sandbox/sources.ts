// Reads a module's files as Node would. They are kept between matches, since text and compiled code hold no state.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { Script } from 'node:vm';

export type Source = { kind: 'module' | 'json'; text: string } | { kind: 'commonjs'; script: Script };

const sources = new Map<string, Source>();

/** Throws for a file that only Node itself can load. `onImport` is called if a CommonJS file calls `import()`. */
export function sourceOf(path: string, onImport: () => never): Source {
  const source = sources.get(path) ?? read(path, onImport);
  sources.set(path, source);
  return source;
}

function read(path: string, onImport: () => never): Source {
  const kind = declaredKind(path);
  const text = readFileSync(path, 'utf8')
    .replace(/^\ufeff/, '')
    .replace(/^#!/, '//');
  if (kind === 'module' || kind === 'json') return { kind, text };
  try {
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
    return { kind: 'commonjs', script: new Script(wrapped, { filename: path, importModuleDynamically: onImport }) };
  } catch (error) {
    // A file that nothing declares is an ES module if it does not parse as CommonJS.
    if (kind === undefined) return { kind: 'module', text };
    throw error;
  }
}

function declaredKind(path: string): Source['kind'] | undefined {
  const extension = extname(path);
  if (extension === '.mjs') return 'module';
  if (extension === '.cjs') return 'commonjs';
  if (extension === '.json') return 'json';
  if (extension === '.js') return packageType(dirname(path));
  throw new Error(`${path} is not JavaScript.`);
}

function packageType(folder: string): 'module' | 'commonjs' | undefined {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return dirname(folder) === folder ? undefined : packageType(dirname(folder));
  const { type } = JSON.parse(readFileSync(manifest, 'utf8'));
  return type === 'module' || type === 'commonjs' ? type : undefined;
}
