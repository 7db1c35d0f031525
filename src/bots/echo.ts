/**
 * Finds the longest earlier stretch of a sequence that matches its present end.
 * It looks back over a fixed window, so a round costs the same however long the match has run.
 */
export class Echo {
  static readonly WINDOW = 1000;
  /** Newest first, and written twice over so that any window is one unbroken run. */
  readonly #symbols = new Uint16Array(2 * Echo.WINDOW);
  /** For each distance into the past, how many symbols in a row have matched at that distance. */
  readonly #runs = new Int32Array(Echo.WINDOW);
  #head = 0;
  #seen = 0;
  /** How many rounds ago the best match was followed by something: 1 is the last round, 0 means no match. */
  distance = 0;

  /** Matches longer than `longest` count as equal, so the most recent of them wins. */
  constructor(private readonly longest = Echo.WINDOW) {}

  push(symbol: number): void {
    const symbols = this.#symbols;
    const runs = this.#runs;
    const longest = this.longest;
    const head = (this.#head + Echo.WINDOW - 1) % Echo.WINDOW;
    symbols[head] = symbols[head + Echo.WINDOW] = symbol;
    this.#head = head;
    this.#seen = Math.min(this.#seen + 1, Echo.WINDOW);

    let record = 0;
    let found = 0;
    for (let distance = 1, end = this.#seen; distance < end; distance++) {
      // The mask is all ones for equal symbols and zero otherwise; a branch here would be mispredicted constantly.
      const run = (runs[distance] + 1) & (((symbols[head + distance] ^ symbol) - 1) >> 31);
      runs[distance] = run;
      if (run > record && record < longest) {
        record = run;
        found = distance;
      }
    }
    this.distance = found;
  }

  /** The symbol `distance` rounds ago. */
  ago(distance: number): number {
    return this.#symbols[this.#head + distance - 1];
  }
}

export interface Sequel {
  mine: number;
  theirs: number;
}

/** Watches both players' gestures, and recalls the rounds that followed the longest matches. */
export class Recall {
  readonly #mine: Echo;
  readonly #theirs: Echo;
  readonly #both: Echo;

  constructor(longest?: number) {
    [this.#mine, this.#theirs, this.#both] = [new Echo(longest), new Echo(longest), new Echo(longest)];
  }

  observe(mine: number, theirs: number): void {
    this.#mine.push(mine);
    this.#theirs.push(theirs);
    this.#both.push((mine << 8) | theirs);
  }

  /** By matching both players' history, theirs alone, and mine alone. */
  sequels(): (Sequel | undefined)[] {
    return [this.#both, this.#theirs, this.#mine].map(({ distance }) =>
      distance ? { mine: this.#mine.ago(distance), theirs: this.#theirs.ago(distance) } : undefined,
    );
  }
}
