// Finds a grid's gestures: the names that are both across its top and down its side.
import { type Draft, tooMany } from '../core/draft.ts';
import { keyOf, nearest, quote } from '../core/names.ts';
import { extentOf, isFilled, MOST_COLUMNS, type Row } from './csv.ts';
import { isNumber, isResult } from './results.ts';
import { refusal, SAVE_AS } from './text.ts';

export const GRID = 'a grid has the same gestures across the top and down the side';
/** Only this many rows are tried as the header, which keeps the search quick. */
const MOST_TITLES = 50;

/** The row of the names across the top, and the column of those down the side. */
export interface Corner {
  top: number;
  side: number;
}

/** A gesture's row. The gestures are in the order of their columns, and so are `cells`. */
export interface Gesture extends Row {
  name: string;
}

/** The corner of the row and the column that share the most names, or undefined if none share two. */
export function findCorner(rows: Row[]): Corner | undefined {
  const keys = rows.slice(0, MOST_COLUMNS).map(({ cells }) => cells.map(keyOf));
  const firstWideRow = keys.findIndex((row) => row.length > 2);
  let best: Corner | undefined;
  let mostShared = 1;
  for (const [top, header] of keys.slice(0, MOST_TITLES).entries()) {
    const below = keys.slice(top + 1);
    const isWord = header.map((key) => !isResult(key) && !isNumber(key));
    // The names down the side may also come after the header's last cell.
    for (let side = 0; side <= header.length; side++) {
      // Results repeat in every row and column, so they can be names only where a corner usually is.
      const isUsualCorner = top === firstWideRow && side === 0 && !isResult(header[0]);
      const names = new Set(header.filter((_, at) => at !== side && (isWord[at] || isUsualCorner)));
      const sideNames = new Set(below.map((row) => row[side]));
      const shared = [...names].filter((name) => name && sideNames.has(name)).length;
      if (shared > mostShared) [best, mostShared] = [{ top, side }, shared];
    }
  }
  return best;
}

/** Also reports each row and column that is not a gesture's, as a fault or as a note. */
export function findGestures(rows: Row[], { top, side }: Corner, draft: Draft): Gesture[] {
  if (rows.length > MOST_COLUMNS) throw refusal(draft.source, tooMany().message, rows[MOST_COLUMNS].line);
  const cell = (row: number, column: number) => rows[row].cells[column] ?? '';
  const rowNames = rows.map((_, at) => (at > top ? cell(at, side) : ''));
  const columnNames = Array.from({ length: MOST_COLUMNS }, (_, at) => (at === side ? '' : cell(top, at)));
  const [rowKeys, columnKeys] = [rowNames.map(keyOf), columnNames.map(keyOf)];
  const keys = [...new Set(columnKeys)].filter((key) => key && rowKeys.includes(key));
  const [ownRows, ownColumns] = [rowKeys, columnKeys].map((all) => keys.map((key) => all.indexOf(key)));

  const corner = cell(top, side);
  if (corner && rowKeys.includes(keyOf(corner)) && !keys.includes(keyOf(corner))) {
    const message = `${quote(corner)} is in the corner; ${GRID}, so its header starts with a spare cell`;
    throw refusal(draft.source, message, rows[top].line);
  }
  // A plain "CSV" from Excel has a question mark for each letter that the system's encoding lacks.
  if (columnNames.filter((name) => /^\?+$/.test(name)).length > 1) {
    throw refusal(draft.source, `the names have become question marks; ${SAVE_AS}`, rows[top].line);
  }

  function judgeStray(kind: 'row' | 'column', { name, line, cells }: Gesture, isInside: boolean): void {
    const subject = name ? `the ${kind} ${quote(name)}` : `a ${kind} with no name`;
    const [missing, others] = kind === 'row' ? ['column', columnNames] : ['row', []];
    if (holdsResults(name, cells) && keys.includes(keyOf(name))) {
      draft.faults.push({ line, message: `${subject} is repeated`, cause: `a repeated ${kind}` });
    } else if (holdsResults(name, cells) && isInside) {
      const meant = nearest(
        name,
        others.filter((other) => other && !keys.includes(keyOf(other))),
      );
      const advice = meant ? `Did you mean ${quote(meant)}?` : `If it is a gesture, add one; if totals, delete it`;
      draft.faults.push({ line, message: `${subject} holds results, but has no ${missing}. ${advice}` });
    } else if (name || (isInside && cells.some(Boolean))) {
      const why = isInside ? "holds no gesture's results" : 'stands apart from the table';
      draft.notes.push({ line, message: `${subject} is passed over, as it ${why}` });
    }
  }
  const rowAt = (at: number, name: string) => ({
    name,
    line: rows[at].line,
    cells: ownColumns.map((b) => cell(at, b)),
  });
  const isInsideRow = extentOf([top, ...ownRows], (at) => isFilled(rows[at]));
  for (const [at, name] of rowNames.entries()) {
    if (at > top && !ownRows.includes(at)) judgeStray('row', rowAt(at, name), isInsideRow(at));
  }
  const isInsideColumn = extentOf([side, ...ownColumns], (at) => [top, ...ownRows].some((row) => cell(row, at)));
  for (const [at, name] of columnNames.entries()) {
    const { line } = rows[[top, ...ownRows].find((row) => cell(row, at)) ?? top];
    const column = { name, line, cells: ownRows.map((row) => cell(row, at)) };
    if (at !== side && !ownColumns.includes(at)) judgeStray('column', column, isInsideColumn(at));
  }
  return ownRows.map((row, at) => rowAt(row, columnNames[ownColumns[at]]));
}

/** Whether a row or column could be a gesture's, perhaps with a slip in it, rather than a remark, count or legend. */
function holdsResults(name: string, cells: string[]): boolean {
  const filled = cells.filter(Boolean);
  const results = filled.filter(isResult);
  const isCount = filled.every(isNumber) && results.length < filled.length;
  const isLegend = filled.length === 1 && isResult(name);
  return results.length > 0 && 2 * results.length >= filled.length && !isCount && !isLegend;
}
