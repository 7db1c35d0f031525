// A table with a row for each win.
import type { Draft } from '../core/draft.ts';
import { quote, tidy } from '../core/names.ts';
import type { Row } from './csv.ts';
import { verbOf } from './results.ts';

/** The row that heads a list, and the positions of its columns. Without a verb, that one is -1. */
export interface Heading {
  row: Row;
  winner: number;
  verb: number;
  loser: number;
}

export function findHeading(rows: Row[]): Heading | undefined {
  for (const row of rows) {
    const find = (pattern: RegExp) => row.cells.findIndex((cell) => pattern.test(tidy(cell)));
    const [winner, loser] = [find(/^(winners?|winning \w+)$/), find(/^(losers?|losing \w+)$/)];
    if (winner < 0 || loser < 0) continue;
    // A grid may have gestures of these names, which then stand down its side too.
    const isGrid = rows.some((other) => other !== row && other.cells.slice(0, winner).includes(row.cells[winner]));
    const named = find(/^(verbs?|actions?|how|outcome|result)$/);
    const between = loser === winner + 2 && /^(|beats)$/i.test(row.cells[winner + 1]) ? winner + 1 : -1;
    return isGrid ? undefined : { row, winner, loser, verb: named < 0 ? between : named };
  }
  return undefined;
}

export function readList(rows: Row[], heading: Heading, draft: Draft): void {
  const { row: head, winner, verb, loser } = heading;
  for (const [at, name] of head.cells.entries()) {
    if (!name || [winner, verb, loser].includes(at)) continue;
    const message = `the column ${quote(name)} is passed over: a list has winner, verb and loser`;
    draft.notes.push({ line: head.line, message });
  }
  for (const { line, cells } of rows.slice(rows.indexOf(head) + 1)) {
    const [first, second] = [winner, loser].map((at, side) => ({
      text: cells[at] ?? '',
      line,
      offset: 2 * line + side,
    }));
    const filled = cells.filter(Boolean);
    const phrase = verbOf(cells[verb] ?? '');
    if (filled.length === 1) {
      draft.notes.push({ line, message: `${quote(filled[0])} is passed over: it stands alone in its row` });
    } else if (!first.text || !second.text) {
      draft.faults.push({ line, message: 'this row needs both a winner and a loser' });
    } else if (phrase === undefined) {
      draft.faults.push({ line, message: `${quote(cells[verb])} is not a verb for winning: list only wins` });
    } else {
      draft.claims.push({ first, second, verb: phrase });
    }
  }
}
