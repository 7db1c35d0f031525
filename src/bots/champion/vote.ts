import type { Game } from './game.ts';
import { ABSTAIN } from './plans.ts';

const FADE = 0.99;
const SHARPNESS = 0.2;
/** A run of bad luck this small is no reason to give up a slight edge. */
const TOLERATED_LOSS = 2;

/** Part 5: weighs the proposals by what each has earned lately, and keeps the same account of its own choice. */
export class Vote {
  #proposals: number[] = [];
  #choice = ABSTAIN;
  #ownScore = 0;
  readonly #scores: Float64Array;
  readonly #votes = new Float64Array(ABSTAIN + 1);

  constructor(
    private readonly game: Game,
    proposers: number,
  ) {
    this.#scores = new Float64Array(proposers);
  }

  /** The winning proposal, or nothing while the vote's own choices have been losing. */
  get choice(): number | undefined {
    return this.#choice === ABSTAIN || this.#ownScore < -TOLERATED_LOSS ? undefined : this.#choice;
  }

  learn(earned: Float64Array): void {
    for (const [at, proposal] of this.#proposals.entries())
      this.#scores[at] = FADE * this.#scores[at] + earned[proposal];
    this.#ownScore = FADE * this.#ownScore + earned[this.#choice];
  }

  hold(proposals: number[]): void {
    const votes = this.#votes.fill(0, 0, this.game.size);
    for (const [at, proposal] of proposals.entries()) votes[proposal] += Math.exp(SHARPNESS * this.#scores[at]);
    this.#proposals = proposals;
    this.#choice = this.game.top(votes);
  }
}
