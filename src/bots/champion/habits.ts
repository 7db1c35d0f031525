import { ABSTAIN, type Game } from './game.ts';
import { createPlanner, type Planner } from './planner.ts';

/** By this round the planner has learnt any of these habits for itself. */
const LAST_ROUND = 10;

/** The last round, and how far along the list of gestures the opponent moved to reach it. */
interface Past {
  mine: number;
  theirs: number;
  step: number;
}

/** Gives the opponent's next gesture, as a place that may lie past the end of the list. */
type Habit = (past: Past) => number;

const repeats: Habit = ({ theirs }) => theirs;
const copies: Habit = ({ mine }) => mine;
const steps: Habit = ({ theirs, step }) => theirs + step;

/**
 * A match to a few wins is over before the planner has learnt anything. So for as long as the opponent has kept to some of
 * the plainest habits, this plans the best reply to all of those at once. Otherwise it leaves the plan to the planner.
 */
export function createMatchPlanner(game: Game): Planner {
  const { size } = game;
  const planner = createPlanner(game);
  let unbroken = [repeats, copies, steps];
  let past: Past | undefined;
  let round = 1;
  let reply = ABSTAIN;

  return {
    plan: () => (reply === ABSTAIN ? planner.plan() : reply),
    bytes: planner.bytes,
    observe(mine, theirs) {
      planner.observe(mine, theirs);
      const before = past;
      // The first step can be of any size, so it cannot break the habit of repeating one's step.
      const holds = (habit: Habit) => !before || (habit === steps && round === 2) || habit(before) % size === theirs;
      unbroken = round < LAST_ROUND ? unbroken.filter(holds) : [];
      const now = { mine, theirs, step: before ? (theirs - before.theirs + size) % size : 1 };
      reply = replyToAll(game, new Set(unbroken.map((habit) => habit(now) % size)));
      past = now;
      round++;
    },
  };
}

/** The reply that beats most of the guesses and loses to none, since one early loss would cost most of the stake. */
function replyToAll(game: Game, guesses: Set<number>): number {
  let [best, mostBeaten] = [ABSTAIN, 0];
  for (const reply of game.sound) {
    const payoffs = [...guesses].map((guess) => game.earnings[guess][reply]);
    const beaten = payoffs.filter((payoff) => payoff > 0).length;
    if (beaten > mostBeaten && !payoffs.includes(-1)) [best, mostBeaten] = [reply, beaten];
  }
  return best;
}
