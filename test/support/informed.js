// Players who run the champion's own code. They know its plan and its stake in each round, but not its random draws.
import { equilibrium } from '../../dist/analysis/equilibrium.js';
import { ABSTAIN, Game } from '../../dist/bots/champion/game.js';
import { createMatchPlanner } from '../../dist/bots/champion/habits.js';
import { MatchStake } from '../../dist/bots/champion/match-stake.js';
import { Prospects } from '../../dist/bots/champion/prospects.js';
import { strategy } from '../../dist/bots/index.js';
import { defineRules, MAX_ROUNDS, seeded } from '../../dist/core/index.js';

/** Payoffs are the player's. */
const [WIN, DRAW, LOSS] = [1, 0, -1];

const RING = [...'abcdefghi'];

/** Each of nine gestures beats only the next, so seven rounds in nine are drawn. */
export const MOSTLY_DRAWS = defineRules({
  name: 'mostly-draws',
  beats: Object.fromEntries(RING.map((gesture, at) => [gesture, [RING[(at + 1) % 9]]])),
  draws: RING.flatMap((gesture, at) => [2, 3, 4].map((ahead) => [gesture, RING[(at + ahead) % 9]])),
});

// A player is given the champion's stake and its chance of following the plan, and says how to fare against that plan.
// In a position, `mine` is the wins that the champion still needs, and `theirs` the wins that the player does.

/** Beats the plan in every round. */
export const beater = () => WIN;

/** Plays for a draw until the champion is sure to follow its plan or one win would end the match, then beats the plan. */
export const drawer = ({ position }, chance) => (chance === 1 || position.theirs === 1 ? WIN : DRAW);

/** Takes a lead, plays to lose until the champion is sure to follow its plan, and then draws until the rounds run out. */
export function staller({ position: { mine, theirs } }, chance) {
  if (theirs >= mine || theirs === 1) return WIN;
  return chance === 1 ? DRAW : LOSS;
}

/** Loses on purpose to raise the stake whenever it has fallen low, unless that could end the match. */
export const sacrificer = ({ position }, chance) => (chance < 0.1 && position.mine > 2 ? LOSS : WIN);

export const INFORMED = [beater, drawer, staller, sacrificer];

const isOver = ({ mine, theirs, roundsLeft }) => mine === 0 || theirs === 0 || roundsLeft === 0;

/** Whoever leads when the rounds run out has won. */
const hasWon = ({ mine, theirs }) => theirs < mine;

/** The mean worth of the stake that a round leaves, over all that the champion may play in it. */
function meanAfter(rules, stake, plan, gesture, worth) {
  const chance = stake.chance(plan);
  // Replies with the same payoff leave the same stake, so one can stand for them all.
  const outcomes = new Map();
  for (const [reply, share] of equilibrium(rules).entries()) {
    const payoff = rules.payoff(gesture, reply);
    const odds = (1 - chance) * share + (reply === plan ? chance : 0);
    if (odds > 0) outcomes.set(payoff, { reply, odds: odds + (outcomes.get(payoff)?.odds ?? 0) });
  }
  return [...outcomes.values()].reduce(
    (sum, { reply, odds }) => sum + odds * worth(stake.after(plan, reply, gesture)),
    0,
  );
}

/** Every pair of a plan and a gesture, leaving out those that fare just like another. */
function distinctChoices(rules, plans) {
  const { againstMix } = Prospects.of(rules);
  const choices = new Map();
  for (const plan of plans) {
    for (const [gesture, { win, loss }] of againstMix.entries()) {
      const againstPlan = plan === ABSTAIN ? 'no plan' : rules.payoff(gesture, plan);
      choices.set([againstPlan, win.toFixed(9), loss.toFixed(9)].join(), { plan, gesture });
    }
  }
  return [...choices.values()];
}

/**
 * The exact share of matches that the best possible player wins, by dynamic programming on the stake's state. This player
 * even picks the champion's plans, from `plans`. The states multiply with the rounds, unless the champion always abstains.
 */
export function bestShare(rules, firstTo, rounds, plans = [ABSTAIN, ...Game.of(rules).sound]) {
  const choices = distinctChoices(rules, plans);
  const budgetMatters = plans.some((plan) => plan !== ABSTAIN);
  const known = new Map();

  function worth(stake) {
    const { position, budget } = stake;
    if (isOver(position)) return Number(hasWon(position));
    const key = [position.mine, position.theirs, position.roundsLeft, budgetMatters && budget.toFixed(9)].join();
    if (!known.has(key)) {
      known.set(key, Math.max(...choices.map(({ plan, gesture }) => meanAfter(rules, stake, plan, gesture, worth))));
    }
    return known.get(key);
  }
  return worth(MatchStake.opening(rules, firstTo, rounds));
}

/** Of the gestures that fare as wanted against the plan, the one that does best against the optimal mix. */
function gestureFor(rules, plan, wanted, isAhead) {
  const { againstMix } = Prospects.of(rules);
  const fits = (gesture) => plan !== ABSTAIN && rules.payoff(gesture, plan) === wanted;
  // Between gestures that gain the same, a leader prefers the one that draws most, and one who trails the opposite.
  const merits = againstMix.map(
    ({ win, loss }, at) => 2 * Number(fits(at)) + win - loss + (isAhead ? -win : win) / 1000,
  );
  return merits.indexOf(Math.max(...merits));
}

/** `luck` is how much the champion's random draws changed the player's prospects. Its mean is zero. */
function playMatch(rules, firstTo, player, seed) {
  const champion = strategy('champion').create({ rules, rounds: MAX_ROUNDS, firstTo, random: seeded(seed) });
  const planner = createMatchPlanner(Game.of(rules));
  const prospects = ({ position }) => Prospects.of(rules).at(position);
  let stake = MatchStake.opening(rules, firstTo, MAX_ROUNDS);
  let luck = 0;
  while (!isOver(stake.position)) {
    const plan = planner.plan();
    const gesture = gestureFor(rules, plan, player(stake, stake.chance(plan)), hasWon(stake.position));
    const expected = meanAfter(rules, stake, plan, gesture, prospects);
    const reply = champion.choose();
    champion.observe(reply, gesture);
    planner.observe(reply, gesture);
    stake = stake.after(plan, reply, gesture);
    luck += prospects(stake) - expected;
  }
  return { won: Number(hasWon(stake.position)), luck };
}

/**
 * The share of seeded matches that one of the players above wins against the champion: as counted, and less the player's
 * luck. Both have the same mean, but a few matches are enough to measure the second.
 */
export function informedShare(rules, firstTo, player, matches) {
  const played = Array.from({ length: matches }, (_, seed) => playMatch(rules, firstTo, player, seed));
  const mean = (value) => played.reduce((sum, match) => sum + value(match), 0) / matches;
  return { counted: mean(({ won }) => won), withoutLuck: mean(({ won, luck }) => won - luck) };
}
