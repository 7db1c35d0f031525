import { entrant, isOutsider } from '../../arena/entrant.ts';
import { simulate, type Totals } from '../../arena/simulate.ts';
import type { Seat } from '../../core/match.ts';
import { loadRules } from '../files.ts';
import { print, progressBar } from '../output.ts';
import { exitOnSignals, seedFor } from '../run.ts';

interface Options {
  rules: string;
  rounds: number;
  p1?: string;
  p2: string;
  seed?: number;
  summary?: true;
  format: keyof typeof PRINTERS;
}

interface Printer {
  header?: string;
  /** How a gesture is written; worked out once, not once a round. */
  gesture(name: string): string;
  round(round: number, first: string, second: string, winner: Seat | null): string;
  totals(totals: Totals, seed: number, alone: boolean): string;
}

const PRINTERS = {
  text: (): Printer => ({
    gesture: (name) => name.toUpperCase(),
    round: (round, first, second, winner) =>
      `${round}- Player:1 ${first} - Player:2  ${second} |  Winner is : ${winner ? `Player${winner}` : 'Draw'}\n`,
    totals: ({ rounds, wins, draws }, _, alone) => `${alone ? '' : '\n'}In Game ${rounds} Rounds played statistic :-
  Total Rounds Draw : ${draws}
  Total Rounds Won by Player 1 : ${wins[0]}
  Total Rounds Won by Player 2 : ${wins[1]}
`,
  }),
  json: (): Printer => ({
    gesture: (name) => JSON.stringify(name),
    round: (round, first, second, winner) => `{"round":${round},"gestures":[${first},${second}],"winner":${winner}}\n`,
    totals: (totals, seed) => `${JSON.stringify({ ...totals, seed })}\n`,
  }),
  async csv(gestures: readonly string[]): Promise<Printer> {
    const { csvLine, csvMark } = await import('../../rulefile/csv.ts');
    return {
      header: `${csvMark(gestures)}round,player1,player2,winner\n`,
      gesture: (name) => csvLine([name]).trimEnd(),
      round: (round, first, second, winner) => `${round},${first},${second},${winner ?? ''}\n`,
      // A table has one shape, so it holds either the rounds or the totals.
      totals: ({ rounds, wins, draws }, seed, alone) =>
        alone ? `rounds,wins1,wins2,draws,seed\n${csvLine([rounds, ...wins, draws, seed])}` : '',
    };
  },
};

export default async function (options: Options) {
  const { rounds, summary = false } = options;
  const rules = await loadRules(options.rules);
  const p1 = options.p1 ?? `always:${rules.gestures[rules.find('rock') ?? 0]}`;
  const bots = [entrant(p1, rules), entrant(options.p2, rules)] as const;
  if (bots.some(isOutsider)) exitOnSignals();
  const seed = seedFor(options.seed);
  const printer = await PRINTERS[options.format](rules.gestures);

  if (summary) {
    const bar = progressBar();
    const onProgress = (totals: Totals) => bar.update(totals.rounds, rounds);
    const totals = await simulate({ rules, bots, rounds, seed, onProgress }).finally(bar.clear);
    return print(printer.totals(totals, seed, true));
  }

  const names = rules.gestures.map(printer.gesture);
  let lines = printer.header ?? '';
  let round = 0;
  const onRound = (a: number, b: number) => {
    lines += printer.round(++round, names[a], names[b], ([2, null, 1] as const)[rules.payoff(a, b) + 1]);
  };
  const onProgress = async () => {
    await print(lines);
    lines = '';
  };
  return print(printer.totals(await simulate({ rules, bots, rounds, seed, onRound, onProgress }), seed, false));
}
