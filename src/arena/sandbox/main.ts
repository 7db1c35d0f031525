// The process that plays matches in sandboxes, one at a time. If anything unusual happens it simply ends, and whoever
// started it plays the match again with a process for each bot, where a fault can belong to only one of them.
import { formatWithOptions } from 'node:util';
import type { Setting } from '../../bots/strategy.ts';
import { entrant } from '../entrant.ts';
import { playFixture, rulesFrom } from '../series.ts';
import type { Request, SandboxMessage } from './messages.ts';
import { sandboxedPlayer } from './player.ts';

const MOST_PRINTED = 2 ** 22;
/** Node does not free every finished realm, so a process that has grown to this size asks to be replaced. */
const WORN_BYTES = 300 * 2 ** 20;
/** Reports come this many times in each answer's time limit, so that a slow but lawful bot is not taken for stuck. */
const REPORTS_A_LIMIT = 20;

const report = (message: SandboxMessage) => process.send?.(message);

function giveUp(seat: number): never {
  report({ type: 'unfit', seat });
  // Unlike an exception, this cannot be caught by the bot.
  process.exit(1);
}

async function play({ rules: portable, fixture, modules }: Request): Promise<void> {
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
    const module = modules[seat];
    if (module === null) return entrant(fixture.bots[seat].text, rules);
    const print = (values: unknown[]) => {
      printed += `${formatWithOptions({ customInspect: false }, ...values)}\n`;
      if (printed.length > MOST_PRINTED) giveUp(seat);
    };
    const outside = { print, giveUp: () => giveUp(seat) };
    return { name: fixture.bots[seat].name, start: (setting: Setting) => sandboxedPlayer(module, setting, outside) };
  };
  const outcome = await playFixture(rules, [seated(0), seated(1)], fixture, onProgress);
  report({ type: 'played', outcome, printed, isWorn: process.memoryUsage.rss() > WORN_BYTES });
}

process.on('message', play);
