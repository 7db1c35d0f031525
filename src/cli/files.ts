import { createReadStream, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { BUILT_IN, builtIn } from '../core/built-in.ts';
import { InputError, tidy } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';

export const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
/** Whether a word is meant as a file, which it may be even if there is none. */
export const isPath = (word: string) => /[\\/.]/.test(word) || isFile(word);

/** A built-in rule set by name, or else a rule file. */
export async function loadRules(source: string, onNote?: (note: string) => void): Promise<Rules> {
  if (BUILT_IN.includes(tidy(source)) || !isPath(source)) return builtIn(source);
  const { MAX_FILE_BYTES, readRules } = await import('../rulefile/index.ts');
  // One byte past the limit is enough to refuse a file of any size.
  const bytes = await buffer(createReadStream(source, { end: MAX_FILE_BYTES })).catch(refuse('read', source));
  return readRules(bytes, source, onNote);
}

export const saveFile = (path: string, text: string | Iterable<string>): Promise<void> =>
  writeFile(path, text).catch(refuse('write', path));

export const makeFolder = (path: string) => mkdir(path, { recursive: true }).catch(refuse('write to', path));

const refuse = (verb: string, path: string) => (error: Error) => {
  throw new InputError(`Cannot ${verb} ${path}: ${error.message.replace(/^\w+: |, \w+( '.*')?$/g, '')}.`);
};
