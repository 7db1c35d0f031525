import type { Rules } from '../../core/rules.ts';
import { ABSTAIN } from './game.ts';
import { type Position, Prospects } from './prospects.ts';
import type { Stake } from './stake.ts';

/** The share of matches that the best possible opponent may win. A fixed line can come close, and must stay under 75%. */
export const MOST_CONCEDED = 0.74;
/** One round risks at most this share of the budget. An empty budget could stake nothing, and so would never refill. */
const LARGEST_SHARE = 0.9;
/** A longer match risks a smaller share, or a run of bad luck would drain the budget before a slight edge could pay. */
const BOLDNESS = 2;

/**
 * The stake in a match to so many wins, which is counted in chances of winning the match rather than in points.
 * Whatever a round adds to the opponent's prospects, on average over the champion's random draws, comes out of a budget,
 * and whatever it takes from them goes in. The budget never falls below zero, so no opponent gains more than it began with.
 */
export class MatchStake implements Stake {
  /** What the coming round adds to the opponent's prospects, by how it ends for them. */
  readonly #gains: { win: number; draw: number; loss: number };

  static opening(rules: Rules, firstTo: number, rounds: number): MatchStake {
    const position = { mine: firstTo, theirs: firstTo, roundsLeft: rounds };
    return new MatchStake(rules, position, MOST_CONCEDED - Prospects.of(rules).at(position));
  }

  constructor(
    private readonly rules: Rules,
    readonly position: Position,
    readonly budget: number,
  ) {
    const prospects = Prospects.of(rules);
    const now = prospects.at(position);
    const gainFrom = (payoff: number) => prospects.at(advance(position, payoff)) - now;
    this.#gains = { win: gainFrom(1), draw: gainFrom(0), loss: gainFrom(-1) };
  }

  chance(plan: number): number {
    if (plan === ABSTAIN) return 0;
    const affordable = shareAtRisk(this.position) * this.budget;
    // No reply to the plan gains more than one that beats it.
    return this.#gains.win <= affordable ? 1 : affordable / this.#gains.win;
  }

  after(plan: number, mine: number, theirs: number): MatchStake {
    const chance = this.chance(plan);
    const conceded = chance * this.#gainAgainstPlan(plan, theirs) + (1 - chance) * this.#gainAgainstMix(theirs);
    const position = advance(this.position, this.rules.payoff(theirs, mine));
    return new MatchStake(this.rules, position, this.budget - conceded);
  }

  #gainAgainstPlan(plan: number, theirs: number): number {
    if (plan === ABSTAIN) return 0;
    const payoff = this.rules.payoff(theirs, plan);
    if (payoff === 0) return this.#gains.draw;
    return payoff > 0 ? this.#gains.win : this.#gains.loss;
  }

  /** A poor gesture pays into the budget. A gain against the mix is not charged, since no stake could have prevented it. */
  #gainAgainstMix(theirs: number): number {
    const { win, loss } = Prospects.of(this.rules).againstMix[theirs];
    const gains = this.#gains;
    return Math.min(0, win * gains.win + loss * gains.loss + (1 - win - loss) * gains.draw);
  }
}

/** Luck grows with the square root of the number of rounds that can still be won or lost. */
function shareAtRisk({ mine, theirs, roundsLeft }: Position): number {
  const stillToPlay = Math.min(mine + theirs, roundsLeft);
  return Math.min(LARGEST_SHARE, BOLDNESS / Math.sqrt(Math.max(1, stillToPlay)));
}

/** The position after a round with this payoff for the opponent. */
const advance = ({ mine, theirs, roundsLeft }: Position, payoff: number): Position => ({
  mine: mine - Number(payoff < 0),
  theirs: theirs - Number(payoff > 0),
  roundsLeft: Math.max(0, roundsLeft - 1),
});
