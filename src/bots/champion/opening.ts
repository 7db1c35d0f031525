import { ABSTAIN, type Game } from './game.ts';

const LAST_ROUND = 10;

/**
 * Part 6: a guess for the rounds before anything has been learnt. People tend to repeat their last step along the list
 * of gestures: after rock and paper, scissors. It stands in for the vote for as long as it has done no worse.
 */
export class Opening {
  #round = 1;
  #last = 0;
  #guess = ABSTAIN;
  #lead = 0;

  constructor(private readonly game: Game) {}

  /** `voted` was the vote's choice for the round just played. */
  observe(theirs: number, voted: number): void {
    const { size, counter, earnings } = this.game;
    if (this.#round > 2) this.#lead += earnings[theirs][this.#guess] - earnings[theirs][voted];
    this.#guess = this.#round++ > 1 ? counter[(2 * theirs - this.#last + size) % size] : ABSTAIN;
    this.#last = theirs;
  }

  choose(voted: number): number {
    return this.#round <= LAST_ROUND && this.#lead >= 0 ? this.#guess : voted;
  }
}
