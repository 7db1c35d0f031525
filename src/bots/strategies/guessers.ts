import { Recall } from '../echo.ts';
import { best, safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

const FADE = 0.85;

export const secondGuess: Strategy = {
  name: 'second-guess',
  description: 'Matches history six ways, bluffs three levels deep, and follows whichever is winning now.',
  create(setting) {
    const { rules, random } = setting;
    const beat = rules.gestures.map((_, gesture) =>
      Math.max(
        0,
        rules.gestures.findIndex((_, reply) => rules.payoff(reply, gesture) > 0),
      ),
    );
    const recall = new Recall(20);
    const scores = new Float64Array(18);
    let plans: (number | undefined)[] = [];
    return {
      choose() {
        const leader = best(scores.length, random, (plan) => scores[plan]);
        return (scores[leader] > 0 ? plans[leader] : undefined) ?? safeMove(setting);
      },
      observe(mine, theirs) {
        for (const [at, plan] of plans.entries()) {
          scores[at] = FADE * scores[at] + (plan === undefined ? 0 : rules.payoff(plan, theirs));
        }
        recall.observe(mine, theirs);
        const guesses = recall.sequels().flatMap((sequel) => [sequel?.theirs, sequel?.mine]);
        const deeper = (level: typeof plans) => level.map((guess) => (guess === undefined ? guess : beat[guess]));
        const first = deeper(guesses);
        const second = deeper(first);
        plans = first.concat(second, deeper(second));
      },
    };
  },
};
