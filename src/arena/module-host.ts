// Runs a JavaScript strategy as an `exec:` program.
import { realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { describeThrow, modulePlayer } from './module-player.ts';

// Answers own standard output, so whatever the module prints goes to standard error.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const url = pathToFileURL(realpathSync(process.argv[2])).href;

process.on('uncaughtException', (error) => {
  console.error(describeThrow(error, process.argv[2], url));
  process.exit(1);
});

const { default: strategy } = await import(url).catch((error) => {
  // A parser's error has no place in its stack. Only Node's own crash report gives the file and line.
  if (error instanceof SyntaxError && !error.stack?.includes(url)) process.removeAllListeners('uncaughtException');
  throw error;
});
const answerTo = modulePlayer(strategy);
for await (const line of createInterface({ input: process.stdin })) answer(`${await answerTo(line)}\n`);
process.exit(0);
