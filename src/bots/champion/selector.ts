import { ABSTAIN, DUST, type Game } from './game.ts';

export interface Horizon {
  /** What is left of a score after a round. */
  fade: number;
  /** Whether one loss wipes it out. */
  resets?: boolean;
}

const votes = new Float64Array(ABSTAIN + 1);

/** Part 3: scores every plan as if it had been played, over one horizon, and proposes two gestures. */
export class Selector {
  /** The gesture of the best plan so far. */
  leader = ABSTAIN;
  /** The gesture with most votes, where a plan's vote is the cube of its score. */
  elected = ABSTAIN;
  readonly #scores: Float64Array;

  constructor(
    private readonly game: Game,
    private readonly plans: Uint8Array,
    private readonly horizon: Horizon,
  ) {
    this.#scores = new Float64Array(plans.length);
  }

  /** `earned` holds what each gesture would have earned in the round just played. */
  learn(earned: Int8Array): void {
    const { plans } = this;
    const { fade, resets } = this.horizon;
    const scores = this.#scores;
    for (let plan = 0; plan < plans.length; plan++) scores[plan] = fade * scores[plan] + earned[plans[plan]] - DUST;
    if (resets) for (let plan = 0; plan < plans.length; plan++) scores[plan] *= Number(earned[plans[plan]] >= 0);
  }

  propose(): void {
    const { plans } = this;
    const scores = this.#scores;
    for (let gesture = 0; gesture < this.game.size; gesture++) votes[gesture] = 0;
    let record = 0;
    let leader = ABSTAIN;
    for (let plan = 0; plan < plans.length; plan++) {
      const score = scores[plan];
      // Zero for a losing plan, without a branch that the processor would guess wrongly half of the time.
      const positive = score + Math.abs(score);
      votes[plans[plan]] += positive * positive * positive;
      if (score > record && plans[plan] !== ABSTAIN) {
        record = score;
        leader = plans[plan];
      }
    }
    this.leader = leader;
    this.elected = record > 0 ? this.game.top(votes) : ABSTAIN;
  }
}
