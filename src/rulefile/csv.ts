import Papa from 'papaparse';
import { MAX_GESTURES, tooMany } from '../core/draft.ts';
import { RulesError } from '../core/faults.ts';
import type { Rules } from '../core/rules.ts';

export interface Row {
  line: number;
  cells: string[];
}

/** Room for the largest game, with titles and remarks. */
export const MOST_COLUMNS = 2 * MAX_GESTURES;
/** The same, when each pair has a row. */
const MOST_ROWS = MAX_GESTURES ** 2;

// A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
const FORMULA = /^'*[=+\-@]/;
const asText = (name: string): string => (FORMULA.test(name) ? `'${name}` : name);
const asWritten = (cell: string): string => (FORMULA.test(cell) ? cell.replace(/^'/, '') : cell);

/** One line of CSV, which a spreadsheet shows as text and numbers, never as formulas. */
export function csvLine(cells: readonly (string | number | null)[]): string {
  const safe = cells.map((cell) => (typeof cell === 'string' ? asText(cell) : cell));
  return `${Papa.unparse([safe], { quotes: (cell) => String(cell).includes(';') })}\n`;
}

/** What a CSV file that holds these names starts with. Excel takes one for UTF-8 only by a byte-order mark. */
export const csvMark = (names: readonly string[]): string => (/\P{ASCII}/u.test(names.join()) ? '\ufeff' : '');

/** The rules as a table. It keeps the winners; verbs have no place in it. */
export function toCsv(rules: Rules): string {
  const results = (a: number) => rules.gestures.map((_, b) => ['lose', 'draw', 'win'][rules.payoff(a, b) + 1]);
  const rows = rules.gestures.map((gesture, a) => [gesture, ...results(a)]);
  return csvMark(rules.gestures) + [['gesture', ...rules.gestures], ...rows].map(csvLine).join('');
}

/** The rows that hold anything, each without the empty cells at its end. */
export function parseRows(text: string, source: string): Row[] {
  // The separator is guessed from the last rows with their quoted cells masked: titles and names only mislead.
  const lines = text.split('\n').filter((line) => /[^\s,;]/.test(line));
  const sample = lines
    .slice(-10)
    .join('\n')
    .replace(/"[^"]*"/g, 'x');
  const { delimiter } = Papa.parse(sample, { delimitersToGuess: [',', ';', '\t'], skipEmptyLines: 'greedy' }).meta;
  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step: ({ data, errors }) => {
      if (errors.length > 0) throw new RulesError(source, [{ line, message: `not valid CSV: ${errors[0].message}` }]);
      const width = data.findLastIndex((cell) => cell.trim()) + 1;
      if (width > MOST_COLUMNS || rows.length > MOST_ROWS) throw new RulesError(source, [tooMany(line)]);
      // After a stray space, CSV takes quotation marks as part of the cell.
      const cells = data.slice(0, width).map((cell) => asWritten(cell.replace(/^ +"(.*)" *$/, '$1').trim()));
      if (width > 0) rows.push({ line, cells });
      line += data.join('').split('\n').length;
    },
  });
  return rows;
}
