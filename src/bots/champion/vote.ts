import { ABSTAIN, type Game } from './game.ts';

const FADE = 0.995;
const SHARPNESS = 0.2;
/** A run of bad luck this small is no reason to give up a slight edge. */
const TOLERATED_LOSS = 2;

const votes = new Float64Array(ABSTAIN + 1);

/** Part 5: weighs the proposals by what each has earned lately, and keeps the same account of its own choice. */
export class Vote {
  #proposals: number[] = [];
  #choice = ABSTAIN;
  #ownScore = 0;
  readonly #scores: Float64Array;

  constructor(
    private readonly game: Game,
    proposers: number,
  ) {
    this.#scores = new Float64Array(proposers);
  }

  /** The winning proposal, or an abstention while the vote's own choices have been losing. */
  get choice(): number {
    return this.#ownScore < -TOLERATED_LOSS ? ABSTAIN : this.#choice;
  }

  learn(earned: Int8Array): void {
    for (const [at, proposal] of this.#proposals.entries())
      this.#scores[at] = FADE * this.#scores[at] + earned[proposal];
    this.#ownScore = FADE * this.#ownScore + earned[this.#choice];
  }

  hold(proposals: number[]): void {
    votes.fill(0);
    for (const [at, proposal] of proposals.entries()) votes[proposal] += Math.exp(SHARPNESS * this.#scores[at]);
    this.#proposals = proposals;
    this.#choice = this.game.top(votes);
  }
}
