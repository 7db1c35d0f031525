import { reactive } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const winStay: Strategy = {
  name: 'win-stay',
  description: 'Keeps a gesture that won, and otherwise moves on to the next.',
  create(setting) {
    const { rules } = setting;
    return reactive(setting, (mine, theirs) =>
      rules.payoff(mine, theirs) > 0 ? mine : (mine + 1) % rules.gestures.length,
    );
  },
};
