// The formats in which a match between two bots is written.
import type { Totals } from '../arena/simulate.ts';
import type { Seat } from '../core/match.ts';
import type { Rules } from '../core/rules.ts';

interface Printer {
  header?: string;
  /** How a gesture is written; worked out once, not once a round. */
  gesture(name: string): string;
  round(round: number, first: string, second: string, winner: Seat | null): string;
  totals(totals: Totals, seed: number, alone: boolean): string;
}

export const PRINTERS = {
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
    const { csvLine, csvMark } = await import('../rulefile/csv.ts');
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

/** Collects the text of one match's rounds, to be taken a piece at a time. */
export function transcript(printer: Printer, rules: Rules) {
  const names = rules.gestures.map(printer.gesture);
  let lines = '';
  let round = 0;
  return {
    add(a: number, b: number): void {
      if (round === 0) lines = printer.header ?? '';
      lines += printer.round(++round, names[a], names[b], ([2, null, 1] as const)[rules.payoff(a, b) + 1]);
    },
    take(): string {
      const taken = lines;
      lines = '';
      return taken;
    },
  };
}
