import type { Sequel } from '../echo.ts';
import { ABSTAIN, type Game } from './game.ts';
import { LEVELS, layPlans } from './plans.ts';
import { Selector } from './selector.ts';

const HORIZONS = [{ fade: 0.5 }, { fade: 0.8 }, { fade: 0.9 }, { fade: 1, resets: true }];

/**
 * Sits in the opponent's chair. Strong bots make plans from matches in the history, score them, and play the leader.
 * So this keeps such scores from their side, and whatever leads is a forecast of their next gesture.
 */
export class Rival {
  static readonly FORECASTS = 2 * HORIZONS.length;
  readonly selectors: Selector[];
  readonly #plans: Uint8Array;

  constructor(
    private readonly game: Game,
    sequels: number,
  ) {
    this.#plans = new Uint8Array(2 * sequels * LEVELS).fill(ABSTAIN);
    this.selectors = HORIZONS.map((horizon) => new Selector(game, this.#plans, horizon));
  }

  observe(mine: number, sequels: readonly (Sequel | undefined)[]): void {
    const earned = this.game.earnings[mine];
    for (const selector of this.selectors) selector.learn(earned);
    for (const [at, sequel] of sequels.entries()) {
      layPlans(this.game, this.#plans, 2 * at, sequel ? this.game.counter[sequel.mine] : ABSTAIN);
      layPlans(this.game, this.#plans, 2 * at + 1, sequel ? this.game.counter[sequel.theirs] : ABSTAIN);
    }
    for (const selector of this.selectors) selector.propose();
  }
}
