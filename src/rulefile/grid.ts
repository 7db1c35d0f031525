// A table with the gestures across the top and down the side.
import type { Draft } from '../core/draft.ts';
import { keyOf, nearest, quote } from '../core/names.ts';
import { type Axes, findAxes, GRID, type Line } from './axes.ts';
import type { Row } from './csv.ts';
import { namesLosses, numberOf, payoffOf, RESULTS } from './results.ts';
import { type Gesture, Totals } from './totals.ts';

/** What people write where a gesture meets itself. */
const CROSSED_OUT = /^([\p{P}\p{S}]+|x|n\/?a)$/iu;
const IN_WORDS = 'write W, L and D';

export function readGrid(rows: Row[], draft: Draft): void {
  const axes = findAxes(rows, draft.source);
  const { gestures, strays } = pairUp(axes, draft);
  const totals = new Totals(axes, gestures);
  for (const stray of strays) judgeStray(stray, { axes, gestures, totals }, strays, draft);
  for (const gesture of gestures) questionTotals(gesture, totals, draft);
  draft.listed = gestures.map(({ column }) => ({ text: column.name, line: column.line }));
  if (draft.faults.length === 0) readCells(axes, gestures, draft);
}

/** A gesture has both a row and a column. */
function pairUp({ rows, columns, cell }: Axes, { faults }: Draft): { gestures: Gesture[]; strays: Line[] } {
  const byKey = (lines: Line[]) => new Map(lines.toReversed().map((line) => [keyOf(line.name), line]));
  const firsts = { row: byKey(rows), column: byKey(columns) };
  const gestures: Gesture[] = [];
  const strays: Line[] = [];
  for (const line of [...rows, ...columns]) {
    const [row, column] = [firsts.row.get(keyOf(line.name)), firsts.column.get(keyOf(line.name))];
    // A gesture may be named again below the table, to describe it.
    const isRemark = () =>
      line.kind === 'row' && line !== row && columns.every((at) => payoffOf(cell(line, at)) === undefined);
    if (!line.name || !row || !column || isRemark()) strays.push(line);
    else if (line === column) gestures.push({ row, column });
    else if (line !== row)
      faults.push({ line: line.line, message: `the ${line.kind} ${quote(line.name)} is repeated` });
  }
  return { gestures, strays };
}

interface Table {
  axes: Axes;
  gestures: Gesture[];
  totals: Totals;
}

/** A line on one axis only is a gesture gone wrong if it holds results, and otherwise a remark or a count. */
function judgeStray(stray: Line, { axes, gestures, totals }: Table, strays: Line[], draft: Draft): void {
  const { kind, name, line } = stray;
  const other = kind === 'row' ? 'column' : 'row';
  const cells = gestures.map((gesture) => axes.cell(stray, gesture[other])).filter(Boolean);
  const results = cells.filter((cell) => payoffOf(cell) !== undefined);
  const numbers = cells.flatMap((cell) => numberOf(cell) ?? []);
  const isTally =
    results.length < cells.length || totals.areIn(stray) || (totals.hasWords && Math.min(...numbers) >= 0);
  // A legend explains a result, as in "W,win".
  const isAside = (numbers.length === cells.length && isTally) || (cells.length === 1 && payoffOf(name) !== undefined);
  const subject = name ? `the ${kind} ${quote(name)}` : `a ${kind} with no name`;
  if (results.length > 0 && 2 * results.length >= cells.length && !isAside) {
    const unpaired = strays.filter((stray) => stray.kind === other).map((stray) => stray.name);
    const meant = kind === 'row' && nearest(name, unpaired);
    const advice = meant ? `. Did you mean ${quote(meant)}?` : `; ${GRID}`;
    draft.faults.push({ line, message: `${subject} holds results, but has no ${other}${advice}` });
  } else if (name || cells.length > 0) {
    draft.notes.push({ line, message: `${subject} is passed over, as it holds no gesture's results` });
  }
}

/** In numbers, a spreadsheet's totals cannot be told from a gesture. In words they are unlikely, but worth a remark. */
function questionTotals(gesture: Gesture, totals: Totals, { faults, notes }: Draft): void {
  const { name, line } = gesture.row;
  const cells = totals.cellsOf(gesture);
  const inNumbers = cells.every((cell) => numberOf(cell) !== undefined);
  const sign =
    (cells.every((cell) => payoffOf(cell) === 0) && 'draws with everything') ||
    (totals.areIn(gesture.row, gesture.column) && 'holds sums of the others') ||
    (inNumbers &&
      totals.hasWords &&
      cells.some((cell) => payoffOf(cell) === undefined) &&
      'has numbers where the others have words');
  if (!sign || cells.length === 0) return;
  if (inNumbers) {
    const advice = `delete its row and column, or if it is a gesture, ${IN_WORDS} in them`;
    faults.push({ line, message: `${quote(name)} ${sign}, so it looks like totals: ${advice}` });
  } else {
    notes.push({ line, message: `${quote(name)} ${sign}, as totals would; it is taken as a gesture` });
  }
}

function readCells({ cell, labels }: Axes, gestures: Gesture[], draft: Draft): void {
  const fault = (line: number, message: string) => draft.faults.push({ line, message });
  const written = gestures.flatMap(({ row }) => gestures.map(({ column }) => cell(row, column))).filter(Boolean);
  const kinds = [...new Set(written)];
  const has = (payoff: number) => kinds.some((text) => payoffOf(text) === payoff);
  // With no way of writing a loss in sight, 0 may be one. T may likewise stand for "true".
  const lacksLosses = has(1) && !has(-1);
  const { line } = gestures[0].column;
  if (!has(1) && !has(-1) && kinds.some((text) => /^t$/i.test(text))) {
    fault(line, `T is a tie, and no cell is a win; ${IN_WORDS}`);
  }
  if (lacksLosses && kinds.some((text) => numberOf(text) === 1) && [...labels, draft.name.text].some(namesLosses)) {
    fault(line, `the table is named for losses, so 1 could be a win or a loss; ${IN_WORDS}`);
  }

  for (const a of gestures.toSorted((a, b) => a.row.at - b.row.at)) {
    const { line } = a.row;
    for (const b of gestures) {
      const [text, mirror] = [cell(a.row, b.column), cell(b.row, a.column)];
      const payoff = payoffOf(text);
      if (text === '' || (a === b && (payoff === 0 || CROSSED_OUT.test(text)))) continue;
      const where = `${quote(text)} under ${quote(b.column.name)}`;
      const mayBeLoss = lacksLosses && numberOf(text) === 0;
      if (payoff === undefined) {
        fault(line, `${where} is not a result; write ${RESULTS}`);
      } else if (mayBeLoss && mirror === '') {
        fault(line, `${where} could be a loss or a draw, since the table has no -1; ${IN_WORDS}`);
      } else if (!mayBeLoss || payoffOf(mirror) !== 1) {
        const [first, second] = (payoff < 0 ? [b, a] : [a, b]).map(({ column }) => ({ text: column.name, line }));
        draft.claims.push({ first, second, verb: payoff === 0 ? null : 'beats' });
      }
    }
  }
}
