// Speaks the `exec:` protocol for a JavaScript strategy. A process and a sandbox both run this, so they play alike.
import type { Bot, Strategy } from '../bots/strategy.ts';
import { seeded } from '../core/random.ts';
import { Rules } from '../core/rules.ts';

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
      const { name, gestures, beats, rounds, seed } = JSON.parse(line);
      const rules = new Rules(name, gestures, winsOf(beats));
      match = { rules, bot: strategy.create({ rules, rounds, random: seeded(seed) }) };
    }
    mine = await match.bot.choose();
    const gesture = typeof mine === 'number' ? match.rules.gestures[mine] : undefined;
    if (gesture !== undefined) return `${gesture}`;
    throw new Error(`choose() gave the unknown gesture ${JSON.stringify(mine)}; return a position in rules.gestures.`);
  };
}

const winsOf = (beats: Record<string, string[]>) =>
  Object.entries(beats).flatMap(([winner, losers]) => losers.map((loser) => ({ winner, loser, verb: 'beats' })));

/** What a module threw, with its place if that is in the file at `path`, whose URL is `url`. */
export function describeThrow(error: unknown, path: string, url: string): string {
  const stack = String((error as Error | undefined)?.stack);
  const line = (stack.split(`${url}:`)[1] ?? stack.split(`${path}:`)[1])?.match(/^\d+/);
  return line ? `${path}, line ${line}: ${error}` : String(error);
}
