import type { Strategy } from '../strategy.ts';

export const cycle: Strategy = {
  name: 'cycle',
  description: 'Goes through the gestures in order.',
  create({ rules }) {
    let next = 0;
    return {
      choose: () => next,
      observe(mine) {
        next = (mine + 1) % rules.gestures.length;
      },
    };
  },
};
