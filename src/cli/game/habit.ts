import type { Rules } from '../../core/rules.ts';

export interface Turn {
  mine: number;
  theirs: number;
}

/** Each occasion for a habit: whether it was followed, and how often chance alone would follow it. */
interface Habit {
  text: string;
  occasions: { followed: boolean; chance: number }[];
  /** How many habits of its kind were tried, since the best of many looks striking by luck. */
  tried: number;
}

/** The habit least likely to be chance, or null when none stands out. */
export function clearestHabit(rules: Rules, turns: readonly Turn[]): string | null {
  let clearest: string | null = null;
  let least = Math.log(0.02);
  for (const { text, occasions, tried } of habits(rules, turns)) {
    const followed = occasions.filter((occasion) => occasion.followed).length;
    const chance = occasions.reduce((sum, occasion) => sum + occasion.chance, 0) / occasions.length;
    const luck = logLuck(followed, occasions.length, chance) + Math.log(tried);
    if (luck < least) [clearest, least] = [`${text} (${followed} of ${occasions.length} times)`, luck];
  }
  return clearest;
}

function* habits(rules: Rules, turns: readonly Turn[]): Generator<Habit> {
  const { gestures } = rules;
  const size = gestures.length;
  const steps = turns.slice(1).map((turn, at) => ({ last: turns[at], next: turn.mine }));
  const habit = (
    text: string,
    when: (last: Turn) => boolean,
    fits: (next: number, last: Turn) => boolean,
    tried = 2,
  ) => ({
    text,
    tried,
    occasions: steps
      .filter(({ last }) => when(last))
      .map(({ last, next }) => ({
        followed: fits(next, last),
        chance: gestures.filter((_, gesture) => fits(gesture, last)).length / size,
      })),
  });
  const always = () => true;
  const stays = (next: number, last: Turn) => next === last.mine;
  const switches = (next: number, last: Turn) => next !== last.mine;

  for (const [gesture, name] of gestures.entries()) {
    const occasions = turns.map(({ mine }) => ({ followed: mine === gesture, chance: 1 / size }));
    yield { text: `you favour ${name}`, occasions, tried: size };
  }
  yield habit('you repeat your last gesture', always, stays, size);
  yield habit('you avoid repeating a gesture', always, switches);
  yield habit('you keep a gesture that won', (last) => rules.payoff(last.mine, last.theirs) > 0, stays, size);
  yield habit('you switch after a loss', (last) => rules.payoff(last.mine, last.theirs) < 0, switches);
  yield habit('you go through the gestures in order', always, (next, last) => next === (last.mine + 1) % size);
  yield habit('you go through the gestures backwards', always, (next, last) => last.mine === (next + 1) % size);
  yield habit("you copy your opponent's last gesture", always, (next, last) => next === last.theirs, size);
  yield habit(
    'you play what would have won the last round',
    always,
    (next, last) => rules.payoff(next, last.theirs) > 0,
    size,
  );
}

/** Chernoff's bound on the log of the chance of at least `hits` in `trials`. */
function logLuck(hits: number, trials: number, chance: number): number {
  if (!(hits > trials * chance)) return 0;
  const term = (count: number, expected: number) => (count === 0 ? 0 : count * Math.log(count / expected));
  return -term(hits, trials * chance) - term(trials - hits, trials * (1 - chance));
}
