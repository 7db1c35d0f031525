import type { BySeat } from '../core/match.ts';
import { InputError } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { ANSWER_SECONDS, type Entrant, isOutsider } from './entrant.ts';
import { admitEntrants } from './field.ts';
import type { MatchOutcome, Series } from './series.ts';
import { type Pair, type Results, rank, summarise } from './standings.ts';
import { Venues } from './venues.ts';

export interface Tournament {
  rules: Rules;
  /** Anything that `entrant` reads. */
  bots: readonly string[];
  rounds: number;
  /** For each pair. */
  matches: number;
  seed: number;
  workers: number;
  /** How long an outside bot may think. The default is 5. */
  answerSeconds?: number;
  onProgress?(done: number, total: number): void;
  /** Told why a bot forfeited a match. */
  onForfeit?(fault: string): void;
  /** Awaited with the rounds of each match, in the order in which the matches end. */
  onMatch?(match: PlayedMatch): void | Promise<void>;
}

export interface PlayedMatch {
  /** Each bot's name, and its position in the tournament's `bots`. */
  bots: BySeat<{ name: string; position: number }>;
  /** Which of the pair's matches it is, counted from 0. */
  match: number;
  /** Both gestures of each finished round in turn, as positions in `rules.gestures`. */
  gestures: Uint8Array;
}

interface Pairing {
  bots: BySeat<{ entrant: Entrant; name: string; text: string; position: number }>;
  nets: number[];
  forfeits: [number, number];
}

/** Enough rounds to outweigh the cost of handing them to a thread, and few enough to share out evenly. */
const ROUNDS_A_SERIES = 20_000;

/** A round robin. Every match has a random stream of its own, so the number of workers changes nothing. */
export async function tournament(options: Tournament): Promise<Results> {
  const { rules, matches, workers, onProgress } = options;
  const checkedAt = Date.now();
  const entrants = await admitEntrants(options.bots, options);
  if (entrants.length < 2) throw new InputError('A tournament needs at least two bots.');
  const pairings = pairUp(entrants, options);

  const venues = new Venues(rules, workers, checkedAt);
  // The workers share one generator, so one that fails closes it, and the others stop after their present series.
  const queue = allSeries(pairings, options);
  let done = 0;
  async function work(): Promise<void> {
    for (const series of queue) {
      const pairing = pairings[series.pair];
      const outcomes = await venues.play([pairing.bots[0].entrant, pairing.bots[1].entrant], series);
      for (const [at, outcome] of outcomes.entries()) await record(pairing, series.match + at, outcome, options);
      done += outcomes.length;
      onProgress?.(done, pairings.length * matches);
    }
  }
  const working = Array.from({ length: workers }, work);
  await Promise.allSettled(working);
  await venues.close();
  await Promise.all(working);

  const pairs = pairings.map(
    ({ bots: [a, b], nets, forfeits }): Pair => ({ bots: [a.name, b.name], ...summarise(nets), forfeits }),
  );
  const names = entrants.map(({ name }) => name);
  return { standings: rank(names, pairs), pairs };
}

function pairUp(entrants: readonly Entrant[], { bots: texts, matches }: Tournament): Pairing[] {
  const field = entrants.map((entrant, position) => ({ entrant, name: entrant.name, text: texts[position], position }));
  return field.flatMap((a, at) =>
    field.slice(at + 1).map((b): Pairing => ({ bots: [a, b], nets: Array<number>(matches), forfeits: [0, 0] })),
  );
}

function* allSeries(pairings: readonly Pairing[], options: Tournament): Generator<Series> {
  const { rounds, matches, seed, answerSeconds = ANSWER_SECONDS } = options;
  const shared = { rounds, seed, answerSeconds, isRecorded: options.onMatch !== undefined };
  for (const [pair, pairing] of pairings.entries()) {
    const [a, b] = pairing.bots.map(({ name, text }) => ({ name, text }));
    const length = pairing.bots.some(({ entrant }) => isOutsider(entrant)) ? 1 : Math.ceil(ROUNDS_A_SERIES / rounds);
    for (let match = 0; match < matches; match += length) {
      yield { ...shared, bots: [a, b], pair, match, to: Math.min(matches, match + length) };
    }
  }
}

async function record(pairing: Pairing, match: number, outcome: MatchOutcome, { onForfeit, onMatch }: Tournament) {
  pairing.nets[match] = outcome.net;
  for (const [side, fault] of outcome.faults.entries()) {
    if (fault === null) continue;
    pairing.forfeits[side]++;
    onForfeit?.(fault);
  }
  const [a, b] = pairing.bots.map(({ name, position }) => ({ name, position }));
  await onMatch?.({ bots: [a, b], match, gestures: outcome.gestures });
}
