// Where a table's names are.
import { tooMany } from '../core/draft.ts';
import { RulesError } from '../core/faults.ts';
import { keyOf, quote } from '../core/names.ts';
import { MOST_COLUMNS, type Row } from './csv.ts';
import { numberOf, payoffOf, RESULTS } from './results.ts';
import { SAVE_AS } from './text.ts';

export const GRID = 'a table has the same gestures across the top and down the side';
/** The names down the side are among the columns with the most variety, which numbers and remarks have too. */
const LIKELY_COLUMNS = 8;

/** A row or a column. `at` is its position among the rows below the header, or among a row's cells. */
export interface Line {
  kind: 'row' | 'column';
  name: string;
  at: number;
  /** The line of the file on which it starts. */
  line: number;
}

export interface Axes {
  rows: Line[];
  columns: Line[];
  /** The titles, and what is written where the header and the names down the side meet. */
  labels: string[];
  /** The cell where a row and a column cross, given in either order. */
  cell(a: Line, b: Line): string;
}

export function findAxes(all: Row[], source: string): Axes {
  if (all.length > MOST_COLUMNS) throw new RulesError(source, [tooMany(all[MOST_COLUMNS].line)]);
  const { top, side, shared } = findCorner(all);
  if (shared < 2) {
    const message = `no header: ${GRID}, and cells of ${RESULTS}; a list is headed winner,verb,loser`;
    throw new RulesError(source, [{ line: all.at(0)?.line ?? 1, message }]);
  }
  const [header, ...body] = all.slice(top);
  const width = Math.max(...[header, ...body].map(({ cells }) => cells.length));
  const rows = body.map(({ cells, line }, at): Line => ({ kind: 'row', name: cells[side] ?? '', at, line }));
  const columns = [...Array(width).keys()]
    .filter((at) => at !== side)
    .map((at): Line => {
      const { line } = [header, ...body].find(({ cells }) => cells[at]) ?? header;
      return { kind: 'column', name: header.cells[at] ?? '', at, line };
    });

  const corner = header.cells[side] ?? '';
  const isCorner = ({ name }: Line) => keyOf(name) === keyOf(corner);
  if (corner && rows.some(isCorner) && !columns.some(isCorner)) {
    const message = `${quote(corner)} is in the corner; ${GRID}, so its header starts with a spare cell`;
    throw new RulesError(source, [{ line: header.line, message }]);
  }
  // A plain "CSV" from Excel has a question mark for each letter that the system's encoding lacks.
  if (columns.filter(({ name }) => /^\?+$/.test(name)).length > 1) {
    throw new RulesError(source, [{ line: header.line, message: `the names have become question marks; ${SAVE_AS}` }]);
  }
  const cell = (a: Line, b: Line): string => (a.kind === 'row' ? (body[a.at].cells[b.at] ?? '') : cell(b, a));
  return { rows, columns, labels: [...all.slice(0, top).map(({ cells }) => cells.join(' ')), corner], cell };
}

/** The row and the column that share the most names. */
function findCorner(rows: Row[]): { top: number; side: number; shared: number } {
  const keys = rows.map(({ cells }) => cells.map(keyOf));
  const usual = rows.map(({ cells }) => cells.findIndex(Boolean)).sort((a, b) => a - b)[(rows.length - 1) >> 1];
  let best = { top: 0, side: usual, shared: 0 };
  const varieties = Array.from({ length: MOST_COLUMNS }, (_, at) => new Set(keys.map((row) => row[at] || '')).size);
  const varied = [...varieties.keys()].sort((a, b) => varieties[b] - varieties[a]).slice(0, LIKELY_COLUMNS);
  for (const side of [...varied, usual]) {
    const below = new Set<string>();
    for (let top = rows.length - 1; top >= 0; top--) {
      // Where the names are missing, a row of results must not pass for a header of gestures called "win" and "lose".
      const isResult = (key: string) => payoffOf(key) !== undefined || (side !== usual && numberOf(key) !== undefined);
      const isName = (key: string) => below.has(key) && ((top === 0 && side === usual) || !isResult(key));
      const shared = new Set(keys[top].filter((key, at) => at !== side && isName(key))).size;
      if (shared >= best.shared) best = { top, side, shared };
      if (keys[top][side]) below.add(keys[top][side]);
    }
  }
  return best;
}
