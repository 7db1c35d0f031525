/** The points that may be risked from the start. At 1, the best fixed line wins over three in four matches to 3. */
const ALLOWANCE = 0.8;
/** By this round one more may be, and from there on the allowance soon stops mattering. */
const PATIENT_ROUNDS = 14;

/**
 * Part 7: how often to follow the plan rather than the optimal mix. Whoever foresees a plan can beat it, so a short match
 * would be a puzzle with one answer. The stake is therefore never more than the plans have earned, plus an allowance that
 * starts small. On average, no sequence of gestures can gain more than that allowance.
 */
export class Stake {
  #round = 0;
  #earned = 0;

  get chance(): number {
    return Math.min(1, this.#earned + ALLOWANCE + (this.#round / PATIENT_ROUNDS) ** 3);
  }

  /** `gain` is what the plan would have earned in the round just played. The mix earns nothing on average. */
  observe(gain: number): void {
    this.#earned += this.chance * gain;
    this.#round++;
  }
}
