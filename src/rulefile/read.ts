// Hands a file to the reader for its shape, and checks what comes back.
import { checkRules, MAX_NAME } from '../core/check.ts';
import { type Draft, MAX_OWN_GESTURES } from '../core/draft.ts';
import { describeFault, type Fault, RulesError } from '../core/faults.ts';
import type { Rules } from '../core/rules.ts';
import { findCorner, GRID } from './axes.ts';
import { readBare } from './bare.ts';
import { colonsRunOn, namesRunTogether, rowsOfLosers, rulesInSettings } from './causes.ts';
import { isFilled, parseTable, type Table } from './csv.ts';
import { checkDirection, type Doubt } from './direction.ts';
import { readGrid } from './grid.ts';
import { findHeading, readList, readUnheadedList } from './list.ts';
import { RESULTS } from './results.ts';
import { shapeOf } from './shape.ts';
import { refusal, textOf } from './text.ts';
import { parseTree } from './tree.ts';
import { hasMainKey, isFullForm, readKeys } from './yaml.ts';

/**
 * Reads a rule file, or throws a `RulesError` that lists its faults by line. `fileName` is the default name.
 * `onNote` is told of each part of the file that was passed over, or taken in spite of a doubt.
 */
export function readRules(
  content: string | Uint8Array,
  fileName: string,
  onNote: (note: string) => void = console.warn,
): Rules {
  const stem = fileName.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '');
  const draft = emptyDraft(fileName, [...stem].slice(0, MAX_NAME).join(''));
  const text = textOf(content, fileName);
  const { rules, doubt } = shapeOf(text, fileName) === 'table' ? readTable(text, draft) : readTree(text, draft);
  // Other faults come first, so that the edit which settles the direction is the last that the file needs.
  if (doubt) checkDirection(rules, draft, doubt);
  for (const note of draft.notes) onNote(describeFault(fileName, note));
  return rules;
}

/** Reads the JSON that a studio publishes. `name` replaces its own. */
export const readPublished = (json: string, name: string): Rules =>
  readSent(json, emptyDraft(name, name), { keepName: true });

/** What a player's own rule set is called, unless it says. */
export const OWN_NAME = 'own';

/** Reads the JSON that a player brings to a match. */
export const readOwn = (json: string): Rules =>
  readSent(json, { ...emptyDraft(OWN_NAME, OWN_NAME), mostGestures: MAX_OWN_GESTURES }, { keepName: false });

/** What is sent to a server must be in the full form. */
function readSent(json: string, draft: Draft, options: { keepName: boolean }): Rules {
  const tree = parseTree(textOf(json, draft.source), draft);
  if (!hasMainKey(tree)) throw refusal(draft.source, 'a rule set is a JSON object with "beats", "cycle" or "extends"');
  readKeys(tree, draft, options);
  return checkRules(draft);
}

function emptyDraft(source: string, name: string): Draft {
  return { source, name: { text: name }, entries: [], claims: [], faults: [], notes: [] };
}

/** The rules of a file, and any doubt about the way in which it reads. */
interface Reading {
  rules: Rules;
  doubt?: Doubt;
}

function readTree(text: string, draft: Draft): Reading {
  const tree = parseTree(text, draft);
  const read = () => {
    if (!isFullForm(tree)) return readBare(tree, draft);
    readKeys(tree, draft);
    return undefined;
  };
  return check(draft, read, (faults) => rulesInSettings(tree, faults) ?? colonsRunOn(tree) ?? namesRunTogether(draft));
}

function readTable(text: string, draft: Draft): Reading {
  const table = parseTable(text, draft.source);
  const read = () => readRows(table, draft);
  return check(draft, read, () => rowsOfLosers(table));
}

/** Fills in the draft and checks it. If its faults have one cause, that is reported in their place. */
function check(
  draft: Draft,
  read: () => Doubt | undefined,
  findCause: (faults: readonly Fault[]) => Fault | undefined,
): Reading {
  try {
    const doubt = read();
    return { rules: checkRules(draft), doubt };
  } catch (error) {
    const cause = error instanceof RulesError && findCause(error.faults);
    throw cause ? new RulesError(draft.source, [cause]) : error;
  }
}

function readRows(table: Table, draft: Draft): Doubt | undefined {
  const heading = findHeading(table.rows);
  const lastRow = table.rows.findLastIndex(isFilled);
  if (heading && heading.top < lastRow) {
    readList(table.rows, heading, draft);
    return undefined;
  }
  const corner = findCorner(table.rows);
  if (corner) return readGrid(table, corner, draft);
  const line = table.rows.at(0)?.line;
  if (heading || lastRow <= 0) throw refusal(draft.source, 'this table has no rows below its header', line);
  const doubt = readUnheadedList(table, draft);
  if (doubt) return doubt;
  throw refusal(draft.source, `no header: ${GRID}, and cells of ${RESULTS}; a list is headed winner,verb,loser`, line);
}
