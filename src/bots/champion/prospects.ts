import { equilibrium } from '../../analysis/equilibrium.ts';
import type { Rules } from '../../core/rules.ts';

/**
 * In a game where one gesture draws far more often than another, even the optimal mix loses to a player who sits on a lead.
 * Rating that player's prospects any higher would leave the champion nothing to stake against everyone else.
 */
const HIGHEST_WHEN_LEVEL = 0.65;
/** Keeps the odds of a decisive round finite. */
const NEARLY_CERTAIN = 1 - 1e-9;

/** Where a match to so many wins stands. */
export interface Position {
  /** The wins that the champion still needs. */
  mine: number;
  /** The wins that its opponent still needs. */
  theirs: number;
  roundsLeft: number;
}

/** How a gesture fares against the optimal mix. */
interface Odds {
  win: number;
  loss: number;
}

const known = new WeakMap<Rules, Prospects>();

/**
 * The opponent's chance of winning a match to so many wins, if the champion plays only the optimal mix from here on.
 * Where all gestures draw equally often it is exact, with a tie counted as half. Elsewhere it is an upper bound.
 */
export class Prospects {
  readonly againstMix: Odds[];
  /** Whoever leads when the rounds run out wins, so a leader wants few decisive rounds, and one who trails wants many. */
  readonly #slowestPace: number;
  readonly #fastestPace: number;
  readonly #whenLevel: number;

  static of(rules: Rules): Prospects {
    const prospects = known.get(rules) ?? new Prospects(rules);
    known.set(rules, prospects);
    return prospects;
  }

  private constructor(rules: Rules) {
    const mix = equilibrium(rules);
    const oddsOf = (gesture: number, payoff: number) =>
      mix.reduce((sum, share, other) => sum + (rules.payoff(gesture, other) === payoff ? share : 0), 0);
    this.againstMix = rules.gestures.map((_, gesture) => ({ win: oddsOf(gesture, 1), loss: oddsOf(gesture, -1) }));
    // No gesture wins more often than it loses, so none does better than a fair coin tossed at a pace between these two.
    this.#slowestPace = Math.min(NEARLY_CERTAIN, 2 * Math.min(...this.againstMix.map(({ loss }) => loss)));
    this.#fastestPace = Math.min(NEARLY_CERTAIN, 2 * Math.max(...this.againstMix.map(({ win }) => win)));
    this.#whenLevel = prospectsWhenLevel(this.#slowestPace, this.#fastestPace);
  }

  /** The leader wins if the lead lasts. If it does not, the match is level again. */
  at({ mine, theirs, roundsLeft }: Position): number {
    if (mine <= 0 || theirs <= 0) return Number(theirs <= 0);
    if (mine === theirs) return this.#whenLevel;
    const isAhead = theirs < mine;
    const pace = isAhead ? this.#slowestPace : this.#fastestPace;
    const lasts = chanceThatLeadLasts(Math.abs(mine - theirs), mine + theirs - 1, roundsLeft, pace);
    return lasts * Number(isAhead) + (1 - lasts) * this.#whenLevel;
  }
}

/** A level match favours the opponent by as much as a lead of one is safer at the slow pace than at the fast one. */
function prospectsWhenLevel(slow: number, fast: number): number {
  if (fast === 0) return 1 / 2;
  const saferOverManyRounds = Math.sqrt(fast / slow);
  const saferOverOneRound = (2 - slow) / (2 - fast);
  const safer = Math.max(saferOverManyRounds, saferOverOneRound);
  return Math.min(HIGHEST_WHEN_LEVEL, 1 - 1 / (1 + safer));
}

/**
 * The chance that tosses of a fair coin never wipe out a lead. Each of the rounds has a toss with the chance `pace`,
 * and the match is over after `mostTosses`.
 */
function chanceThatLeadLasts(lead: number, mostTosses: number, rounds: number, pace: number): number {
  // The number of tosses is binomial, and counts further than this from its mean are too rare to matter.
  const spread = 7 * Math.sqrt(rounds * pace * (1 - pace)) + 10;
  const fewest = Math.max(0, Math.floor(rounds * pace - spread));
  const most = Math.min(rounds, Math.ceil(rounds * pace + spread));

  let lasts = 1;
  // A lead can first be gone after as many tosses as it is long, and then after every second toss.
  let tossThatCanEndIt = lead;
  let endsThen = 2 ** -lead;
  let [weight, totalWeight, weightedSum] = [1, 0, 0];
  for (let tosses = fewest; tosses <= most; tosses++) {
    for (; tossThatCanEndIt <= Math.min(tosses, mostTosses); tossThatCanEndIt += 2) {
      lasts -= endsThen;
      endsThen *= (tossThatCanEndIt * (tossThatCanEndIt + 1)) / ((tossThatCanEndIt + 2) ** 2 - lead ** 2);
    }
    if (fewest >= mostTosses) return lasts;
    totalWeight += weight;
    weightedSum += weight * lasts;
    weight *= ((rounds - tosses) / (tosses + 1)) * (pace / (1 - pace));
  }
  return weightedSum / totalWeight;
}
