// Reads and writes CSV.
import Papa from 'papaparse';
import { MAX_GESTURES, tooMany } from '../core/draft.ts';
import type { Rules } from '../core/rules.ts';
import { refusal } from './text.ts';

export interface Row {
  line: number;
  cells: string[];
}

export interface Table {
  /** Each is without the empty cells at its end. A run of empty rows is kept as one row with no cells. */
  rows: Row[];
  separator: string;
}

/** The corner that says that a grid's cells are the results of its rows. */
export const BY_ROWS = 'row vs column';
/** This leaves room for the largest game, with titles and remarks. */
export const MOST_COLUMNS = 2 * MAX_GESTURES;
const MOST_ROWS = MAX_GESTURES ** 2;

// A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
const FORMULA = /^'*[=+\-@]/;
const asText = (name: string): string => (FORMULA.test(name) ? `'${name}` : name);
const asWritten = (cell: string): string => (FORMULA.test(cell) ? cell.replace(/^'/, '') : cell);

/** One line of CSV, which a spreadsheet shows as text and numbers, never as formulas. */
export function csvLine(cells: readonly (string | number | null)[]): string {
  const safe = cells.map((cell) => (typeof cell === 'string' ? asText(cell) : cell));
  // Unquoted, these characters could be taken for a separator or for Markdown.
  return `${Papa.unparse([safe], { quotes: (cell) => /[;|`~]/.test(String(cell)) })}\n`;
}

/** What a CSV file that holds these names starts with. Excel takes one for UTF-8 only by a byte-order mark. */
export const csvMark = (names: readonly string[]): string => (/\P{ASCII}/u.test(names.join()) ? '\ufeff' : '');

/** The rules as a table. It keeps the winners; verbs have no place in it. */
export function toCsv(rules: Rules): string {
  const results = (a: number) => rules.gestures.map((_, b) => ['lose', 'draw', 'win'][rules.payoff(a, b) + 1]);
  const rows = rules.gestures.map((gesture, a) => [gesture, ...results(a)]);
  return csvMark(rules.gestures) + [[BY_ROWS, ...rules.gestures], ...rows].map(csvLine).join('');
}

export function parseTable(text: string, source: string): Table {
  const separator = separatorOf(text);
  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step: ({ data, errors }) => {
      if (errors.length > 0) throw refusal(source, `not valid CSV: ${errors[0].message}`, line);
      const width = data.findLastIndex((cell) => cell.trim()) + 1;
      if (width > MOST_COLUMNS || rows.length > MOST_ROWS) throw refusal(source, tooMany().message, line);
      // After a stray space, CSV takes quotation marks as part of the cell.
      const cells = data.slice(0, width).map((cell) => asWritten(cell.replace(/^ +"(.*)" *$/, '$1').trim()));
      if (width > 0 || isFilled(rows.at(-1))) rows.push({ line, cells });
      line += data.join('').split('\n').length;
    },
  });
  // Where every other row is empty, the empty ones set nothing apart.
  const isDoubleSpaced = !rows.some((row, at) => isFilled(row) && isFilled(rows[at + 1]));
  return { rows: isDoubleSpaced ? rows.filter(isFilled) : rows, separator };
}

export const isFilled = (row?: Row): boolean => row !== undefined && row.cells.length > 0;

/** The separator is the one that most lines have. A comma loses a tie, since names and decimals hold commas too. */
function separatorOf(text: string): string {
  const lines = text.replace(/"[^"\n]*"/g, '').split('\n', MOST_COLUMNS);
  const linesWith = (separator: string) => lines.filter((line) => line.includes(separator)).length;
  return ['\t', ';', ',', '|'].sort((a, b) => linesWith(b) - linesWith(a))[0];
}

/** The positions of a table that has cells at `known`: it reaches both ways as far as an empty row or column. */
export function extentOf(known: number[], hasCells: (at: number) => boolean): (at: number) => boolean {
  let [first, last] = [Math.min(...known), Math.max(...known)];
  while (hasCells(first - 1)) first--;
  while (hasCells(last + 1)) last++;
  return (at) => at >= first && at <= last;
}
