// Reads a table with the gestures across the top and down the side.
import type { Draft } from '../core/draft.ts';
import { quote, tidy } from '../core/names.ts';
import { PICTOGRAPHS } from '../core/unicode.ts';
import { type Corner, findGestures, type Gesture } from './axes.ts';
import { BY_ROWS, type Table } from './csv.ts';
import type { Doubt } from './direction.ts';
import { isResult, numberOf, payoffOf, RESULTS } from './results.ts';
import { refusal } from './text.ts';
import { findTotals } from './totals.ts';

const IN_WORDS = 'write W, L and D';
const NO_VERBS = 'A grid has no place for verbs, but a list headed winner,verb,loser can hold them';
/** What people write where a gesture meets itself. */
const CROSSED_OUT = new RegExp(`^([\\p{P}\\p{S}${PICTOGRAPHS}]+|x|n/?a)$`, 'iu');
const SAYS_BY_ROWS = /^(row ?([\\/]|vs\.?) ?column|winner ?([\\/]|vs\.?) ?loser)$/;
const TWO_SIDES = /. ?([\\/|＼／╲╱×→↓➡⬇\n]|->| (vs?\.?|versus|[x-]) ) ?./iu;

export function readGrid({ rows, separator }: Table, { top, side }: Corner, draft: Draft): Doubt | undefined {
  const { line, cells: header } = rows[top];
  const gestures = findGestures(rows, { top, side }, draft);
  for (const totals of findTotals(gestures)) {
    const advice = `delete its row and column, or if it is a gesture, ${IN_WORDS} in them`;
    draft.faults.push({ line: totals.line, message: `${quote(totals.name)} looks like totals: ${advice}` });
  }
  draft.listed = gestures.map(({ name }) => ({ text: name, line }));
  if (draft.faults.length === 0) readCells(gestures, draft);

  const corner = header[side] ?? '';
  if (SAYS_BY_ROWS.test(tidy(corner))) return undefined;
  const shown = [BY_ROWS, ...header.slice(side + 1, side + 3), '…'].join(separator);
  const reason = `the corner ${quote(corner)} names two sides, so the cells could be the results of either`;
  const edit = `write "${BY_ROWS}" in the corner, as in \`${shown}\``;
  return { line, edit, reason: TWO_SIDES.test(corner) ? reason : undefined };
}

function readCells(gestures: Gesture[], draft: Draft): void {
  const written = [...new Set(gestures.flatMap(({ cells }) => cells))];
  const has = (payoff: number) => written.some((text) => payoffOf(text) === payoff);
  // With no way of writing a loss in sight, 0 may be one. T may likewise stand for "true".
  const lacksLosses = has(1) && !has(-1);
  if (!has(1) && !has(-1) && written.some((text) => /^t$/i.test(text))) {
    throw refusal(draft.source, `T is a tie, and no cell is a win; ${IN_WORDS}`, gestures[0].line);
  }
  for (const [a, { name, line, cells }] of gestures.entries()) {
    for (const [b, other] of gestures.entries()) {
      const [text, mirror] = [cells[b], other.cells[a]];
      const payoff = payoffOf(text);
      if (text === '' || (a === b && (payoff === 0 || CROSSED_OUT.test(text)))) continue;
      const where = `${quote(text)} under ${quote(other.name)}`;
      const mayBeLoss = lacksLosses && numberOf(text) === 0;
      if (!isResult(text) && /\p{N}/u.test(text)) {
        throw refusal(draft.source, `${where} is not a result: a rule set has no weights, only ${RESULTS}`, line);
      } else if (payoff === undefined) {
        const message = `${where} is not a result; write ${RESULTS}. ${NO_VERBS}`;
        draft.faults.push({ line, message, cause: 'not a result' });
      } else if (mayBeLoss && mirror === '') {
        const message = `${where} could be a loss or a draw, since there is no -1; ${IN_WORDS}`;
        draft.faults.push({ line, message, cause: 'no -1' });
      } else if (!mayBeLoss || payoffOf(mirror) !== 1) {
        const [winner, loser] = payoff < 0 ? [other.name, name] : [name, other.name];
        const verb = payoff === 0 ? null : 'beats';
        draft.claims.push({ first: { text: winner, line }, second: { text: loser, line }, verb });
      }
    }
  }
}
