import { checkRules, MAX_NAME } from '../core/check.ts';
import type { Draft } from '../core/draft.ts';
import { describeFault } from '../core/faults.ts';
import type { Rules } from '../core/rules.ts';
import { readGrid } from './grid.ts';
import { readList } from './list.ts';
import { shapeOf } from './shape.ts';
import { textOf } from './text.ts';
import { readBeats, readKeys } from './yaml.ts';

/**
 * Reads a rule file, or throws a `RulesError` that lists its faults by line. `fileName` is the default name.
 * `onNote` is told of each part of a table that was passed over, or taken in spite of a doubt.
 */
export function readRules(
  content: string | Uint8Array,
  fileName: string,
  onNote: (note: string) => void = console.warn,
): Rules {
  const stem = fileName.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '');
  const shape = shapeOf(textOf(content, fileName), fileName, stem);
  const name = { text: [...stem].slice(0, MAX_NAME).join('') };
  const faults = 'tree' in shape ? shape.tree.faults : [];
  const draft: Draft = { source: fileName, name, entries: [], claims: [], faults, notes: [] };
  if (shape.kind === 'grid') readGrid(shape.rows, draft);
  else if (shape.kind === 'list') readList(shape.rows, shape.heading, draft);
  else if (shape.kind === 'keys') readKeys(shape.tree, shape.entries, draft);
  else readBeats(shape.tree, shape.entries, draft);

  const rules = checkRules(draft);
  for (const note of draft.notes) onNote(describeFault(fileName, note));
  return rules;
}
