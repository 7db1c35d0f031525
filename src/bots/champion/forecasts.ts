import { Recall } from '../echo.ts';
import { ABSTAIN, type Game } from './game.ts';
import { Overdue } from './overdue.ts';
import { Rhythm } from './rhythm.ts';
import { Rival } from './rival.ts';
import { FORECASTS, Tally, type View } from './tally.ts';

const DEEPEST = { theirs: 4, mine: 4, both: 3 };
/** A tally is kept only while contexts × gestures stays below this. Longer patterns are left to `Recall`. */
const LARGEST_TALLY = 11_000;
const LARGEST_OVERDUE = 1000;
/** Three longest matches and the last round itself; and three matches each of two shorter lengths. */
const [SEQUELS, SHORTER] = [4, [5, 2]];

/**
 * Part 1: many forecasts of the next gesture, both the opponent's and our own,
 * since ours is what the opponent may be predicting.
 */
export class Forecasts {
  readonly count: number;
  /** Two rows of `size` for each forecast: how it leans toward each gesture, and what each reply would earn. */
  readonly rows: Float64Array;
  readonly #tallies: Tally[];
  readonly #rhythms: Rhythm[];
  readonly #overdue: Overdue[];
  /** One knows only the longest matches, and the other every sequel. */
  readonly #rivals: Rival[];
  readonly #recall = new Recall();
  readonly #mine = new Uint8Array(DEEPEST.mine);
  readonly #theirs = new Uint8Array(DEEPEST.theirs);

  constructor(private readonly game: Game) {
    this.#rhythms = [new Rhythm(game.size), new Rhythm(game.size)];
    this.#tallies = [new Tally(game, 'theirs', 0, false)];
    for (const relative of game.cyclic ? [false, true] : [false]) {
      for (const view of ['theirs', 'mine', 'both'] satisfies View[]) {
        for (let depth = 1; depth <= (relative ? 3 : DEEPEST[view]); depth++) {
          if (Tally.contexts(game.size, view, depth, relative) * game.size > LARGEST_TALLY) break;
          this.#tallies.push(new Tally(game, view, depth, relative));
        }
      }
    }
    const depths = [0, 1, 2, 3, 4].filter((depth) => game.size ** (depth + 1) <= LARGEST_OVERDUE);
    this.#overdue = depths.map((depth) => new Overdue(game.size, depth));
    this.#rivals = [new Rival(game, SEQUELS - 1), new Rival(game, SEQUELS + 3 * SHORTER.length)];
    const singles = 2 * SEQUELS + this.#rhythms.length + 2 * depths.length + this.#rivals.length * Rival.FORECASTS;
    this.count = this.#tallies.length * FORECASTS + singles;
    this.rows = new Float64Array(this.count * 2 * game.size);
  }

  get bytes(): number {
    // The mixers' and selectors' own arrays come to less than the rows again.
    return [...this.#tallies, ...this.#overdue].reduce((sum, table) => sum + table.bytes, 3 * this.rows.byteLength);
  }

  observe(mine: number, theirs: number): void {
    this.#mine.copyWithin(1, 0)[0] = mine;
    this.#theirs.copyWithin(1, 0)[0] = theirs;
    this.#recall.observe(mine, theirs);

    let forecast = 0;
    for (const tally of this.#tallies) {
      tally.observe(this.#mine, this.#theirs);
      tally.forecast(this.rows, forecast * 2 * this.game.size);
      forecast += FORECASTS;
    }
    const longest = this.#recall.sequels();
    const sequels = [...longest, { mine, theirs }];
    for (const sequel of sequels) {
      this.#single(forecast++, sequel?.theirs ?? ABSTAIN);
      this.#single(forecast++, sequel?.mine ?? ABSTAIN);
    }
    for (const overdue of this.#overdue) {
      overdue.observe(theirs);
      this.#single(forecast++, overdue.rarest);
      this.#single(forecast++, overdue.stalest);
    }
    for (const limit of SHORTER) sequels.push(...this.#recall.sequels(limit));
    for (const [at, rival] of this.#rivals.entries()) {
      rival.observe(mine, at ? sequels : longest);
      for (const { leader, elected } of rival.selectors) {
        this.#single(forecast++, leader);
        this.#single(forecast++, elected);
      }
    }
    for (const [at, rhythm] of this.#rhythms.entries()) {
      rhythm.observe(at ? mine : theirs, theirs);
      this.#single(forecast++, rhythm.expected);
    }
  }

  /** A forecast of one gesture, as strong as a context seen once. */
  #single(forecast: number, expected: number): void {
    const { size, payoffs } = this.game;
    const at = forecast * 2 * size;
    for (let gesture = 0; gesture < size; gesture++) {
      const known = expected !== ABSTAIN;
      this.rows[at + gesture] = known ? (Number(gesture === expected) - 1 / size) / 2 : 0;
      this.rows[at + size + gesture] = known ? -payoffs[expected * size + gesture] / 2 : 0;
    }
  }
}
