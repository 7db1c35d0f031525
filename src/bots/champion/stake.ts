import type { Game } from './game.ts';

/**
 * Part 7: how often to follow the plan rather than the optimal mix. Whoever foresees a plan can beat it, so a champion that
 * always followed it would be a puzzle with one answer. A stake never risks more than the plans have earned, plus an allowance.
 */
export interface Stake {
  /** The chance of following this plan in the coming round. */
  chance(plan: number): number;
  /** The stake after a round that had this plan, and in which these gestures were really played. */
  after(plan: number, mine: number, theirs: number): Stake;
}

/** The opening lasts until this many rounds have been won or lost, so that draws are no way to wait it out. */
const OPENING_DECISIVE_ROUNDS = 9;
/** The points that may be risked in the opening. */
const OPENING_ALLOWANCE = 0.75;
/** The points that may be risked afterwards, before what the match's length adds. */
const LATER_ALLOWANCE = 0.8;
/** By this round one more may be, and from there on the allowance soon stops mattering. */
const PATIENT_ROUNDS = 14;

/** The stake in a match of a fixed number of rounds. On average, no sequence of gestures gains more points than the allowance. */
export class PointStake implements Stake {
  constructor(
    private readonly game: Game,
    private readonly earned = 0,
    private readonly rounds = 0,
    private readonly decisiveRounds = 0,
  ) {}

  chance(): number {
    return Math.min(1, this.earned + this.#allowance);
  }

  /** Only the plan's gain is counted as earned, since the mix earns nothing on average. */
  after(plan: number, mine: number, theirs: number): PointStake {
    const payoffs = this.game.earnings[theirs];
    const earned = this.earned + this.chance() * payoffs[plan];
    const isDecisive = payoffs[mine] !== 0;
    return new PointStake(this.game, earned, this.rounds + 1, this.decisiveRounds + Number(isDecisive));
  }

  get #allowance(): number {
    if (this.decisiveRounds < OPENING_DECISIVE_ROUNDS) return OPENING_ALLOWANCE;
    return LATER_ALLOWANCE + (this.rounds / PATIENT_ROUNDS) ** 3;
  }
}
