// Seeded matches between the champion and a bot that knows nothing of it.
import { strategy } from '../../dist/bots/index.js';
import { MAX_ROUNDS, seeded } from '../../dist/core/index.js';

export const ALWAYS_ROCK = { name: 'always rock', create: () => ({ choose: () => 0, observe() {} }) };

function championWins(rules, firstTo, opponent, seed) {
  const seat = (bot, stream) => bot.create({ rules, rounds: MAX_ROUNDS, firstTo, random: seeded(stream) });
  const [champion, other] = [seat(strategy('champion'), seed), seat(opponent, 1e6 + seed)];
  let [wins, losses] = [0, 0];
  for (let round = 0; round < MAX_ROUNDS && Math.max(wins, losses) < firstTo; round++) {
    const [mine, theirs] = [champion.choose(), other.choose()];
    champion.observe(mine, theirs);
    other.observe(theirs, mine);
    wins += Number(rules.payoff(mine, theirs) > 0);
    losses += Number(rules.payoff(mine, theirs) < 0);
  }
  return wins > losses;
}

/** The share of matches to so many wins that the champion takes. */
export function championShare(rules, firstTo, opponent, matches) {
  const seeds = Array.from({ length: matches }, (_, seed) => seed);
  return seeds.filter((seed) => championWins(rules, firstTo, opponent, seed)).length / matches;
}
