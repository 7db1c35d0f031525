import type { Game } from './game.ts';

/** What a tally's context is made of: one player's gestures, or both. */
export type View = 'mine' | 'theirs' | 'both';

/** Unfaded counts suit a steady opponent, and faded ones an opponent who adapts. */
const FADES = [1, 0.85];
export const FORECASTS = 2 * FADES.length;

/**
 * Counts what each player did after each context, that is, the last `depth` rounds of a view.
 * A relative tally takes every gesture as a step from the view's last one, so a habit such as
 * "move one on after a loss" is learnt once rather than once for each gesture.
 */
export class Tally {
  /** For each context and forecast: a count for each gesture, what each reply would have earned, and a total. */
  #table: Float32Array;
  /** Each context's place in the table, from 1. A context gets one when it is first seen, and most never are. */
  readonly #places: Uint16Array;
  #used = 1;
  readonly #stride: number;
  #slot = 0;
  #origin = 0;

  static contexts(size: number, view: View, depth: number, relative: boolean): number {
    return size ** ((view === 'both' ? 2 * depth : depth) - Number(relative));
  }

  constructor(
    private readonly game: Game,
    private readonly view: View,
    private readonly depth: number,
    private readonly relative: boolean,
  ) {
    this.#stride = 2 * game.size + 1;
    this.#table = new Float32Array(FORECASTS * this.#stride);
    this.#places = new Uint16Array(Tally.contexts(game.size, view, depth, relative)).fill(1, 0, 1);
  }

  get bytes(): number {
    return this.#table.byteLength + this.#places.byteLength;
  }

  /** Counts the round just played, then moves to the context that it leaves. Histories are newest first. */
  observe(mine: Uint8Array, theirs: Uint8Array): void {
    const { size, payoffs } = this.game;
    const table = this.#table;
    for (let forecast = 0; forecast < FORECASTS; forecast++) {
      const seen = this.#step((forecast & 1 ? mine : theirs)[0]);
      const fade = FADES[forecast >> 1];
      const at = this.#slot + forecast * this.#stride;
      for (let gesture = 0; gesture < size; gesture++) {
        table[at + gesture] *= fade;
        table[at + size + gesture] = fade * table[at + size + gesture] - payoffs[seen * size + gesture];
      }
      table[at + seen]++;
      table[at + 2 * size] = fade * table[at + 2 * size] + 1;
    }

    const lead = this.view === 'mine' ? mine : theirs;
    this.#origin = this.relative ? lead[0] : 0;
    let context = 0;
    for (let ago = 0; ago < this.depth; ago++) {
      if (ago > 0 || !this.relative) context = context * size + this.#step(lead[ago]);
      if (this.view === 'both') context = context * size + this.#step(mine[ago]);
    }
    this.#enter(context);
  }

  /** Writes its forecasts into `out`, from `offset` on, laid out as `Forecasts` describes. */
  forecast(out: Float64Array, offset: number): void {
    const { size } = this.game;
    const table = this.#table;
    for (let forecast = 0; forecast < FORECASTS; forecast++) {
      const from = this.#slot + forecast * this.#stride;
      const to = offset + forecast * 2 * size;
      const total = table[from + 2 * size];
      // The extra 1 makes a context that has been seen only once or twice speak softly.
      const scale = 1 / (total + 1);
      const mean = total / size;
      for (let gesture = 0; gesture < size; gesture++) {
        const step = this.#step(gesture);
        out[to + gesture] = (table[from + step] - mean) * scale;
        out[to + size + gesture] = table[from + size + step] * scale;
      }
    }
  }

  #enter(context: number): void {
    const width = FORECASTS * this.#stride;
    this.#places[context] ||= ++this.#used;
    this.#slot = (this.#places[context] - 1) * width;
    if (this.#slot < this.#table.length) return;
    const grown = new Float32Array(Math.min(this.#places.length, Math.ceil(1.3 * this.#used) + 4) * width);
    grown.set(this.#table);
    this.#table = grown;
  }

  #step(gesture: number): number {
    return gesture < this.#origin ? gesture - this.#origin + this.game.size : gesture - this.#origin;
  }
}
