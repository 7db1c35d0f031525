// Players who run the champion's own code. They know its plan and its stake in each round, but not its random draws.
import { equilibrium } from '../../dist/analysis/equilibrium.js';
import { ABSTAIN, Game } from '../../dist/bots/champion/game.js';
import { createPlanner } from '../../dist/bots/champion/planner.js';
import { Stake } from '../../dist/bots/champion/stake.js';
import { strategy } from '../../dist/bots/index.js';
import { MAX_ROUNDS } from '../../dist/core/format.js';
import { seeded } from '../../dist/core/index.js';
import { race } from './fixed-lines.js';

/** Payoffs are the player's. */
const [WIN, DRAW, LOSS] = [1, 0, -1];
/** How many rounds the schemer looks ahead. */
const HORIZON = 20;
/** Makes a win now worth a little more than the same win later, or the schemer would put it off for ever. */
const HASTE = 0.9999;

/** A position holds the wins that the player (`own`) and the champion (`other`) still need, and the champion's stake. */
const advance = ({ own, other, stake }, againstPlan, payoff) => ({
  own: own - Number(payoff === WIN),
  other: other - Number(payoff === LOSS),
  stake: stake.after(-againstPlan, -payoff),
});

/** The player's choices: one gesture for each way of faring against the plan and against the optimal mix. */
function choicesAgainst(rules, plan) {
  const mix = equilibrium(rules);
  const choices = new Map();
  for (const gesture of rules.gestures.keys()) {
    const againstPlan = plan === ABSTAIN ? DRAW : rules.payoff(gesture, plan);
    const againstMix = [WIN, DRAW, LOSS].map((payoff) => ({
      payoff,
      odds: mix.reduce((sum, share, theirs) => sum + (rules.payoff(gesture, theirs) === payoff ? share : 0), 0),
    }));
    const kind = [againstPlan, ...againstMix.map(({ odds }) => odds.toFixed(6))].join();
    if (!choices.has(kind)) choices.set(kind, { gesture, againstPlan, againstMix });
  }
  return [...choices.values()];
}

/** Plays for a draw until the champion is sure to follow its plan or one win would end the match, then beats the plan. */
export function drawer(rules) {
  const { counter } = Game.of(rules);
  return (plan, { own, stake }) => {
    if (plan === ABSTAIN) return counter[0];
    return stake.chance === 1 || own === 1 ? counter[plan] : plan;
  };
}

/** Takes a lead, plays to lose until the champion is sure to follow its plan, and then draws until the rounds run out. */
export function staller(rules) {
  const { counter } = Game.of(rules);
  return (plan, { own, other, stake }) => {
    if (plan === ABSTAIN) return counter[0];
    const loser = rules.gestures.findIndex((_, gesture) => rules.payoff(gesture, plan) === LOSS);
    if (own >= other || own === 1) return counter[plan];
    return stake.chance === 1 ? plan : loser;
  };
}

/**
 * Works out by dynamic programming whether to win, draw or lose against the plan. It may lose on purpose to raise the
 * stake, and may sit on a lead until the last round. It expects later plans to offer the same choices as the present one.
 */
export function schemer(rules) {
  const solvers = new Map();
  return (plan, position) => {
    if (!solvers.has(plan)) solvers.set(plan, solver(choicesAgainst(rules, plan), plan !== ABSTAIN));
    return solvers.get(plan)(position);
  };
}

function solver(choices, hasPlan) {
  const known = new Map();

  function worthOfChoice({ againstPlan, againstMix }, position, roundsLeft) {
    const chance = hasPlan ? position.stake.chance : 0;
    let sum = 0;
    for (const { payoff, odds } of againstMix) {
      const likelihood = (1 - chance) * odds + (payoff === againstPlan ? chance : 0);
      if (likelihood > 0) sum += likelihood * worth(advance(position, againstPlan, payoff), roundsLeft - 1);
    }
    return HASTE * sum;
  }

  /** The player's chance of winning the match. */
  function worth(position, roundsLeft) {
    const { own, other, stake } = position;
    if (own === 0 || other === 0) return Number(own === 0);
    const canSitOnLead = hasPlan && stake.chance === 1 && own < other;
    if (roundsLeft === 0) return canSitOnLead ? 1 : race(own, other);
    // Stakes that are nearly the same share an answer, which keeps the table small.
    const key = [own, other, roundsLeft, Math.round(50 * stake.earned), Math.round(50 * stake.chance)].join();
    if (!known.has(key)) {
      known.set(key, Math.max(...choices.map((choice) => worthOfChoice(choice, position, roundsLeft))));
    }
    return known.get(key);
  }

  return (position) => {
    const worths = choices.map((choice) => worthOfChoice(choice, position, HORIZON));
    return choices[worths.indexOf(Math.max(...worths))].gesture;
  };
}

function winsMatch(rules, firstTo, choose, seed) {
  const champion = strategy('champion').create({ rules, rounds: MAX_ROUNDS, random: seeded(seed) });
  const planner = createPlanner(Game.of(rules));
  let position = { own: firstTo, other: firstTo, stake: new Stake() };
  for (let round = 0; round < MAX_ROUNDS && position.own > 0 && position.other > 0; round++) {
    const plan = planner.plan();
    const gesture = choose(plan, position);
    const theirs = champion.choose();
    champion.observe(theirs, gesture);
    planner.observe(theirs, gesture);
    position = advance(position, plan === ABSTAIN ? DRAW : rules.payoff(gesture, plan), rules.payoff(gesture, theirs));
  }
  // Whoever leads when the rounds run out has won.
  return position.own < position.other;
}

/** The share of seeded matches that one of the players above wins against the champion. */
export function informedShare(rules, firstTo, player, matches) {
  const choose = player(rules);
  let won = 0;
  for (let seed = 0; seed < matches; seed++) won += Number(winsMatch(rules, firstTo, choose, seed));
  return won / matches;
}
