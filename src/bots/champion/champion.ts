import { fraction } from '../../core/random.ts';
import { safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';
import { ABSTAIN, Game } from './game.ts';
import { createPlanner } from './planner.ts';
import { Stake } from './stake.ts';

export const champion: Strategy = {
  name: 'champion',
  description: 'Weighs dozens of predictors, and falls back on the optimal mix when they fail.',
  create(setting) {
    const game = Game.of(setting.rules);
    const planner = createPlanner(game);
    let stake = new Stake();

    return {
      choose() {
        const plan = planner.plan();
        return plan !== ABSTAIN && fraction(setting.random) < stake.chance ? plan : safeMove(setting);
      },
      bytes: planner.bytes,
      observe(mine, theirs) {
        const earned = game.earnings[theirs];
        stake = stake.after(earned[planner.plan()], earned[mine]);
        planner.observe(mine, theirs);
      },
    };
  },
};
