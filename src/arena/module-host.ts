// Runs a JavaScript strategy as an `exec:` program.
import { realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { modulePlayer, seedMathRandom } from './module-player.ts';

// Answers own standard output, so whatever the module prints goes to standard error.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const path = process.argv[2];
const url = pathToFileURL(realpathSync(path)).href;

/** What the module threw, with its place if that is in the module's own file. */
function describeThrow(error: unknown): string {
  const stack = String((error as Error | undefined)?.stack);
  const line = (stack.split(`${url}:`)[1] ?? stack.split(`${path}:`)[1])?.match(/^\d+/);
  return line ? `${path}, line ${line}: ${error}` : String(error);
}

process.on('uncaughtException', (error) => {
  console.error(describeThrow(error));
  process.exit(1);
});

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
let line = await lines.next();
// With no input there is no match, and the module is only loaded.
seedMathRandom(line.done ? 0 : JSON.parse(line.value).seed);

const exports = await import(url).catch((error) => {
  // A parser's error has no place in its stack. Only Node's own crash report gives the file and line.
  if (error instanceof SyntaxError && !error.stack?.includes(url)) process.removeAllListeners('uncaughtException');
  throw error;
});
// Promises that the module started as it loaded run out before its match begins, as they do in a sandbox.
await setImmediate();

const answerTo = modulePlayer(exports.default);
for (; !line.done; line = await lines.next()) answer(`${await answerTo(line.value)}\n`);
process.exit(0);
