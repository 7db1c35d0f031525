import { checkRules, MAX_NAME } from '../core/check.ts';
import type { Draft } from '../core/draft.ts';
import { describeFault, RulesError } from '../core/faults.ts';
import type { Rules } from '../core/rules.ts';
import { readGrid } from './grid.ts';
import { readList } from './list.ts';
import { shapeOf } from './shape.ts';
import { textOf } from './text.ts';
import { Tree } from './tree.ts';
import { BEATS, readBeats, readKeys } from './yaml.ts';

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

/** Reads the JSON that is sent to a server, which must be in the full form. `name` replaces its own. */
export function readPublished(json: string, name: string): Rules {
  const tree = new Tree(json, name);
  const entries = tree.entries(tree.root, BEATS).filter(({ key }) => key.text !== 'name');
  if (!entries.some(({ key }) => ['beats', 'cycle', 'extends'].includes(key.text))) {
    throw new RulesError(name, [{ message: 'a rule file needs "beats", "cycle" or "extends"' }]);
  }
  const draft: Draft = { source: name, name: { text: name }, entries: [], claims: [], faults: tree.faults, notes: [] };
  readKeys(tree, entries, draft);
  return checkRules(draft);
}
