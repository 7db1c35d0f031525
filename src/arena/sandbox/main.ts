// The process that plays matches in sandboxes, one at a time. If anything unusual happens it simply ends, and whoever
// started it plays the match again with a process for each bot, where a fault can belong to only one of them.
import { format } from 'node:util';
import type { Setting } from '../../bots/strategy.ts';
import { entrant } from '../entrant.ts';
import { namedOutput } from '../named-output.ts';
import { playFixture, rulesFrom } from '../series.ts';
import { watchBuiltIns } from './built-ins.ts';
import type { Request, SandboxMessage } from './messages.ts';
import { sandboxedPlayer } from './player.ts';

const MOST_PRINTED = 2 ** 22;
/** Node does not free every finished realm, so a process that has grown to this size asks to be replaced. */
const WORN_BYTES = 300 * 2 ** 20;
/** Reports come this many times in each answer's time limit, so that a slow but lawful bot is not taken for stuck. */
const REPORTS_A_LIMIT = 20;

/** If the stack overflows while Node itself is serving a bot, the error is this process's, and leads to its built-ins. */
const isProcessIntact = watchBuiltIns(globalThis, []);

const report = (message: SandboxMessage) => process.send?.(message);

function giveUp(seat: number): never {
  report({ type: 'unfit', seat });
  // Unlike an exception, this cannot be caught by the bot.
  process.exit(1);
}

async function play({ rules: portable, fixture, modules, checkedAt }: Request): Promise<void> {
  let reportedAt = -Infinity;
  const onProgress = () => {
    if (performance.now() - reportedAt < (fixture.answerSeconds * 1000) / REPORTS_A_LIMIT) return;
    reportedAt = performance.now();
    report({ type: 'alive' });
  };
  onProgress();

  // What is printed is held back, so that a match that is played again does not print it twice.
  let printed = '';
  const rules = rulesFrom(portable);
  const seated = (seat: number) => {
    const { name, text } = fixture.bots[seat];
    const path = modules[seat];
    if (path === null) return entrant(text, rules);
    const output = namedOutput(name, (lines) => {
      printed += lines;
    });
    const print = (values: unknown[]) => {
      output.write(`${Reflect.apply(format, undefined, values)}\n`);
      if (printed.length > MOST_PRINTED) giveUp(seat);
    };
    const outside = { print, giveUp: () => giveUp(seat) };
    return { name, start: (setting: Setting) => sandboxedPlayer({ path, checkedAt }, setting, outside) };
  };
  const outcome = await playFixture(rules, [seated(0), seated(1)], fixture, onProgress);
  if (!isProcessIntact()) process.exit(1);
  if (outcome.faults.some((fault) => fault !== null)) report({ type: 'failed' });
  else report({ type: 'played', outcome, printed, isWorn: process.memoryUsage.rss() > WORN_BYTES });
}

process.on('message', play);
