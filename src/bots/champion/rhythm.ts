import { DUST } from './game.ts';

const LAGS = 24;
const FADE = 0.985;

/**
 * Looks for an opponent who plays what one player played a fixed number of rounds ago, or a fixed step on from it.
 * A little noise breaks up a long context, but leaves such a rhythm plain.
 */
export class Rhythm {
  /** The gesture that the strongest rhythm calls for next. */
  expected = 0;
  readonly #past = new Uint8Array(LAGS);
  readonly #hits: Float64Array;

  constructor(private readonly size: number) {
    this.#hits = new Float64Array(LAGS * size);
  }

  /** `source` is the last gesture of the player who may be echoed. */
  observe(source: number, theirs: number): void {
    const size = this.size;
    const [past, hits] = [this.#past, this.#hits];
    for (let lag = 0; lag < LAGS; lag++) hits[lag * size + ((theirs - past[lag] + size) % size)]++;
    past.copyWithin(1, 0)[0] = source;
    let strongest = 0;
    for (let at = 0; at < hits.length; at++) {
      hits[at] = FADE * hits[at] + DUST;
      if (hits[at] > hits[strongest]) strongest = at;
    }
    this.expected = (past[Math.floor(strongest / size)] + strongest) % size;
  }
}
