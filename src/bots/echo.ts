/**
 * Finds the longest earlier stretch of a sequence that matches its present end.
 * It looks back over a fixed window, so a round costs the same however long the match has run.
 */
export class Echo {
  static readonly WINDOW = 1000;
  /** A match of this length is no accident, and as good as any longer one. */
  static readonly LONGEST = 250;
  /** Newest first, and written twice over so that any window is one unbroken run. */
  readonly #symbols = new Uint16Array(2 * Echo.WINDOW);
  /** For each distance into the past, how many symbols in a row have matched at that distance. */
  readonly #runs = new Int32Array(Echo.WINDOW);
  #head = 0;
  #seen = 0;
  /** For each length of match, how many rounds ago the latest one was followed by something. */
  readonly #distances = new Uint16Array(Echo.LONGEST + 1);
  #longest = 0;

  push(symbol: number): void {
    const symbols = this.#symbols;
    const runs = this.#runs;
    const distances = this.#distances;
    const head = (this.#head + Echo.WINDOW - 1) % Echo.WINDOW;
    symbols[head] = symbols[head + Echo.WINDOW] = symbol;
    this.#head = head;
    this.#seen = Math.min(this.#seen + 1, Echo.WINDOW);

    let longest = 0;
    for (let distance = 1, end = this.#seen; distance < end; distance++) {
      // The mask is all ones for equal symbols and zero otherwise; a branch here would be mispredicted constantly.
      const run = (runs[distance] + 1) & (((symbols[head + distance] ^ symbol) - 1) >> 31);
      runs[distance] = run;
      // Nearly always so, and quicker to test here than at the head of the loop.
      if (run <= longest) continue;
      while (longest < run && longest < Echo.LONGEST) distances[++longest] = distance;
    }
    this.#longest = longest;
  }

  /** Of the longest match, with any past `limit` counting as equal: 1 is the last round, and 0 means no match. */
  distance(limit = Infinity): number {
    return this.#distances[Math.min(limit, this.#longest)];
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
  readonly #mine = new Echo();
  readonly #theirs = new Echo();
  readonly #both = new Echo();

  observe(mine: number, theirs: number): void {
    this.#mine.push(mine);
    this.#theirs.push(theirs);
    this.#both.push((mine << 8) | theirs);
  }

  /** By matching both players' history, theirs alone, and mine alone. */
  sequels(limit?: number): (Sequel | undefined)[] {
    return [this.#both, this.#theirs, this.#mine].map((echo) => {
      const distance = echo.distance(limit);
      return distance ? { mine: this.#mine.ago(distance), theirs: this.#theirs.ago(distance) } : undefined;
    });
  }
}
