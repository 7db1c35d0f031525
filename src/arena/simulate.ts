import type { Bot, Setting } from '../bots/strategy.ts';
import type { BySeat, Seat } from '../core/match.ts';
import { seeded } from '../core/random.ts';
import type { Rules } from '../core/rules.ts';
import type { Entrant } from './entrant.ts';
import { botFault, type OutsidePlayer, type Player, startBot } from './program.ts';

export interface Totals {
  rounds: number;
  wins: [number, number];
  draws: number;
}

export interface Simulation {
  rules: Rules;
  bots: BySeat<Entrant>;
  rounds: number;
  seed: number;
  /** How long an outside bot may think. The default is 5. */
  answerSeconds?: number;
  /** Tells apart the many matches that are played from one seed. */
  stream?: readonly number[];
  /** Called with each round's gestures, as positions in `rules.gestures`. */
  onRound?(first: number, second: number): void;
  /** Awaited after every few thousand rounds, so that a slow reader can hold the match back. */
  onProgress?(totals: Totals): void | Promise<void>;
}

/** An entrant, or an outside bot that the caller runs in a way of its own. */
export type Contender = Entrant | { name: string; start(setting: Setting): OutsidePlayer };

type Contest = Omit<Simulation, 'bots'> & { bots: BySeat<Contender> };

/** A match that a program could not finish. */
export class BotFailure extends Error {
  override name = 'BotFailure';

  constructor(
    /** For each seat, what went wrong there, if anything. */
    readonly faults: BySeat<string | null>,
    /** The rounds played before it. */
    readonly totals: Totals,
  ) {
    super(faults.filter(Boolean).join('\n'));
  }
}

const STRETCH = 4096;

/** Plays two bots against each other, in flat memory. */
export const simulate: (simulation: Simulation) => Promise<Totals> = playMatch;

export async function playMatch(simulation: Contest): Promise<Totals> {
  const { rules, bots, rounds, seed, stream = [], answerSeconds, onProgress } = simulation;
  const players: Player[] = [];
  // A caller's own strategy may have any methods, so outside players are known by where they came from.
  const isOutside = (player: Player): player is OutsidePlayer => !('create' in bots[players.indexOf(player)]);
  // Indexed by player 1's payoff plus one.
  const tally = new Float64Array(3);
  const played = () => tally[0] + tally[1] + tally[2];
  const totals = (): Totals => ({ rounds: played(), wins: [tally[2], tally[0]], draws: tally[1] });
  try {
    for (const [at, bot] of bots.entries()) {
      // Each bot gets its own stream, so one bot's draws cannot shift the other's.
      const setting = { rules, rounds, random: seeded(seed, ...stream, at) };
      players.push('create' in bot || 'command' in bot ? startBot(bot, setting, answerSeconds) : bot.start(setting));
    }
    const [first, second] = players;
    while (played() < rounds) {
      if (isOutside(first) || isOutside(second)) {
        const answers = await Promise.allSettled([first.choose(), second.choose()]);
        const [a, b] = answers;
        if (a.status === 'rejected' || b.status === 'rejected') throw failure(bots, answers, totals());
        settle(simulation, first, second, a.value, b.value, tally);
      } else {
        playStretch(simulation, first, second, Math.min(STRETCH, rounds - played()), tally);
      }
      await onProgress?.(totals());
    }
    return totals();
  } finally {
    await Promise.all(players.filter(isOutside).map((player) => player.close()));
  }
}

/** Kept apart from the waiting, so that it compiles to one tight loop. */
function playStretch(simulation: Contest, first: Bot, second: Bot, rounds: number, tally: Float64Array): void {
  for (let round = 0; round < rounds; round++)
    settle(simulation, first, second, first.choose(), second.choose(), tally);
}

type Observer = Pick<Bot, 'observe'>;

function settle(simulation: Contest, first: Observer, second: Observer, a: number, b: number, tally: Float64Array) {
  tally[simulation.rules.payoff(a, b) + 1]++;
  first.observe(a, b);
  second.observe(b, a);
  simulation.onRound?.(a, b);
}

function failure(bots: BySeat<Contender>, answers: PromiseSettledResult<number>[], totals: Totals): BotFailure {
  const fault = (seat: Seat) => {
    const answer = answers[seat - 1];
    return answer.status === 'fulfilled' ? null : botFault(bots[seat - 1].name, totals.rounds + 1, answer.reason);
  };
  return new BotFailure([fault(1), fault(2)], totals);
}
