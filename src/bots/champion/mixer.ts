import { DUST, type Game } from './game.ts';

/**
 * Part 4: an online softmax regression, trained by AdaGrad, from all forecasts to the opponent's next gesture.
 * Where a selector backs one plan, this adds up many weak hints. It has one weight for each row of forecasts,
 * shared by all gestures, so its cost grows only in step with their number.
 */
export class Mixer {
  readonly #weights: Float64Array;
  readonly #squares: Float64Array;
  readonly #chances: Float64Array;

  constructor(
    private readonly game: Game,
    private readonly rows: Float64Array,
    private readonly rate: number,
    private readonly keep: number,
  ) {
    this.#weights = new Float64Array(rows.length / game.size);
    this.#squares = new Float64Array(this.#weights.length).fill(0.1);
    this.#chances = new Float64Array(game.size).fill(1 / game.size);
  }

  /** Call while `rows` still holds the forecasts that the last proposal came from. */
  learn(theirs: number): void {
    const { rows, rate, keep } = this;
    const { size } = this.game;
    const [weights, squares, chances] = [this.#weights, this.#squares, this.#chances];
    for (let row = 0; row < weights.length; row++) {
      let slope = rows[row * size + theirs];
      for (let gesture = 0; gesture < size; gesture++) slope -= chances[gesture] * rows[row * size + gesture];
      // Old slopes fade, or the steps would shrink to nothing in a very long match.
      squares[row] = 0.999 * squares[row] + slope * slope + 1e-4;
      weights[row] = keep * weights[row] + (rate * slope) / Math.sqrt(squares[row]) + DUST;
    }
  }

  propose(): number {
    const { rows } = this;
    const { size } = this.game;
    const weights = this.#weights;
    const chances = this.#chances;
    let highest = -Infinity;
    for (let gesture = 0; gesture < size; gesture++) {
      let logit = 0;
      for (let row = 0; row < weights.length; row++) logit += weights[row] * rows[row * size + gesture];
      chances[gesture] = logit;
      highest = Math.max(highest, logit);
    }
    let total = 0;
    for (let gesture = 0; gesture < size; gesture++) {
      chances[gesture] = Math.exp(chances[gesture] - highest);
      total += chances[gesture];
    }
    for (let gesture = 0; gesture < size; gesture++) chances[gesture] /= total;
    return this.game.replyTo(chances);
  }
}
