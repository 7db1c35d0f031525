import { equilibrium, gainsAgainst, TOLERANCE } from '../../analysis/equilibrium.ts';
import type { Rules } from '../../core/rules.ts';

/** Against a spread of gestures, only this many of the likeliest are weighed, so the cost stays linear. */
const WEIGHED = 12;

/** Added to whatever fades, so that it never reaches the subnormal numbers, which many processors handle slowly. */
export const DUST = 1e-30;

/** In place of a gesture, from a part that has nothing to say. It earns nothing, and is its own counter. */
export const ABSTAIN = 255;

const games = new WeakMap<Rules, Game>();

/** What the champion works out about a rule set once. */
export class Game {
  readonly size: number;
  /** Gestures that lose nothing against the optimal mix. Playing only these, a wrong guess costs nothing on average. */
  readonly sound: number[];
  /** For each gesture, the sound reply that does best against it. */
  readonly counter: Uint8Array;
  /** Whether moving both gestures one place along the list keeps the result, as in classic or any cycle. */
  readonly cyclic: boolean;
  readonly payoffs: Int8Array;
  /** For each gesture, what each reply earns against it. */
  readonly earnings: Int8Array[];
  readonly #gains: Float64Array;

  static of(rules: Rules): Game {
    const game = games.get(rules) ?? new Game(rules);
    games.set(rules, game);
    return game;
  }

  private constructor(rules: Rules) {
    const all = [...rules.gestures.keys()];
    const gains = gainsAgainst(rules, equilibrium(rules));
    this.size = all.length;
    this.payoffs = rules.payoffs;
    this.#gains = new Float64Array(this.size);
    this.sound = all.filter((gesture) => gains[gesture] > -TOLERANCE);
    this.earnings = all.map((gesture) =>
      Int8Array.from({ length: ABSTAIN + 1 }, (_, reply) => (reply < this.size ? rules.payoff(reply, gesture) : 0)),
    );
    this.counter = new Uint8Array(ABSTAIN + 1).fill(ABSTAIN);
    this.counter.set(this.earnings.map((earned) => this.top(earned)));
    const next = (gesture: number) => (gesture + 1) % this.size;
    this.cyclic = all.every((a) => all.every((b) => rules.payoff(a, b) === rules.payoff(next(a), next(b))));
  }

  /** The sound gesture with the highest value, among the `size` values from `offset` on. */
  top(values: ArrayLike<number>, offset = 0): number {
    const { sound } = this;
    let leader = sound[0];
    for (let at = 1; at < sound.length; at++) {
      if (values[offset + sound[at]] > values[offset + leader]) leader = sound[at];
    }
    return leader;
  }

  /** The best sound reply to an opponent who plays each gesture with these chances. */
  replyTo(chances: Float64Array): number {
    const { size, payoffs } = this;
    const gains = this.#gains.fill(0);
    const floor = size > WEIGHED ? chances.toSorted()[size - WEIGHED - 1] : 0;
    for (let theirs = 0; theirs < size; theirs++) {
      const weight = chances[theirs] - floor;
      if (weight <= 0) continue;
      for (let reply = 0; reply < size; reply++) gains[reply] -= weight * payoffs[theirs * size + reply];
    }
    return this.top(gains);
  }
}
