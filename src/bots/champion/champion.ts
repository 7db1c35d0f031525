import { safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';
import { Forecasts } from './forecasts.ts';
import { Game } from './game.ts';
import { Mixer } from './mixer.ts';
import { ABSTAIN, LEVELS, makePlans } from './plans.ts';
import { Selector } from './selector.ts';
import { Vote } from './vote.ts';

const HORIZONS = [0.7, 0.9, 0.97, 0.995];

export const champion: Strategy = {
  name: 'champion',
  description: 'Weighs dozens of predictors, and falls back on the optimal mix when they fail.',
  create(setting) {
    const game = Game.of(setting.rules);
    const forecasts = new Forecasts(game);
    const plans = new Uint8Array(forecasts.count * LEVELS).fill(ABSTAIN);
    const selectors = HORIZONS.map((fade) => new Selector(game, plans, fade));
    const mixers = [new Mixer(game, forecasts.rows, 0.03, 1), new Mixer(game, forecasts.rows, 0.2, 0.98)];
    const vote = new Vote(game, 2 * selectors.length + mixers.length);
    const earned = new Float64Array(ABSTAIN + 1);

    return {
      choose: () => vote.choice ?? safeMove(setting),
      bytes: () => forecasts.bytes,
      observe(mine, theirs) {
        for (let gesture = 0; gesture < game.size; gesture++) earned[gesture] = setting.rules.payoff(gesture, theirs);
        for (const selector of selectors) selector.learn(earned);
        for (const mixer of mixers) mixer.learn(theirs);
        vote.learn(earned);

        forecasts.observe(mine, theirs);
        makePlans(game, forecasts, plans);
        const proposals = mixers.map((mixer) => mixer.propose());
        for (const selector of selectors) {
          selector.propose();
          proposals.push(selector.leader, selector.elected);
        }
        vote.hold(proposals);
      },
    };
  },
};
