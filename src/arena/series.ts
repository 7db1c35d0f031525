import { Tinypool } from 'tinypool';
import type { BySeat } from '../core/match.ts';
import { Rules } from '../core/rules.ts';
import { entrant } from './entrant.ts';
import { BotFailure, type Contender, playMatch } from './simulate.ts';

/** One match of a tournament, as plain data that can be sent to another thread or process. */
export interface Fixture {
  /** Each bot's name, and the text that `entrant` reads it from. */
  bots: BySeat<{ name: string; text: string }>;
  pair: number;
  match: number;
  rounds: number;
  seed: number;
  answerSeconds: number;
  isRecorded: boolean;
}

/** Some of one pair's matches, from `match` up to but not including `to`: the unit of work in a tournament. */
export interface Series extends Fixture {
  to: number;
}

export interface MatchOutcome {
  /** The first bot's wins less its losses. */
  net: number;
  faults: BySeat<string | null>;
  /** Both gestures of each round in turn. It is empty unless the match is recorded. */
  gestures: Uint8Array;
}

export type PortableRules = Pick<Rules, 'name' | 'gestures' | 'wins' | 'emoji'>;

export const portable = ({ name, gestures, wins, emoji }: Rules): PortableRules => ({ name, gestures, wins, emoji });
export const rulesFrom = ({ name, gestures, wins, emoji }: PortableRules) => new Rules(name, gestures, wins, { emoji });

/** Plays one match. A bot that fails loses the rounds that remain. */
export async function playFixture(
  rules: Rules,
  bots: BySeat<Contender>,
  { pair, match, rounds, seed, answerSeconds, isRecorded }: Fixture,
  onProgress?: () => void,
): Promise<MatchOutcome> {
  const record = new Uint8Array(isRecorded ? 2 * rounds : 0);
  let recorded = 0;
  const keepRound = (first: number, second: number) => {
    record[recorded++] = first;
    record[recorded++] = second;
  };
  const onRound = isRecorded ? keepRound : undefined;
  const stream = [pair, match];
  try {
    const { wins } = await playMatch({ rules, bots, rounds, seed, stream, answerSeconds, onRound, onProgress });
    return { net: wins[0] - wins[1], faults: [null, null], gestures: record };
  } catch (error) {
    if (!(error instanceof BotFailure)) throw error;
    const { faults, totals } = error;
    const forfeited = (rounds - totals.rounds) * (Number(faults[1] !== null) - Number(faults[0] !== null));
    return { net: totals.wins[0] - totals.wins[1] + forfeited, faults, gestures: record.slice(0, recorded) };
  }
}

let shared: Rules | undefined;

/** What a worker thread runs: a series between two built-in bots. */
export default async function inWorker(series: Series): Promise<MatchOutcome[]> {
  shared ??= rulesFrom(Tinypool.workerData);
  const bots = [entrant(series.bots[0].text, shared), entrant(series.bots[1].text, shared)] as const;
  const outcomes: MatchOutcome[] = [];
  for (let match = series.match; match < series.to; match++) {
    outcomes.push(await playFixture(shared, bots, { ...series, match }));
  }
  return outcomes;
}
