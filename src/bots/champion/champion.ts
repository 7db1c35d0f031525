import { fraction } from '../../core/random.ts';
import { safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';
import { ABSTAIN, Game } from './game.ts';
import { createMatchPlanner } from './habits.ts';
import { MatchStake } from './match-stake.ts';
import { createPlanner } from './planner.ts';
import { PointStake, type Stake } from './stake.ts';

export const champion: Strategy = {
  name: 'champion',
  description: 'Weighs dozens of predictors, and falls back on the optimal mix when they fail.',
  create(setting) {
    const { rules, rounds, firstTo } = setting;
    const game = Game.of(rules);
    const planner = firstTo ? createMatchPlanner(game) : createPlanner(game);
    let stake: Stake = firstTo ? MatchStake.opening(rules, firstTo, rounds) : new PointStake(game);

    return {
      choose() {
        const plan = planner.plan();
        return plan !== ABSTAIN && fraction(setting.random) < stake.chance(plan) ? plan : safeMove(setting);
      },
      bytes: planner.bytes,
      observe(mine, theirs) {
        stake = stake.after(planner.plan(), mine, theirs);
        planner.observe(mine, theirs);
      },
    };
  },
};
