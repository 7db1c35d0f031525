import { Tinypool } from 'tinypool';
import { InputError, quote } from '../core/names.ts';
import { seeded } from '../core/random.ts';
import type { Rules } from '../core/rules.ts';
import { entrant, isOutsider } from './entrant.ts';
import { type MatchOutcome, playSeries, type Series } from './series.ts';
import { type Pair, type Results, rank, summarise } from './standings.ts';
import { requireStart } from './trial.ts';

export interface Tournament {
  rules: Rules;
  /** Anything that `entrant` reads. */
  bots: readonly string[];
  rounds: number;
  /** For each pair. */
  matches: number;
  seed: number;
  workers: number;
  onProgress?(done: number, total: number): void;
  /** Told why a bot forfeited a match. */
  onForfeit?(fault: string): void;
}

/** Enough rounds to outweigh the cost of handing them to a thread, and few enough to share out evenly. */
const ROUNDS_A_SERIES = 20_000;

/** A round robin. Every match has a random stream of its own, so the number of workers changes nothing. */
export async function tournament(options: Tournament): Promise<Results> {
  const { rules, rounds, matches, seed, workers, onProgress, onForfeit } = options;
  const entrants = options.bots.map((name) => entrant(name, rules));
  const bots = entrants.map(({ name }) => name);
  const repeated = bots.find((name, at) => bots.indexOf(name) !== at);
  if (repeated) throw new InputError(`The bot ${quote(repeated)} is named twice.`);
  if (bots.length < 2) throw new InputError('A tournament needs at least two bots.');
  const outsiders = entrants.filter(isOutsider);
  for (const bot of outsiders) await requireStart(bot, { rules, rounds, random: seeded(seed) });
  const pairings = bots.flatMap((a, at) => bots.slice(at + 1).map((b): [string, string] => [a, b]));
  const pairs = pairings.map((names) => ({
    names,
    nets: Array<number>(matches),
    forfeits: [0, 0] as [number, number],
  }));
  // Programs run from this thread, which hears Ctrl-C and so can kill them.
  const runsHere = (names: readonly string[]) => outsiders.some(({ name }) => names.includes(name));

  function* allSeries(): Generator<Series> {
    for (const [pair, names] of pairings.entries()) {
      const length = runsHere(names) ? 1 : Math.ceil(ROUNDS_A_SERIES / rounds);
      for (let from = 0; from < matches; from += length) {
        yield { bots: names, pair, from, to: Math.min(matches, from + length), rounds, seed };
      }
    }
  }

  const pool = new Tinypool({
    filename: new URL('./series.js', import.meta.url).href,
    minThreads: workers,
    maxThreads: workers,
    workerData: { name: rules.name, gestures: rules.gestures, wins: rules.wins, emoji: rules.emoji },
  });
  const queue = allSeries();
  let done = 0;
  async function work(): Promise<void> {
    for (const series of queue) {
      const results: MatchOutcome[] = await (runsHere(series.bots) ? playSeries(rules, series) : pool.run(series));
      const { nets, forfeits } = pairs[series.pair];
      for (const [at, { net, faults }] of results.entries()) {
        nets[series.from + at] = net;
        for (const [side, fault] of faults.entries()) {
          if (fault === null) continue;
          forfeits[side]++;
          onForfeit?.(fault);
        }
      }
      done += results.length;
      onProgress?.(done, pairs.length * matches);
    }
  }
  try {
    await Promise.all(Array.from({ length: workers }, work));
  } finally {
    await pool.destroy();
  }
  const table = pairs.map(({ names, nets, forfeits }): Pair => ({ bots: names, ...summarise(nets), forfeits }));
  return { standings: rank(bots, table), pairs: table };
}
