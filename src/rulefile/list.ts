// A table with a row for each win.
import type { Draft } from '../core/draft.ts';
import { quote, tidy } from '../core/names.ts';
import type { Row } from './csv.ts';
import { payoffOf, verbOf } from './results.ts';

/** The row that heads a list, and the positions of its columns. Without a verb, that one is -1. */
export interface Heading {
  row: Row;
  winner: number;
  verb: number;
  loser: number;
}

const [WINNER, LOSER, VERB] = [/^(winners?|winning \w+)$/, /^(losers?|losing \w+)$/, /^(verbs?|actions?|how)$/];

export function findHeading(rows: Row[]): Heading | undefined {
  const find = ({ cells }: Row, pattern: RegExp) => cells.findIndex((cell) => pattern.test(tidy(cell)));
  const row = rows.find((row) => find(row, WINNER) >= 0 && find(row, LOSER) >= 0);
  if (!row) return undefined;
  const [winner, loser, named] = [WINNER, LOSER, VERB].map((pattern) => find(row, pattern));
  // A grid may have these words in its title or legend, or as gestures. Results then stand below them, or nothing does.
  const below = rows.slice(rows.indexOf(row) + 1);
  if (2 * below.filter(({ cells }) => payoffOf(cells[loser] ?? '') === undefined).length <= below.length)
    return undefined;
  const between = loser === winner + 2 && /^(|beats|result|outcome)$/i.test(row.cells[winner + 1]) ? winner + 1 : -1;
  return { row, winner, loser, verb: named < 0 ? between : named };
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
    // A column that is passed over may still say that the row is no win.
    const denial = cells.find(
      (cell, at) => at !== winner && at !== loser && /^(draw|tie|lose|loss|false)$/i.test(cell),
    );
    const written = denial ?? cells[verb] ?? '';
    const phrase = verbOf(written);
    if (filled.length === 1) {
      draft.notes.push({ line, message: `${quote(filled[0])} is passed over: it stands alone in its row` });
    } else if (!first.text || !second.text) {
      draft.faults.push({ line, message: 'this row needs both a winner and a loser' });
    } else if (phrase === undefined) {
      draft.faults.push({ line, message: `${quote(written)} is not a verb for winning: list only wins` });
    } else {
      draft.claims.push({ first, second, verb: phrase });
    }
  }
}
