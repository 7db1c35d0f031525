import { Forecasts } from './forecasts.ts';
import { ABSTAIN, type Game } from './game.ts';
import { Mixer } from './mixer.ts';
import { Opening } from './opening.ts';
import { LEVELS, makePlans } from './plans.ts';
import { Selector } from './selector.ts';
import { Vote } from './vote.ts';

const FADES = [0.7, 0.93, 0.985, 0.999];

export interface Planner {
  /** The gesture for the coming round, or `ABSTAIN`. */
  plan(): number;
  observe(mine: number, theirs: number): void;
  bytes(): number;
}

/** Parts 1 to 6, joined up. They use no randomness, so anyone who has seen the rounds can work out the plan. */
export function createPlanner(game: Game): Planner {
  const forecasts = new Forecasts(game);
  const plans = new Uint8Array(forecasts.count * LEVELS).fill(ABSTAIN);
  const selectors = FADES.map((fade) => new Selector(game, plans, { fade }));
  const mixers = [new Mixer(game, forecasts.rows, 0.05, 1), new Mixer(game, forecasts.rows, 0.2, 0.98)];
  const vote = new Vote(game, 2 * selectors.length + mixers.length);
  const opening = new Opening(game);
  let plan = ABSTAIN;

  return {
    plan: () => plan,
    bytes: () => forecasts.bytes,
    observe(mine, theirs) {
      const earned = game.earnings[theirs];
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
}
