import type { Strategy } from '../strategy.ts';

export const biased: Strategy = {
  name: 'biased',
  description: 'Plays the first gesture half of the time, and otherwise any.',
  create({ rules, random }) {
    const size = rules.gestures.length;
    return { choose: () => (random.int(2) ? 0 : 1 + random.int(size - 1)), observe() {} };
  },
};
