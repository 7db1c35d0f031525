import { ABSTAIN } from './game.ts';

/**
 * For an opponent who tries to look random by evening things out. After each context, that is, their last `depth`
 * gestures, it knows which gesture they have used least, and which has gone unseen the longest.
 */
export class Overdue {
  rarest = ABSTAIN;
  stalest = ABSTAIN;
  /** For each context and gesture: how often it has followed, and in which round it last did. */
  readonly #uses: Uint32Array;
  readonly #lastUses: Uint32Array;
  #context = 0;
  #round = 0;

  constructor(
    private readonly size: number,
    depth: number,
  ) {
    this.#uses = new Uint32Array(size ** (depth + 1));
    this.#lastUses = new Uint32Array(this.#uses.length);
  }

  get bytes(): number {
    return 2 * this.#uses.byteLength;
  }

  observe(theirs: number): void {
    const at = this.#context + theirs;
    this.#uses[at]++;
    this.#lastUses[at] = ++this.#round;
    this.#context = (at * this.size) % this.#uses.length;
    this.rarest = this.#lowest(this.#uses);
    this.stalest = this.#lowest(this.#lastUses);
  }

  /** It abstains if several are as low. */
  #lowest(table: Uint32Array): number {
    let lowest = ABSTAIN;
    for (let gesture = 0, least = Infinity; gesture < this.size; gesture++) {
      const value = table[this.#context + gesture];
      if (value <= least) lowest = value < least ? gesture : ABSTAIN;
      least = Math.min(least, value);
    }
    return lowest;
  }
}
