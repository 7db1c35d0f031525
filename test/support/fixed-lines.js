// Searches for the fixed line of gestures that beats the champion most often.
import { strategy } from '../../dist/bots/index.js';
import { seeded } from '../../dist/core/index.js';

/** The chance of winning `own` more rounds before losing `other` more, at even odds. */
const race = (own, other) => (own <= 0 ? 1 : other <= 0 ? 0 : (race(own - 1, other) + race(own, other - 1)) / 2);

/** Plays as far as the line goes. Gives the wins that each side still needs, and the champion's next gesture. */
function play(rules, firstTo, line, seed) {
  const bot = strategy('champion').create({ rules, rounds: 1000, firstTo, random: seeded(seed) });
  let [own, other, next] = [firstTo, firstTo, bot.choose()];
  for (const gesture of line) {
    own -= Number(rules.payoff(gesture, next) > 0);
    other -= Number(rules.payoff(gesture, next) < 0);
    if (own === 0 || other === 0) break;
    bot.observe(next, gesture);
    next = bot.choose();
  }
  return { own, other, next };
}

const mean = (count, value) => Array.from({ length: count }, (_, at) => value(at)).reduce((a, b) => a + b) / count;

/** The share of matches that a line wins, on seeds that no search has seen. After its end it plays at random. */
export const shareOf = (rules, firstTo, line, matches) =>
  mean(matches, (match) => {
    const { own, other } = play(rules, firstTo, line, 1e9 + match);
    return race(own, other);
  });

/** A beam search, which keeps `width` lines and tries each in `trials` matches. */
export function bestLine(rules, firstTo, width, trials) {
  let beam = [[]];
  for (let round = 0; round < 3 * firstTo; round++) {
    const longer = beam.flatMap((line) => {
      const states = Array.from({ length: trials }, (_, seed) => play(rules, firstTo, line, seed));
      return rules.gestures.map((_, gesture) => ({
        line: [...line, gesture],
        share: mean(trials, (trial) => {
          const { own, other, next } = states[trial];
          const payoff = own > 0 && other > 0 ? rules.payoff(gesture, next) : 0;
          return race(own - Number(payoff > 0), other - Number(payoff < 0));
        }),
      }));
    });
    beam = longer
      .sort((a, b) => b.share - a.share)
      .slice(0, width)
      .map(({ line }) => line);
  }
  return beam[0];
}
