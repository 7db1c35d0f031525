// Speaks the `exec:` protocol for a JavaScript strategy. A process and a sandbox both run this, so they play alike.
import type { Bot, Strategy } from '../bots/strategy.ts';
import { fraction, type Random, seeded } from '../core/random.ts';
import { Rules } from '../core/rules.ts';

/** `Math.random` has a stream of its own, so that using it does not shift the `random` that a bot is handed. */
const MATH_STREAM = 1;
const LARGEST_BOUND = 2 ** 30;

/** Call this before the module is loaded, since it may draw numbers as it loads. */
export function seedMathRandom(seed: number): void {
  const stream = seeded(seed, MATH_STREAM);
  // One draw has 30 bits, and a second brings them up to the 53 that a number can hold.
  Math.random = () => (stream.int(2 ** 23) + fraction(stream)) / 2 ** 23;
}

/** Asked to pick from an empty list, a bare stream would draw for ever, and the bot would only seem to be slow. */
function checkedStream(seed: number): Random {
  const stream = seeded(seed);
  const draw = stream.int.bind(stream);
  stream.int = (bound) => {
    if (bound >= 1 && bound <= LARGEST_BOUND) return draw(bound);
    throw new RangeError(`random.int(${bound}) needs a number from 1 to ${LARGEST_BOUND}.`);
  };
  return stream;
}

/** Gives a function that answers each line of one match with a gesture's name. */
export function modulePlayer(strategy: Strategy | undefined): (line: string) => Promise<string> {
  if (typeof strategy?.create !== 'function') throw new Error('The default export needs a create(setting) function.');
  let match: { rules: Rules; bot: Bot } | undefined;
  let mine = 0;
  return async (line) => {
    if (match) {
      // The bot's own gesture follows a tab when what was played is not what it chose, as in a resumed match.
      const [theirs, played] = line.split('\t');
      match.bot.observe?.(played === undefined ? mine : match.rules.index(played), match.rules.index(theirs));
    } else {
      const { name, gestures, beats, rounds, seed, firstTo } = JSON.parse(line);
      const rules = new Rules(name, gestures, winsOf(beats));
      const bot = strategy.create({ rules, rounds, random: checkedStream(seed), ...(firstTo && { firstTo }) });
      if (typeof bot?.choose !== 'function')
        throw new Error('create() must return an object with a choose() function, and so cannot be async.');
      match = { rules, bot };
    }
    mine = await match.bot.choose();
    const gesture = typeof mine === 'number' ? match.rules.gestures[mine] : undefined;
    if (gesture !== undefined) return `${gesture}`;
    throw new Error(`choose() gave the unknown gesture ${JSON.stringify(mine)}; return a position in rules.gestures.`);
  };
}

const winsOf = (beats: Record<string, string[]>) =>
  Object.entries(beats).flatMap(([winner, losers]) => losers.map((loser) => ({ winner, loser, verb: 'beats' })));
