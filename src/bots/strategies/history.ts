import { Recall } from '../echo.ts';
import { counter, safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const history: Strategy = {
  name: 'history',
  description: 'Finds the longest earlier match of recent play, and beats what came next.',
  create(setting) {
    const recall = new Recall();
    return {
      choose() {
        const sequel = recall.sequels().find(Boolean);
        return sequel ? counter(setting, sequel.theirs) : safeMove(setting);
      },
      observe: (mine, theirs) => recall.observe(mine, theirs),
    };
  },
};
