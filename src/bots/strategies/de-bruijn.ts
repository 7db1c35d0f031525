import type { Strategy } from '../strategy.ts';

/** The sequence is at most this long, unless runs of two already make it longer. */
const LONGEST = 100;

export const deBruijn: Strategy = {
  name: 'de-bruijn',
  description: 'Follows a fixed sequence that holds every run of a few gestures once.',
  create({ rules }) {
    const size = rules.gestures.length;
    const contexts = size ** Math.max(1, Math.floor(Math.log(LONGEST) / Math.log(size)) - 1);
    // Martin's rule: after each context, play the highest gesture that has not yet followed it.
    const visits = new Uint8Array(contexts);
    let context = 0;
    return {
      choose: () => size - 1 - visits[context],
      observe(mine) {
        visits[context] = (visits[context] + 1) % size;
        context = (context * size + mine) % contexts;
      },
    };
  },
};
