import { best } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const level: Strategy = {
  name: 'level',
  description: 'Plays a gesture that it has used least.',
  create({ rules, random }) {
    const uses = rules.gestures.map(() => 0);
    return {
      choose: () => best(uses.length, random, (gesture) => -uses[gesture]),
      observe(mine) {
        uses[mine]++;
      },
    };
  },
};
