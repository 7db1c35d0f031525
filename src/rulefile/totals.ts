// Knows a spreadsheet's totals by their values, so that it does not matter what they are called.
import type { Gesture } from './axes.ts';
import { numberOf, payoffOf } from './results.ts';

/** People work out the balance, the wins or the losses beside a table. Each is a sum of one of these. */
const MEASURES = [
  (payoff: number) => payoff,
  (payoff: number) => Number(payoff > 0),
  (payoff: number) => Number(payoff < 0),
];

/** Only an outermost row and column can be totals. */
export function findTotals(gestures: Gesture[]): Gesture[] {
  const cells = gestures.map((gesture) => gesture.cells);
  const lines = gestures.map(({ line }) => line);
  const isOutermostRow = (at: number) => [Math.min(...lines), Math.max(...lines)].includes(lines[at]);
  const isOutermostColumn = (at: number) => at === 0 || at === gestures.length - 1;
  return gestures.filter((_, at) => isOutermostColumn(at) && isOutermostRow(at) && holdsTotals(cells, at));
}

/** Whether the row and the column of gesture `own` hold totals of the others. `cells[a][b]` is `a` against `b`. */
function holdsTotals(cells: string[][], own: number): boolean {
  const others = [...cells.keys()].filter((at) => at !== own);
  // Over two gestures, a real third one often fits by chance.
  if (others.length < 3) return false;
  const isFull = others.every((at) => cells[at][own]) || others.every((at) => cells[own][at]);
  const asWritten = (a: number, b: number) => payoffOf(cells[a][b]) ?? 0;
  const withMirror = (a: number, b: number) => payoffOf(cells[a][b]) ?? -asWritten(b, a);
  const isSum = (cell: string, term: (other: number) => number) =>
    cell === '' || numberOf(cell) === others.reduce((sum, other) => sum + term(other), 0);
  const fits = (payoff: typeof asWritten, measure: (payoff: number) => number) =>
    others.every((a) => isSum(cells[a][own], (b) => measure(payoff(a, b)))) &&
    others.every((b) => isSum(cells[own][b], (a) => measure(payoff(a, b))));
  return isFull && MEASURES.some((measure) => fits(asWritten, measure) || fits(withMirror, measure));
}
