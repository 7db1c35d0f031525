import type { Axes, Line } from './axes.ts';
import { numberOf, payoffOf } from './results.ts';

export interface Gesture {
  row: Line;
  column: Line;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Knows a spreadsheet's totals by their values, so that it does not matter what they are called. */
export class Totals {
  /** Whether any result is written as a number. */
  readonly hasNumbers: boolean;
  /** The results as they are written, and again with each blank filled from its mirror. Totals may be of either. */
  readonly #readings: { values: number[][]; row: number[]; column: number[] }[];

  constructor(
    private readonly axes: Axes,
    private readonly gestures: Gesture[],
  ) {
    const cells = gestures.map(({ row }) => gestures.map(({ column }) => axes.cell(row, column)));
    const written = cells.map((row) => row.map(payoffOf));
    this.hasNumbers = cells.some((row, a) => row.some((cell, b) => a !== b && numberOf(cell) !== undefined));
    this.#readings = [0, -1].map((mirrored) => {
      const values = written.map((row, a) => row.map((payoff, b) => payoff ?? mirrored * (written[b][a] ?? 0)));
      return { values, row: values.map(sum), column: values.map((_, b) => sum(values.map((row) => row[b]))) };
    });
  }

  /** Whether each cell of a line is the sum of the other results in the line that crosses it there. */
  areIn(line: Line): boolean {
    const across = line.kind === 'row' ? 'column' : 'row';
    const own = this.gestures.findIndex((gesture) => gesture[line.kind] === line);
    return this.#readings.some(({ values, [across]: sums }) =>
      this.gestures.every((gesture, at) => {
        const cell = this.axes.cell(line, gesture[across]);
        const counted = own < 0 ? 0 : across === 'row' ? values[at][own] : values[own][at];
        return at === own || (numberOf(cell) ?? payoffOf(cell)) === sums[at] - counted;
      }),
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
