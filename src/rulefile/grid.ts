import Papa from 'papaparse';
import { checkRules } from '../core/check.ts';
import { type Draft, MAX_GESTURES, type Mention, tooMany } from '../core/draft.ts';
import { RulesError } from '../core/faults.ts';
import { describeUnknown, keyOf, quote, tidy } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';

interface Row {
  line: number;
  cells: string[];
}

const WORDS = new Map(Object.entries({ win: 1, w: 1, lose: -1, l: -1, draw: 0, d: 0 }));
const SHAPE = 'a table has the same gestures across the top and down the side';
const RESULTS = 'win/lose/draw, W/L/D or 1/-1/0';

// A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
const FORMULA = /^'*[=+\-@]/;
const asText = (name: string): string => (FORMULA.test(name) ? `'${name}` : name);
const asName = (cell: string): string => (FORMULA.test(cell) ? cell.replace(/^'/, '') : cell);

function payoffOf(cell: string): number | undefined {
  const text = tidy(asName(cell)).replace('\u2212', '-');
  // A spreadsheet that shows decimals also saves them.
  return /^[+-]?[01]([.,]0+)?$/.test(text) ? Number.parseInt(text, 10) : WORDS.get(text);
}

/** One line of CSV, which a spreadsheet shows as text and numbers, never as formulas. */
export function csvLine(cells: readonly (string | number | null)[]): string {
  const safe = cells.map((cell) => (typeof cell === 'string' ? asText(cell) : cell));
  return `${Papa.unparse([safe], { quotes: (cell) => String(cell).includes(';') })}\n`;
}

/** The table that `readTable` reads. It keeps the winners; verbs have no place in it. */
export function toCsv(rules: Rules): string {
  const results = (a: number) => rules.gestures.map((_, b) => ['lose', 'draw', 'win'][rules.payoff(a, b) + 1]);
  const rows = rules.gestures.map((gesture, a) => [gesture, ...results(a)]);
  return [['gesture', ...rules.gestures], ...rows].map(csvLine).join('');
}

/** Reads a CSV or TSV table into a blank draft, and checks it. */
export function readTable(text: string, draft: Draft): Rules {
  const fault = (line: number, message: string) => draft.faults.push({ line, message });
  const rows = parseRows(text, draft.source);
  const { header, corner } = findHeader(rows, draft.source);
  const name = ({ cells, line }: Row, at: number): Mention => ({ text: asName(cells[at] ?? ''), line });
  const columns = new Map(header.cells.flatMap((cell, at) => (at > corner && cell ? [[at, name(header, at)]] : [])));
  if (columns.size > MAX_GESTURES) throw new RulesError(draft.source, [tooMany(header.line)]);
  draft.listed = [...columns.values()];
  const names = draft.listed.map(({ text }) => tidy(text));
  const withoutRow = new Map(draft.listed.map((column) => [keyOf(column.text), column]));
  const keys = new Set(withoutRow.keys());

  const body = rows.slice(rows.indexOf(header) + 1);
  const top = keyOf(header.cells[corner]);
  if (top && !keys.has(top) && body.some(({ cells }) => keyOf(cells[corner] ?? '') === top)) {
    const message = `${quote(header.cells[corner])} is in the corner; ${SHAPE}, so its header starts with a spare cell`;
    throw new RulesError(draft.source, [{ line: header.line, message }]);
  }
  for (const row of body) {
    const gesture = name(row, corner);
    const key = keyOf(gesture.text);
    if (!keys.has(key)) {
      // A lone cell is a note. Were it a misspelt gesture, its column would be found to have no row.
      if (row.cells.filter(Boolean).length > 1) fault(row.line, describeUnknown('gesture', gesture.text, names));
      continue;
    }
    if (!withoutRow.delete(key)) {
      fault(row.line, `the row ${quote(gesture.text)} is repeated`);
      continue;
    }
    for (const [at, cell] of row.cells.entries()) {
      if (at <= corner || cell === '') continue;
      const column = columns.get(at);
      const payoff = payoffOf(cell);
      if (!column) {
        fault(row.line, `the cell ${quote(cell)} has no gesture above it`);
        break;
      }
      const other = { text: column.text, line: row.line };
      const diagonal = keyOf(column.text) === key;
      if (diagonal && (payoff === 0 || /^\p{Pd}$/u.test(cell))) continue;
      if (payoff === undefined) {
        fault(row.line, `${quote(cell)} under ${quote(column.text)} is not a result; write ${RESULTS}`);
      } else {
        const [first, second] = payoff < 0 ? [other, gesture] : [gesture, other];
        draft.claims.push({ first, second, verb: payoff === 0 ? null : 'beats' });
      }
    }
  }
  for (const { text } of withoutRow.values()) fault(header.line, `the column ${quote(text)} has no row; ${SHAPE}`);
  return checkRules(draft);
}

/** The rows that hold anything. */
function parseRows(text: string, source: string): Row[] {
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
      // After a stray space, CSV takes quotation marks as part of the cell.
      const cells = data.map((cell) => cell.replace(/^ +"(.*)" *$/, '$1').trim());
      if (cells.some(Boolean)) rows.push({ line, cells });
      if (rows.length > 2 * MAX_GESTURES) throw new RulesError(source, [tooMany(line)]);
      line += data.join('').split('\n').length;
    },
  });
  return rows;
}

/** The header is the row that best repeats the names down the side; `corner` is the column of those names. */
function findHeader(rows: Row[], source: string): { header: Row; corner: number } {
  const keys = rows.map(({ cells }) => cells.slice(0, 2 * MAX_GESTURES).map(keyOf));
  const starts = keys.map((row) => row.findIndex(Boolean)).sort((a, b) => a - b);
  const corner = starts[(starts.length - 1) >> 1];
  const below = new Set<string>();
  let best = { shared: 0, header: rows[0] };
  for (let at = rows.length - 1; at >= 0; at--) {
    // Where the names are missing, a row of results must not pass for a header of gestures called "win" and "lose".
    const isName = (key: string) => below.has(key) && (at === 0 || payoffOf(key) === undefined);
    const shared = new Set(keys[at].slice(corner + 1).filter(isName)).size;
    if (shared >= best.shared) best = { shared, header: rows[at] };
    if (keys[at][corner]) below.add(keys[at][corner]);
  }
  if (best.shared > 0) return { header: best.header, corner };
  const message = `no header: ${SHAPE}, and cells of ${RESULTS}`;
  throw new RulesError(source, [{ line: rows.at(0)?.line ?? 1, message }]);
}
