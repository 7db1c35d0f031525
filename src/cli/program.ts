import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { MAX_ROUNDS, MAX_SEATS, USUAL_SEATS } from '../core/format.ts';
import { DEFAULT_PORT, portVariable } from './port.ts';

/** Takes the separators out of 1,000 or 1_000, but not out of 1,5, which may be a fraction. */
const ungroup = (text: string) => (/^\d+([,_'\s]\d{3})+$/.test(text) ? text.replace(/\D/g, '') : text);

const whole = (least: number, most: number) => (typed: string) => {
  const text = ungroup(typed);
  if (/^\d+(e\d+)?$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};
const count = whole(1, Number.MAX_SAFE_INTEGER);

function bestOf(text: string): number {
  const games = whole(1, 2 * MAX_ROUNDS - 1)(text);
  if (games % 2 === 1) return games;
  throw new InvalidArgumentError(
    `An even number can end level: give --first-to ${games / 2 + 1} or --rounds ${games}.`,
  );
}

function seconds(text: string): number {
  const isDecimal = /^(\d+|\d*\.\d+)$/.test(text);
  if (isDecimal && Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0 and up to 86400, such as 2 or 0.5.');
}

const answerSeconds = () =>
  new Option('--answer-seconds <n>', 'how long a module or a program may think (default: 5)').argParser(seconds);
const rules = () => new Option('--rules <rules>', 'a built-in rule set or a rule file').default('classic');
const seed = () => new Option('--seed <n>', 'replay a run exactly').argParser(whole(0, Number.MAX_SAFE_INTEGER));
const format = <const More extends string[]>(...more: More) =>
  new Option('--format <format>', 'how to print the result')
    .choices(['text', ...more] as const)
    .default('text' as const);

/** Each command is loaded only when it is run, so that `rps judge` never waits for the server's libraries. */
const run =
  <Args extends unknown[]>(load: () => Promise<{ default: (...args: Args) => unknown }>) =>
  async (...args: Args) =>
    void (await (await load()).default(...args));

const BOT =
  'a name from "rps bots", always:GESTURE, a JavaScript module or exec:COMMAND, with NAME= before it to name it';

export const program = new Command('rps')
  .description('Rock-paper-scissors, done properly.')
  .version(createRequire(import.meta.url)('../../package.json').version)
  // Errors are printed by whoever catches them, with what was probably meant.
  .configureOutput({ outputError() {} })
  .exitOverride();

program
  .command('simulate')
  .description('let two bots play')
  .addOption(rules())
  .option('--rounds <n>', 'how many rounds', count, 100)
  .option('--p1 <bot>', `${BOT} (default: always:rock, or always the first gesture)`)
  .option('--p2 <bot>', 'the second bot', 'random')
  .addOption(answerSeconds())
  .addOption(seed())
  .option('--summary', 'print the totals alone')
  .addOption(format('json', 'csv'))
  .action(run(() => import('./commands/simulate.ts')));

program
  .command('judge')
  .description('decide one round, as the first of two gestures sees it, or for a group of three or more')
  .argument('<gesture>')
  .argument('<opponent>')
  .argument('[others...]')
  .addOption(rules())
  .addOption(format('json'))
  .action(run(() => import('./commands/judge.ts')));

program
  .command('play')
  .description('play against a bot, or on a server')
  .option('--rules <rules>', 'a rule set or a rule file (default: classic)')
  .option('--bot <bot>', 'the opponent (default: champion)')
  .option('--first-to <n>', 'wins needed (default: 5; 2 in a quick match)', whole(1, MAX_ROUNDS))
  .addOption(
    new Option('--rounds <n>', 'play a fixed number of rounds').argParser(whole(1, MAX_ROUNDS)).conflicts('firstTo'),
  )
  .addOption(
    new Option('--best-of <n>', 'the same as --first-to (n + 1) / 2')
      .argParser(bestOf)
      .conflicts(['firstTo', 'rounds']),
  )
  .addOption(seed().conflicts('server'))
  .option('--server <url>', 'play on a server, resuming an unfinished match if there is one')
  .addOption(new Option('--invite', 'on a server: get a code for a friend').conflicts(['bot', 'join', 'quick']))
  .addOption(
    new Option('--join <code>', "on a server: take up a friend's invite, or a seat in a group").conflicts([
      'bot',
      'quick',
      'rules',
      'firstTo',
      'bestOf',
      'rounds',
    ]),
  )
  .addOption(new Option('--quick', 'on a server: play whoever is waiting').conflicts('bot'))
  .addOption(
    new Option('--pick <whom>', 'on a server: host a group that picks one of its players')
      .choices(['winner', 'loser'] as const)
      .conflicts(['bot', 'quick', 'join', 'firstTo', 'bestOf', 'rounds']),
  )
  .option(
    '--capacity <n>',
    `with --pick: the most people, you included, up to ${MAX_SEATS} (default: ${USUAL_SEATS})`,
    whole(2, MAX_SEATS),
  )
  .option('--host-only', 'with --pick: run the group without playing in it')
  .option('--as <bot>', 'on a server: let a bot play your seat in a match of two')
  .addOption(answerSeconds())
  .option('--name <name>', 'on a server: your name from now on')
  .action(run(() => import('./commands/play.ts')));

program
  .command('rules')
  .description('list the rule sets, or check and show one')
  .argument('[rules]', 'a built-in rule set or a rule file')
  .addOption(format('json', 'csv'))
  .action(run(() => import('./commands/rules.ts')));

program
  .command('analyze')
  .description('say how balanced a rule set is, and how best to play it')
  .argument('<rules>', 'a built-in rule set or a rule file')
  .addOption(format('json'))
  .option('--svg <file>', 'draw who beats whom')
  .action(run(() => import('./commands/analyze.ts')));

program
  .command('publish')
  .description('offer a rule set on a running server, with the key in RPS_ADMIN_KEY')
  .argument('[file]', 'a rule file')
  .requiredOption('--server <url>', 'any node of the server')
  .option('--remove <name>', 'stop offering a published rule set')
  .action(run(() => import('./commands/publish.ts')));

program
  .command('bots')
  .description('list the bots')
  .action(run(() => import('./commands/bots.ts')));

program
  .command('tournament')
  .description('play a round robin among bots')
  .argument('[bots...]', `each is ${BOT} (default: the whole roster)`)
  .addOption(rules())
  .option('--rounds <n>', 'rounds a match', count, 1000)
  .option('--matches <n>', 'matches a pair', whole(1, 1_000_000), 20)
  .addOption(seed())
  .option('--workers <n>', 'threads (default: one for each core)', whole(1, 256))
  .addOption(format('json', 'csv'))
  .option('--svg <file>', 'draw the cross-table')
  .option('--log <dir>', "write each match's rounds to a CSV file in this folder")
  .addOption(answerSeconds())
  .action(run(() => import('./commands/tournament.ts')));

const db = (description: string) => new Option('--db <location>', description).env('RPS_DB').default('throwdown.db');

// An empty variable counts as unset: an empty host would mean every interface.
for (const name of ['PORT', 'RPS_PORT', 'RPS_HOST', 'RPS_DB', 'RPS_TRUST_PROXY', 'RPS_LOG_LEVEL', 'RPS_KEEP_DAYS']) {
  if (process.env[name] === '') delete process.env[name];
}

program
  .command('serve')
  .description('run the backend and its web page')
  .addOption(
    new Option('--port <port>', '0 takes a free one')
      .env(portVariable())
      .argParser(whole(0, 65_535))
      .default(DEFAULT_PORT),
  )
  .addOption(
    new Option('--host <host>', '0.0.0.0 lets other machines in, and prints the addresses for them')
      .env('RPS_HOST')
      .default('127.0.0.1'),
  )
  .addOption(db('a SQLite file or a postgres:// URL'))
  .option('--rules <file>', 'offer a rule file too; may be repeated (env: RPS_RULES)', (file, files: string[] = []) => [
    ...files,
    file,
  ])
  .addOption(
    new Option('--trust-proxy <proxies>', 'believe X-Forwarded-For from these addresses').env('RPS_TRUST_PROXY'),
  )
  .option('--no-rate-limit', 'lift the rate and count limits (env: RPS_NO_RATE_LIMIT=1)')
  .option('--no-own-rules', 'refuse the rule sets that players bring (env: RPS_NO_OWN_RULES=1)')
  .option('--no-sign-up', 'leave the making of players to the holder of RPS_ADMIN_KEY (env: RPS_NO_SIGN_UP=1)')
  .addOption(
    new Option('--keep-days <n>', 'drop matches this long after they finish')
      .env('RPS_KEEP_DAYS')
      .argParser((text) => Number(ungroup(text))),
  )
  .addOption(
    new Option('--log-level <level>', 'debug logs every request')
      .choices(['debug', 'info', 'warn', 'error', 'silent'])
      .env('RPS_LOG_LEVEL')
      .default('info'),
  )
  .action(run(() => import('./commands/serve.ts')));

program
  .command('backup')
  .description('copy a SQLite database, safely even while the server runs')
  .argument('<file>', 'where to put the copy')
  .addOption(db('the SQLite file'))
  .action(run(() => import('./commands/backup.ts')));

program
  .command('restore')
  .description('put a backup in the place of a SQLite database, which is kept beside it')
  .argument('<file>', 'the backup')
  .addOption(db('the SQLite file'))
  .action(run(() => import('./commands/restore.ts')));
