import { Tinypool } from 'tinypool';
import type { BySeat } from '../core/match.ts';
import { Rules } from '../core/rules.ts';
import { entrant } from './entrant.ts';
import { BotFailure, simulate } from './simulate.ts';

/** Some of one pair's matches: the unit of work in a tournament. */
export interface Series {
  bots: BySeat<string>;
  pair: number;
  from: number;
  to: number;
  rounds: number;
  seed: number;
}

export interface MatchOutcome {
  /** The first bot's wins less its losses. */
  net: number;
  faults: BySeat<string | null>;
}

export async function playSeries(
  rules: Rules,
  { bots: names, pair, from, to, rounds, seed }: Series,
): Promise<MatchOutcome[]> {
  const bots = [entrant(names[0], rules), entrant(names[1], rules)] as const;
  const results: MatchOutcome[] = [];
  for (let match = from; match < to; match++) {
    try {
      const { wins } = await simulate({ rules, bots, rounds, seed, stream: [pair, match] });
      results.push({ net: wins[0] - wins[1], faults: [null, null] });
    } catch (error) {
      if (!(error instanceof BotFailure)) throw error;
      const { faults, totals } = error;
      const forfeited = (rounds - totals.rounds) * (Number(faults[1] !== null) - Number(faults[0] !== null));
      results.push({ net: totals.wins[0] - totals.wins[1] + forfeited, faults });
    }
  }
  return results;
}

let shared: Rules | undefined;

/** What a worker thread runs. */
export default function inWorker(series: Series): Promise<MatchOutcome[]> {
  const { name, gestures, wins, emoji } = Tinypool.workerData;
  shared ??= new Rules(name, gestures, wins, { emoji });
  return playSeries(shared, series);
}
