// Runs a JavaScript strategy as an `exec:` program.
import { realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import type { Bot } from '../bots/strategy.ts';
import { defineRules } from '../core/define.ts';
import { seeded } from '../core/random.ts';
import type { Rules } from '../core/rules.ts';

// Answers own standard output, so whatever the module prints goes to standard error.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const url = pathToFileURL(realpathSync(process.argv[2])).href;

process.on('uncaughtException', (error) => {
  const line = error?.stack?.split(`${url}:`)[1]?.match(/^\d+/);
  console.error(line ? `${process.argv[2]}, line ${line}: ${error}` : String(error));
  process.exit(1);
});

const { default: strategy } = await import(url).catch((error) => {
  // A parser's error has no place in its stack. Only Node's own crash report gives the file and line.
  if (error instanceof SyntaxError && !error.stack?.includes(url)) process.removeAllListeners('uncaughtException');
  throw error;
});
if (typeof strategy?.create !== 'function') throw new Error('The default export needs a create(setting) function.');

let match: { rules: Rules; bot: Bot } | undefined;
let mine = 0;
for await (const line of createInterface({ input: process.stdin })) {
  if (match) {
    match.bot.observe?.(mine, match.rules.index(line));
  } else {
    const { name, gestures, beats, draws, rounds, seed } = JSON.parse(line);
    const rules = defineRules({ name, gestures, beats, draws });
    match = { rules, bot: strategy.create({ rules, rounds, random: seeded(seed) }) };
  }
  mine = await match.bot.choose();
  const gesture = typeof mine === 'number' ? match.rules.gestures[mine] : undefined;
  if (gesture === undefined) {
    throw new Error(`choose() gave the unknown gesture ${JSON.stringify(mine)}; return a position in rules.gestures.`);
  }
  answer(`${gesture}\n`);
}
process.exit(0);
