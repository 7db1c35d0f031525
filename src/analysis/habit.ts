import type { Rules } from '../core/rules.ts';

/** A round, as the positions of the player's gesture and of their opponent's. */
export interface Turn {
  mine: number;
  theirs: number;
}

/** Some of a match's rounds, oldest first, and the rules that they were played under. */
export interface Stretch {
  rules: Rules;
  turns: readonly Turn[];
}

interface Habit {
  text: string;
  /** How often the player could have followed it, how often they did, and how often chance alone would have. */
  occasions: number;
  followed: number;
  byChance: number;
  /** How many habits of its kind were tried, since the best of many looks striking by luck. */
  tried: number;
}

/** A way of choosing a gesture from the round before. */
interface Reply {
  text: string;
  /** The rounds after which it applies, if not all. */
  after?(last: Turn): boolean;
  fits(next: number, last: Turn): boolean;
  /** How many gestures fit, if not just one. */
  choices?(last: Turn): number;
  tried: number;
}

/** A habit must be less likely than this to be chance. */
const MOST_LUCK = 0.02;

/** The habit least likely to be chance, or null when none stands out. No pattern runs from one match into the next. */
export function clearestHabit(rules: Rules, matches: readonly (readonly Turn[])[]): string | null {
  return clearestHabitIn(matches.map((turns) => ({ rules, turns })));
}

/** The same for matches whose rules may differ. A gesture is known by its name, and a round is judged by its own rules. */
export function clearestHabitIn(stretches: readonly Stretch[]): string | null {
  const played = [...byRules(stretches)];
  const replyCounts = played.flatMap(([rules, matches]) => replies(rules).map((reply) => count(reply, rules, matches)));
  const rounds = stretches.reduce((sum, { turns }) => sum + turns.length, 0);
  const favouriteCounts = played.flatMap(([rules, matches]) => favourites(rules, matches.flat()));
  // A favourite is out of all the rounds, even those whose rules lacked it, so that it agrees with a count of gestures.
  const favoured = addUp(favouriteCounts).map((habit) => ({ ...habit, occasions: rounds }));
  const habits = [...favoured, ...addUp(replyCounts)];
  let clearest: string | null = null;
  let least = Math.log(MOST_LUCK);
  for (const { text, occasions, followed, byChance, tried } of habits) {
    const luck = logLuck(followed, occasions, byChance / occasions) + Math.log(tried);
    if (luck < least) [clearest, least] = [`${text} (${followed} of ${occasions} times)`, luck];
  }
  return clearest;
}

/** The rounds of each match that has any, under its rules. */
function byRules(stretches: readonly Stretch[]): Map<Rules, Stretch['turns'][]> {
  const grouped = new Map<Rules, Stretch['turns'][]>();
  for (const { rules, turns } of stretches) {
    if (turns.length === 0) continue;
    const matches = grouped.get(rules) ?? [];
    matches.push(turns);
    grouped.set(rules, matches);
  }
  return grouped;
}

/** Makes one of all the counts of each habit. */
function addUp(counts: readonly Habit[]): Habit[] {
  const totals = new Map<string, Habit>();
  for (const { text, occasions, followed, byChance, tried } of counts) {
    const total = totals.get(text) ?? { text, occasions: 0, followed: 0, byChance: 0, tried };
    totals.set(text, total);
    total.occasions += occasions;
    total.followed += followed;
    total.byChance += byChance;
    total.tried = Math.max(total.tried, tried);
  }
  return [...totals.values()];
}

function favourites({ gestures }: Rules, turns: readonly Turn[]): Habit[] {
  const played = gestures.map(() => 0);
  for (const { mine } of turns) played[mine]++;
  return gestures.map((name, gesture) => ({
    text: `you favour ${name}`,
    occasions: turns.length,
    followed: played[gesture],
    byChance: turns.length / gestures.length,
    tried: gestures.length,
  }));
}

function replies(rules: Rules): Reply[] {
  const size = rules.gestures.length;
  const stays = (next: number, last: Turn) => next === last.mine;
  const switches = (next: number, last: Turn) => next !== last.mine;
  const allButOne = () => size - 1;
  const winnersAgainst: number[] = [];
  const countWinners = ({ theirs }: Turn) =>
    (winnersAgainst[theirs] ??= rules.gestures.filter((_, gesture) => rules.payoff(gesture, theirs) > 0).length);
  const wasWon = ({ mine, theirs }: Turn) => rules.payoff(mine, theirs) > 0;
  const wasLost = ({ mine, theirs }: Turn) => rules.payoff(mine, theirs) < 0;
  return [
    { text: 'you repeat your last gesture', fits: stays, tried: size },
    { text: 'you avoid repeating a gesture', fits: switches, choices: allButOne, tried: 2 },
    { text: 'you keep a gesture that won', after: wasWon, fits: stays, tried: size },
    { text: 'you switch after a loss', after: wasLost, fits: switches, choices: allButOne, tried: 2 },
    { text: 'you go through the gestures in order', fits: (next, last) => next === (last.mine + 1) % size, tried: 2 },
    { text: 'you go through the gestures backwards', fits: (next, last) => last.mine === (next + 1) % size, tried: 2 },
    { text: "you copy your opponent's last gesture", fits: (next, last) => next === last.theirs, tried: size },
    {
      text: 'you play what would have won the last round',
      fits: (next, last) => rules.payoff(next, last.theirs) > 0,
      choices: countWinners,
      tried: size,
    },
  ];
}

function count({ text, after, fits, choices, tried }: Reply, rules: Rules, matches: Stretch['turns'][]): Habit {
  const habit = { text, occasions: 0, followed: 0, byChance: 0, tried };
  for (const turns of matches) {
    for (let at = 1; at < turns.length; at++) {
      const last = turns[at - 1];
      if (after && !after(last)) continue;
      habit.occasions++;
      if (fits(turns[at].mine, last)) habit.followed++;
      habit.byChance += (choices?.(last) ?? 1) / rules.gestures.length;
    }
  }
  return habit;
}

/** Chernoff's bound on the log of the chance of at least `hits` in `trials`. */
function logLuck(hits: number, trials: number, chance: number): number {
  if (!(hits > trials * chance)) return 0;
  const term = (count: number, expected: number) => (count === 0 ? 0 : count * Math.log(count / expected));
  return -term(hits, trials * chance) - term(trials - hits, trials * (1 - chance));
}
