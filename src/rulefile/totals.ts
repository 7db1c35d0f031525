import type { Axes, Line } from './axes.ts';
import { numberOf, payoffOf } from './results.ts';

export interface Gesture {
  row: Line;
  column: Line;
}

const sum = (results: number[]): number => results.reduce((total, result) => total + result, 0);

/** What people work out beside a table: the balance, the wins, the losses, and the mean with the diagonal and without. */
const MEASURES: (typeof sum)[] = [
  sum,
  (results) => results.filter((result) => result > 0).length,
  (results) => results.filter((result) => result < 0).length,
  (results) => sum(results) / results.length,
  (results) => sum(results) / (results.length - 1),
];
const ROUNDING = 0.05;

/** Knows a spreadsheet's totals by their values, so that it does not matter what they are called. */
export class Totals {
  /** Whether any pair's result is written as a word. */
  readonly hasWords: boolean;
  /** The results as they are written, and again with each blank filled from its mirror. Totals may be of either. */
  readonly #readings: number[][][];

  constructor(
    private readonly axes: Axes,
    private readonly gestures: Gesture[],
  ) {
    const cells = gestures.map(({ row }) => gestures.map(({ column }) => axes.cell(row, column)));
    const written = cells.map((row) => row.map(payoffOf));
    this.hasWords = cells.some((row, a) =>
      row.some((cell, b) => a !== b && written[a][b] !== undefined && numberOf(cell) === undefined),
    );
    this.#readings = [0, -1].map((mirrored) =>
      written.map((row, a) => row.map((payoff, b) => payoff ?? mirrored * (written[b][a] ?? 0))),
    );
  }

  /** Whether these lines hold nothing but totals, and one of them is full. */
  areIn(...lines: Line[]): boolean {
    const others = [...this.gestures.keys()].filter((at) => !lines.includes(this.gestures[at].row));
    const cellOf = (line: Line, at: number) =>
      this.axes.cell(line, this.gestures[at][line.kind === 'row' ? 'column' : 'row']);
    // Over two cells, one measure or another would fit by chance.
    const measures = others.length > 2 ? MEASURES : [sum];
    const fits = (line: Line, values: number[][], measure: typeof sum) =>
      others.every((at) => {
        const cell = cellOf(line, at);
        const crossing = others.map((other) => (line.kind === 'row' ? values[other][at] : values[at][other]));
        const value = numberOf(cell) ?? (measure === sum ? payoffOf(cell) : undefined);
        return cell === '' || (value !== undefined && Math.abs(value - measure(crossing)) < ROUNDING);
      });
    return (
      lines.some((line) => others.every((at) => cellOf(line, at))) &&
      this.#readings.some((values) => measures.some((measure) => lines.every((line) => fits(line, values, measure))))
    );
  }

  /** What is written for a gesture against the others, in its row and its column. */
  cellsOf(own: Gesture): string[] {
    return this.gestures
      .filter((other) => other !== own)
      .flatMap((other) => [this.axes.cell(own.row, other.column), this.axes.cell(own.column, other.row)])
      .filter(Boolean);
  }
}
