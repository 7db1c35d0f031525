// Reads a module's files as Node would. They are kept between matches, since text and compiled code hold no state.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { compileFunction, Script } from 'node:vm';

type Code = { kind: 'module' | 'json'; text: string } | { kind: 'commonjs'; script: Script };

/** `files` are those that decide the code: its own, and the package.json that says what kind it is. */
export type Source = Code & { files: string[] };

const COMMON_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

const sources = new Map<string, Source>();

/** Throws for a file that only Node itself can load. */
export function sourceOf(path: string): Source {
  const source = sources.get(path) ?? read(path);
  sources.set(path, source);
  return source;
}

export const hasChangedSince = ({ files }: Source, time: number): boolean =>
  files.some((file) => Math.floor(statSync(file).ctimeMs) > time);

function read(path: string): Source {
  const manifest = extname(path) === '.js' ? manifestOf(dirname(path)) : undefined;
  const files = manifest ? [path, manifest] : [path];
  const kind = declaredKind(path, manifest);
  const text = readFileSync(path, 'utf8').replace(/^\ufeff/, '');
  if (kind === 'module' || kind === 'json') return { kind, text, files };
  try {
    return { kind: 'commonjs', script: compileCommon(path, text), files };
  } catch (error) {
    // A file that nothing declares is an ES module if it does not parse as CommonJS.
    if (kind === undefined) return { kind: 'module', text, files };
    throw error;
  }
}

function compileCommon(filename: string, text: string): Script {
  // A stray bracket could close the wrapper, so the text is first parsed by itself.
  compileFunction(text, COMMON_PARAMETERS);
  const wrapped = `(function (${COMMON_PARAMETERS}) {${text.replace(/^#!/, '//')}\n})`;
  // Many bots may share the script, so `import()` ends the sandbox without blaming a seat.
  return new Script(wrapped, { filename, importModuleDynamically: () => process.exit(1) });
}

function declaredKind(path: string, manifest: string | undefined): Code['kind'] | undefined {
  const extension = extname(path);
  if (extension === '.mjs') return 'module';
  if (extension === '.cjs') return 'commonjs';
  if (extension === '.json') return 'json';
  if (extension !== '.js') throw new Error(`${path} is not JavaScript.`);
  const type = manifest && JSON.parse(readFileSync(manifest, 'utf8')).type;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

function manifestOf(folder: string): string | undefined {
  if (basename(folder) === 'node_modules') return undefined;
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest)) return manifest;
  return dirname(folder) === folder ? undefined : manifestOf(dirname(folder));
}
