import { fraction } from '../../core/random.ts';
import { safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';
import { Forecasts } from './forecasts.ts';
import { ABSTAIN, Game } from './game.ts';
import { Mixer } from './mixer.ts';
import { Opening } from './opening.ts';
import { LEVELS, makePlans } from './plans.ts';
import { Selector } from './selector.ts';
import { Stake } from './stake.ts';
import { Vote } from './vote.ts';

const FADES = [0.7, 0.93, 0.985, 0.999];

export const champion: Strategy = {
  name: 'champion',
  description: 'Weighs dozens of predictors, and falls back on the optimal mix when they fail.',
  create(setting) {
    const game = Game.of(setting.rules);
    const forecasts = new Forecasts(game);
    const plans = new Uint8Array(forecasts.count * LEVELS).fill(ABSTAIN);
    const selectors = FADES.map((fade) => new Selector(game, plans, { fade }));
    const mixers = [new Mixer(game, forecasts.rows, 0.05, 1), new Mixer(game, forecasts.rows, 0.2, 0.98)];
    const vote = new Vote(game, 2 * selectors.length + mixers.length);
    const [opening, stake] = [new Opening(game), new Stake()];
    let plan = ABSTAIN;

    return {
      choose: () => (plan !== ABSTAIN && fraction(setting.random) < stake.chance ? plan : safeMove(setting)),
      bytes: () => forecasts.bytes,
      observe(mine, theirs) {
        const earned = game.earnings[theirs];
        stake.observe(earned[plan]);
        opening.observe(theirs, vote.choice);
        for (const selector of selectors) selector.learn(earned);
        for (const mixer of mixers) mixer.learn(theirs);
        vote.learn(earned);

        forecasts.observe(mine, theirs);
        makePlans(game, forecasts.rows, plans);
        const proposals = mixers.map((mixer) => mixer.propose());
        for (const selector of selectors) {
          selector.propose();
          proposals.push(selector.leader, selector.elected);
        }
        vote.hold(proposals);
        plan = opening.choose(vote.choice);
      },
    };
  },
};
