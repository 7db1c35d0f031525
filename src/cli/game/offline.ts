import { entrant } from '../../arena/entrant.ts';
import { botFault, Program, startBot } from '../../arena/program.ts';
import type { Format } from '../../core/format.ts';
import { act, type Seat, startMatch } from '../../core/match.ts';
import { seeded } from '../../core/random.ts';
import { loadRules } from '../files.ts';
import { exitOnSignals, seedFor } from '../run.ts';
import { Commentary } from './commentary.ts';
import { Keyboard } from './keyboard.ts';
import { lengthForBot } from './length.ts';

export interface OfflineOptions {
  rules?: string;
  bot?: string;
  firstTo?: number;
  rounds?: number;
  seed?: number;
  answerSeconds?: number;
}

export async function playOffline(options: OfflineOptions): Promise<void> {
  const rules = await loadRules(options.rules ?? 'classic');
  const opponent = entrant(options.bot ?? 'champion', rules, options.answerSeconds);
  const format: Format = options.rounds ? { rounds: options.rounds } : { firstTo: options.firstTo ?? 5 };
  const setting = { rules, ...lengthForBot(format), random: seeded(seedFor(options.seed)) };
  const bot = startBot(opponent, setting, options.answerSeconds);
  exitOnSignals(['SIGTERM', 'SIGHUP']);
  const keyboard = new Keyboard({ rules, commands: ['quit'] });
  const commentary = new Commentary(rules, 1, opponent.name, (line) => keyboard.say(line));
  let match = startMatch(format);

  const move = (seat: Seat, gesture: string) => {
    const step = act(rules, match, { type: 'move', seat, round: match.round, gesture });
    if (!step.ok) throw new Error(`The move was refused: ${step.code}.`);
    match = step.match;
    if (step.decided) commentary.round(step.decided);
  };

  commentary.open(format);
  try {
    while (!match.result) {
      const theirs = await Promise.resolve(bot.choose()).catch((error) => {
        throw new Error(botFault(opponent.name, match.round, error));
      });
      move(2, rules.gestures[theirs]);
      const entry = await keyboard.next(() => ({ status: [`Round ${match.round}`], isTurn: true }));
      if (entry.type !== 'move') break;
      move(1, entry.gesture);
      bot.observe(theirs, rules.index(entry.gesture));
    }
    commentary.close(match.result);
  } finally {
    keyboard.close();
    if (bot instanceof Program) await bot.close();
  }
}
