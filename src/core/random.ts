export interface Random {
  /** A whole number from 0 up to but not including `bound` (at most 2³⁰), each equally likely. */
  int(bound: number): number;
}

const RANGE = 2 ** 30;

/** A number from 0 up to but not including 1. */
export const fraction = (random: Random): number => random.int(RANGE) / RANGE;

/** An index, drawn in proportion to its weight. */
export function weighted(random: Random, weights: readonly number[]): number {
  let left = fraction(random) * weights.reduce((sum, weight) => sum + weight);
  for (let index = 0; index < weights.length; index++) {
    left -= weights[index];
    if (left < 0) return index;
  }
  return weights.findLastIndex((weight) => weight > 0);
}

/** A repeatable generator. Each `stream` of one seed is independent of the others. */
export function seeded(seed: number, ...stream: number[]): Random {
  const words = [seed % 2 ** 32, Math.floor(seed / 2 ** 32), ...stream];
  const lane = (salt: number) => words.reduce((hash, word) => scramble(hash ^ word) + salt, scramble(salt));
  return new Xoshiro(Int32Array.from([1, 2, 3, 4], (n) => lane(Math.imul(n, 0x9e3779b9))));
}

/** MurmurHash3's finaliser, so that neighbouring seeds start far apart. */
function scramble(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** Blackman and Vigna's xoshiro128**. */
export class Xoshiro implements Random {
  #a = 0;
  #b = 0;
  #c = 0;
  #d = 0;

  constructor(state: Int32Array) {
    [this.#a, this.#b, this.#c, this.#d] = state;
  }

  int(bound: number): number {
    for (;;) {
      // Thirty bits stay a small integer in V8, which keeps the division cheap.
      const bits = this.next() >>> 2;
      const value = bits % bound;
      // The last, partial run of values would favour the low ones, so it is drawn again.
      if (bits - value <= RANGE - bound) return value;
    }
  }

  next(): number {
    const a = this.#a;
    const b = this.#b;
    const c = this.#c ^ a;
    const d = this.#d ^ b;
    this.#a = a ^ d;
    this.#b = b ^ c;
    this.#c = c ^ (b << 9);
    this.#d = rotate(d, 11);
    return Math.imul(rotate(Math.imul(b, 5), 7), 9);
  }
}

const rotate = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
