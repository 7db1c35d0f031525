// Reads a table with a row for each win.
import type { Draft } from '../core/draft.ts';
import { keyOf, quote, tidy } from '../core/names.ts';
import { extentOf, isFilled, type Row, type Table } from './csv.ts';
import type { Doubt } from './direction.ts';
import { isResult, verbOf } from './results.ts';

/** The row that heads a list, and the positions of its columns. Any that the list lacks is -1. */
export interface Heading {
  top: number;
  winner: number;
  verb: number;
  loser: number;
}

const columnOf = ({ cells }: Row, word: string) => cells.findIndex((cell) => [word, `${word}s`].includes(tidy(cell)));

export function findHeading(rows: Row[]): Heading | undefined {
  const top = rows.findIndex((row) => columnOf(row, 'winner') >= 0 && columnOf(row, 'loser') >= 0);
  if (top < 0) return undefined;
  const [winner, verb, loser] = ['winner', 'verb', 'loser'].map((word) => columnOf(rows[top], word));
  // A grid may have these words as gestures or in its title. Results then stand below them.
  const below = rows.slice(top + 1).filter(isFilled);
  if (2 * below.filter(({ cells }) => isResult(cells[loser] ?? '')).length > below.length) return undefined;
  const isVerbBetween = verb < 0 && loser === winner + 2 && /^(|beats)$/i.test(rows[top].cells[winner + 1]);
  return { top, winner, loser, verb: isVerbBetween ? winner + 1 : verb };
}

/** Reads pairs that have no header, or one in other words. Returns undefined if the table is not such a list. */
export function readUnheadedList({ rows, separator }: Table, draft: Draft): Doubt | undefined {
  const [{ line, cells }, ...rest] = rows.filter(isFilled);
  const loser = cells.length - 1;
  const [lefts, rights] = [0, loser].map((at) => new Set(rest.map((row) => keyOf(row.cells[at] ?? ''))));
  const isList = (loser === 1 || loser === 2) && [...lefts].some((key) => rights.has(key) && !isResult(key));
  if (!isList) return undefined;
  const hasHeader = !cells.some((cell) => lefts.has(keyOf(cell)) || rights.has(keyOf(cell)));
  readList(rows, { top: hasHeader ? 0 : -1, winner: 0, verb: loser === 2 ? 1 : -1, loser }, draft);
  const header = loser === 2 ? ['winner', 'verb', 'loser'] : ['winner', 'loser'];
  const [wanted, present] = [header, cells].map((row) => row.join(separator).slice(0, 200));
  const edit = `write \`${wanted}\` ${hasHeader ? 'in place of' : 'above'} \`${present}\``;
  return { line, reason: 'no header says which column wins', edit };
}

export function readList(rows: Row[], { top, winner, verb, loser }: Heading, draft: Draft): void {
  const used = [winner, verb, loser].filter((at) => at >= 0);
  for (const [at, name] of rows[top]?.cells.entries() ?? []) {
    const message = `the column ${quote(name)} is passed over: a list has winner, verb and loser`;
    if (name && !used.includes(at)) draft.notes.push({ line: rows[top].line, message });
  }
  const body = rows.slice(top + 1);
  const isInsideRow = extentOf([0], (at) => isFilled(body[at]));
  const isInsideColumn = extentOf(used, (at) => rows.some(({ cells }) => cells[at]));
  const namesIn = ({ cells }: Row) => [cells[winner] ?? '', cells[loser] ?? ''];
  const rowsWith = new Map<string, number>();
  for (const key of body.flatMap((row) => [...new Set(namesIn(row).map(keyOf))])) {
    rowsWith.set(key, (rowsWith.get(key) ?? 0) + 1);
  }
  const hasSharedNames = [...rowsWith].some(([key, count]) => key && count > 1);

  for (const [index, row] of body.entries()) {
    const { line, cells } = row;
    const filled = cells.filter((cell, at) => cell && isInsideColumn(at));
    if (filled.length === 0) continue;
    const names = namesIn(row);
    // Every gesture meets every other, so a name that is in only one row is a slip or no gesture at all.
    const strangers = names.filter((name) => hasSharedNames && rowsWith.get(keyOf(name)) === 1);
    const isStranger = strangers.length >= (isInsideRow(index) ? 2 : 1);
    const isWin = names.every(Boolean) && !isStranger;
    // A column that is passed over may still say that the row is no win.
    const isDenial = (cell: string, at: number) =>
      isInsideColumn(at) && !used.includes(at) && /^(draw|tie|lose|loss|false)$/i.test(cell);
    const written = cells.find(isDenial) ?? cells[verb] ?? '';
    const phrase = verbOf(written);
    const subject = `the row ${quote(filled.join(', '))}`;
    if (isWin && phrase !== undefined) {
      const [first, second] = names.map((text, side) => ({ text, line, offset: 2 * line + side }));
      draft.claims.push({ first, second, verb: phrase });
    } else if (isWin) {
      draft.faults.push({ line, message: `${quote(written)} is not a win: list only wins`, cause: 'not a win' });
    } else if (filled.length === 1 || !isInsideRow(index)) {
      draft.notes.push({ line, message: `${subject} is passed over, as it stands apart from the list` });
    } else {
      const message = `${subject} needs both a winner and a loser from the game; if it is a total, delete it`;
      draft.faults.push({ line, message });
    }
  }
}
