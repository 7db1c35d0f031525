import { equilibrium } from '../analysis/equilibrium.ts';
import { type Random, weighted } from '../core/random.ts';
import type { Setting } from './strategy.ts';

/** A draw from the optimal mix: the move to make when there is nothing to go on. */
export const safeMove = ({ rules, random }: Setting): number => weighted(random, equilibrium(rules));

/** The index with the highest score. Ties are broken at random, so that they give nothing away. */
export function best(size: number, random: Random, score: (index: number) => number): number {
  let [leader, top, ties] = [0, -Infinity, 0];
  for (let index = 0; index < size; index++) {
    const value = score(index);
    if (value > top) [leader, top, ties] = [index, value, 1];
    else if (value === top && random.int(++ties) === 0) leader = index;
  }
  return leader;
}

/** A gesture that does as well as any against `gesture`. */
export const counter = ({ rules, random }: Setting, gesture: number): number =>
  best(rules.gestures.length, random, (reply) => rules.payoff(reply, gesture));

/** What each gesture would have earned against the gestures seen so far. */
export class Earnings {
  readonly #totals: Float64Array;

  constructor(private readonly setting: Setting) {
    this.#totals = new Float64Array(setting.rules.gestures.length);
  }

  add(seen: number, fade = 1): void {
    for (let reply = 0; reply < this.#totals.length; reply++) {
      this.#totals[reply] = fade * this.#totals[reply] + this.setting.rules.payoff(reply, seen);
    }
  }

  bestReply(): number {
    return best(this.#totals.length, this.setting.random, (reply) => this.#totals[reply]);
  }
}

/** A bot that knows only the last round. */
export function reactive(setting: Setting, react: (mine: number, theirs: number) => number) {
  let last: [number, number] | undefined;
  return {
    choose: () => (last ? react(...last) : safeMove(setting)),
    observe(mine: number, theirs: number) {
      last = [mine, theirs];
    },
  };
}
