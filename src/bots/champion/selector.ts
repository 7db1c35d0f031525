import { DUST, type Game } from './game.ts';
import { ABSTAIN } from './plans.ts';

/** Part 3: scores every plan as if it had been played, over one horizon, and proposes two gestures. */
export class Selector {
  /** The gesture of the best plan so far. */
  leader = ABSTAIN;
  /** The gesture with most votes, where a plan's vote is the cube of its score. */
  elected = ABSTAIN;
  readonly #scores: Float64Array;
  readonly #votes = new Float64Array(ABSTAIN + 1);

  constructor(
    private readonly game: Game,
    private readonly plans: Uint8Array,
    private readonly fade: number,
  ) {
    this.#scores = new Float64Array(plans.length);
  }

  /** `earned` holds what each gesture would have earned in the round just played. */
  learn(earned: Float64Array): void {
    const { plans, fade } = this;
    const scores = this.#scores;
    for (let plan = 0; plan < plans.length; plan++) scores[plan] = fade * scores[plan] + earned[plans[plan]] - DUST;
  }

  propose(): void {
    const { plans } = this;
    const scores = this.#scores;
    const votes = this.#votes.fill(0, 0, this.game.size);
    let record = 0;
    this.leader = ABSTAIN;
    for (let plan = 0; plan < plans.length; plan++) {
      const score = scores[plan];
      // Zero for a losing plan, without a branch that the processor would guess wrongly half of the time.
      const positive = score + Math.abs(score);
      votes[plans[plan]] += positive * positive * positive;
      if (score > record && plans[plan] !== ABSTAIN) {
        record = score;
        this.leader = plans[plan];
      }
    }
    this.elected = record > 0 ? this.game.top(votes) : ABSTAIN;
  }
}
