// A family of bots that make plans from matches in the history, score them, and play the leader.
import { Recall } from '../echo.ts';
import { best, safeMove } from '../replies.ts';
import type { Setting, Strategy } from '../strategy.ts';

/** A plan's next score, given what it would have earned. */
type Scoring = (score: number, earned: number) => number;

const fading =
  (fade: number): Scoring =>
  (score, earned) =>
    fade * score + earned;

export const secondGuess: Strategy = {
  name: 'second-guess',
  description: 'Matches history six ways, bluffs three levels deep, and follows whichever is winning now.',
  create: (setting) => guesser(setting, [20], [fading(0.85)]),
};

export const quickGuess: Strategy = {
  name: 'quick-guess',
  description: 'As second-guess, with short matches too, and halves its trust in a plan at each loss.',
  create: (setting) => guesser(setting, [20, 3, 1], [(score, earned) => (earned < 0 ? 0.5 : 0.95) * score + earned]),
};

export const deepGuess: Strategy = {
  name: 'deep-guess',
  description: 'As second-guess, with short matches too, over whichever of three horizons is doing best.',
  create: (setting) => guesser(setting, [12, 4, 1], [0.7, 0.93, 0.99].map(fading)),
};

/** `limits` are the lengths past which matches count as equal. Each scoring keeps its own account of every plan. */
function guesser(setting: Setting, limits: number[], scorings: Scoring[]) {
  const { rules, random } = setting;
  const beat = rules.gestures.map((_, gesture) =>
    Math.max(
      0,
      rules.gestures.findIndex((_, reply) => rules.payoff(reply, gesture) > 0),
    ),
  );
  const recall = new Recall();
  const accounts = scorings.map((scoring) => ({ scoring, scores: new Float64Array(18 * limits.length), record: 0 }));
  const keepRecord = fading(0.95);
  let plans: (number | undefined)[] = [];
  return {
    choose() {
      const { scores } = accounts[best(accounts.length, random, (at) => accounts[at].record)];
      const leader = best(scores.length, random, (plan) => scores[plan]);
      return (scores[leader] > 0 ? plans[leader] : undefined) ?? safeMove(setting);
    },
    observe(mine: number, theirs: number) {
      const earned = plans.map((plan) => (plan === undefined ? 0 : rules.payoff(plan, theirs)));
      for (const account of accounts) {
        const { scoring, scores } = account;
        account.record = keepRecord(account.record, earned[scores.indexOf(Math.max(...scores))] ?? 0);
        for (const [at, gain] of earned.entries()) scores[at] = scoring(scores[at], gain);
      }
      recall.observe(mine, theirs);
      const sequels = limits.flatMap((limit) => recall.sequels(limit));
      const deeper = (level: typeof plans) => level.map((guess) => (guess === undefined ? guess : beat[guess]));
      const first = deeper(sequels.flatMap((sequel) => [sequel?.theirs, sequel?.mine]));
      const second = deeper(first);
      plans = first.concat(second, deeper(second));
    },
  };
}
