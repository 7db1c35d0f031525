import type { Strategy } from '../strategy.ts';

export const random: Strategy = {
  name: 'random',
  description: 'Plays every gesture equally often.',
  create({ rules, random }) {
    const size = rules.gestures.length;
    return { choose: () => random.int(size), observe() {} };
  },
};
