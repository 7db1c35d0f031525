import { isOutsider } from '../../arena/entrant.ts';
import { readEntrants } from '../../arena/field.ts';
import { simulate, type Totals } from '../../arena/simulate.ts';
import { loadRules } from '../files.ts';
import { PRINTERS, transcript } from '../match-printers.ts';
import { print, progressBar } from '../output.ts';
import { exitOnSignals, seedFor } from '../run.ts';

interface Options {
  rules: string;
  rounds: number;
  p1?: string;
  p2: string;
  seed?: number;
  answerSeconds?: number;
  summary?: true;
  format: keyof typeof PRINTERS;
}

export default async function (options: Options) {
  const { rounds, answerSeconds, summary = false } = options;
  const rules = await loadRules(options.rules);
  const p1 = options.p1 ?? `always:${rules.gestures[rules.find('rock') ?? 0]}`;
  const [first, second] = await readEntrants([p1, options.p2], rules, answerSeconds);
  const bots = [first, second] as const;
  if (bots.some(isOutsider)) exitOnSignals();
  const seed = seedFor(options.seed);
  const printer = await PRINTERS[options.format](rules.gestures);
  const match = { rules, bots, rounds, seed, answerSeconds };

  if (summary) {
    const bar = progressBar();
    const onProgress = (totals: Totals) => bar.update(totals.rounds, rounds);
    const totals = await simulate({ ...match, onProgress }).finally(bar.clear);
    return print(printer.totals(totals, seed, true));
  }

  const lines = transcript(printer, rules);
  const totals = await simulate({ ...match, onRound: lines.add, onProgress: () => print(lines.take()) });
  return print(printer.totals(totals, seed, false));
}
