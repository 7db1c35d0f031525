/** A match to 5 is over by its ninth decisive round. Until then the champion cannot tell a short match from a long one. */
const SHORT_MATCH_DECISIVE_ROUNDS = 9;
/** The points that may be risked in a short match. At 0.8, a player who foresees the plans wins nearly four in five to 5. */
const SHORT_MATCH_ALLOWANCE = 0.75;
/** The points that may be risked in a longer match, before what its length adds. */
const LONG_MATCH_ALLOWANCE = 0.8;
/** By this round one more may be, and from there on the allowance soon stops mattering. */
const PATIENT_ROUNDS = 14;

/**
 * Part 7: how often to follow the plan rather than the optimal mix. Whoever foresees a plan can beat it, so a short match
 * would be a puzzle with one answer. The stake is therefore never more than the plans have earned, plus an allowance that
 * starts small. On average, no sequence of gestures can gain more than that allowance.
 */
export class Stake {
  constructor(
    readonly earned = 0,
    private readonly rounds = 0,
    private readonly decisiveRounds = 0,
  ) {}

  get chance(): number {
    return Math.min(1, this.earned + this.#allowance);
  }

  /**
   * The stake after a round in which the plan would have earned `gain`, and the gesture really played earned `payoff`.
   * Only the plan's gain is counted as earned, since the mix earns nothing on average.
   */
  after(gain: number, payoff: number): Stake {
    const isDecisive = payoff !== 0;
    return new Stake(this.earned + this.chance * gain, this.rounds + 1, this.decisiveRounds + Number(isDecisive));
  }

  /** Draws cost nothing in a first-to match, so they must not be a way to wait for a larger allowance. */
  get #allowance(): number {
    if (this.decisiveRounds < SHORT_MATCH_DECISIVE_ROUNDS) return SHORT_MATCH_ALLOWANCE;
    return LONG_MATCH_ALLOWANCE + (this.rounds / PATIENT_ROUNDS) ** 3;
  }
}
