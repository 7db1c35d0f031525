import { clearestHabit, type Turn } from '../../analysis/habit.ts';
import { NO_LONGER_HERE } from '../../client/group-words.ts';
import { VOIDED } from '../../client/words.ts';
import { lengthOf } from '../../core/format.ts';
import type { Result, Round, Seat } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';

/** Tells a match as one seat sees it. The offline and online games share it. */
export class Commentary {
  readonly #turns: Turn[] = [];
  readonly #count = { wins: 0, losses: 0, draws: 0 };

  constructor(
    private readonly rules: Rules,
    private readonly seat: Seat,
    private readonly opponent: string,
    private readonly say: (line: string) => void,
  ) {}

  get told(): number {
    return this.#turns.length;
  }

  open(format: Parameters<typeof lengthOf>[0]): void {
    this.say(`You against ${this.opponent}: ${this.rules.name}, ${lengthOf(format)}. Ctrl-C stops.`);
  }

  round({ round, gestures, winner, reason }: Omit<Round, 'nets'>): void {
    const [mine, theirs] = (this.seat === 1 ? gestures : gestures.toReversed()) as string[];
    this.#turns.push({ mine: this.rules.index(mine), theirs: this.rules.index(theirs) });
    this.#count[winner === null ? 'draws' : winner === this.seat ? 'wins' : 'losses']++;
    const verdict = winner === null ? 'Draw' : `${reason}: you ${winner === this.seat ? 'win' : 'lose'}`;
    const score = `${this.#count.wins}-${this.#count.losses}`;
    this.say(`Round ${round}: ${mine} against ${theirs}. ${verdict}. Score ${score}.`);
  }

  /** Without a result, the player has stopped early. */
  close(result: Result | null, isEviction = false): void {
    const { wins, losses, draws } = this.#count;
    this.say('');
    this.say(isEviction ? this.#endingByEviction(result) : this.#ending(result));
    this.say(`Totals: ${wins} won, ${losses} lost, ${draws} drawn.`);
    const habit = clearestHabit(this.rules, [this.#turns]);
    if (habit) this.say(`Your clearest habit: ${habit}.`);
  }

  #endingByEviction(result: Result | null): string {
    if (result?.winner === this.seat) return `${this.opponent} is ${NO_LONGER_HERE}. You win the match!`;
    return `You are ${NO_LONGER_HERE}, so ${this.opponent} wins the match.`;
  }

  #ending(result: Result | null): string {
    if (!result) return 'Stopped before the end.';
    if (result.by === 'cancellation') return VOIDED;
    if (result.winner === null) return result.by === 'score' ? 'The match is a draw.' : 'Nobody moved in time.';
    const how = result.by === 'score' ? '' : ` by ${result.by}`;
    return result.winner === this.seat ? `You win the match${how}!` : `${this.opponent} wins the match${how}.`;
  }
}
