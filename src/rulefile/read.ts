import { MAX_NAME } from '../core/check.ts';
import type { Draft } from '../core/draft.ts';
import { RulesError } from '../core/faults.ts';
import type { Rules } from '../core/rules.ts';
import { readTable } from './table.ts';
import { readYaml } from './yaml.ts';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;

/**
 * Reads a rule file, or throws a `RulesError` that lists its faults by line.
 * `fileName` picks the format (.csv and .tsv are tables, the rest YAML or JSON) and is the default name.
 */
export function readRules(content: string | Uint8Array, fileName: string): Rules {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  if (bytes.length > MAX_FILE_BYTES) throw new RulesError(fileName, [{ message: 'the file is larger than 8 MiB' }]);
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  // Bytes that are not UTF-8 decode to U+FFFD, which also shows where they are.
  const damage = text.search(/[\ufffd\0]/);
  if (damage >= 0) {
    const line = text.slice(0, damage).split('\n').length;
    throw new RulesError(fileName, [{ line, message: 'this is not UTF-8 text; save the file as UTF-8' }]);
  }

  const stem = fileName.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '');
  const name = { text: [...stem].slice(0, MAX_NAME).join('') };
  const draft: Draft = { source: fileName, name, entries: [], claims: [], faults: [] };
  return /\.[ct]sv$/i.test(fileName) ? readTable(text, draft) : readYaml(text, draft);
}
