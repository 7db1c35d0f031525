import { Aliases } from './aliases.ts';
import type { Display } from './display.ts';
import { describeUnknown, InputError, keyOf, spellingOf } from './names.ts';
import { badArgument } from './values.ts';
import { reasonFrom } from './verbs.ts';

export type Outcome = 'win' | 'lose' | 'draw';

export interface Verdict {
  outcome: Outcome;
  /** For display only. */
  reason: string;
}

/** A rule set as plain data, with nothing left implicit. */
export interface RuleData {
  name: string;
  description: string | null;
  gestures: string[];
  emoji: Record<string, string>;
  beats: Record<string, Record<string, string>>;
  draws: [string, string][];
}

export interface Win {
  winner: string;
  loser: string;
  verb: string;
  /** A server's reason, kept whole where no verb was found that gives it. */
  reason?: string;
}

/** A checked rule set. Get one from `builtIn`, `defineRules` or a rule file. */
export class Rules implements Display {
  readonly emoji: Display['emoji'];
  readonly description: Display['description'];
  /** `payoffs[a * gestures.length + b]` is 1 when gesture `a` beats `b`, -1 when it loses, and 0 for a draw. */
  readonly payoffs: Int8Array;
  readonly #verbs = new Map<number, string>();
  readonly #reasons = new Map<number, string>();
  readonly #byName: Map<string, number>;
  /** Made when it is first needed, since nearly every move is a gesture's own name. */
  #aliases?: Aliases;

  constructor(
    readonly name: string,
    readonly gestures: readonly string[],
    readonly wins: readonly Win[],
    { emoji = {}, description = null }: Partial<Display> = {},
  ) {
    this.emoji = emoji;
    this.description = description;
    const size = gestures.length;
    this.#byName = new Map(gestures.flatMap((name, index) => [name, spellingOf(name)].map((key) => [key, index])));
    this.payoffs = new Int8Array(size * size);
    for (const { winner, loser, verb, reason } of wins) {
      const [a, b] = [this.index(winner), this.index(loser)];
      this.payoffs[a * size + b] = 1;
      this.payoffs[b * size + a] = -1;
      this.#verbs.set(a * size + b, verb);
      if (reason !== undefined) this.#reasons.set(a * size + b, reason);
    }
  }

  /**
   * A gesture's position in `gestures`, by its name or emoji, whatever their case, spacing, skin tone or width. Where
   * they mean nothing else, so do either part of a name such as "🪨 rock", and other emoji for the same hand.
   */
  find(gesture: string): number | undefined {
    if (typeof gesture !== 'string') throw badArgument('A gesture', 'a string', gesture);
    return this.#byName.get(gesture) ?? this.#byName.get(spellingOf(gesture)) ?? this.#findAlias(gesture);
  }

  #findAlias(typed: string): number | undefined {
    this.#aliases ??= new Aliases(
      this.gestures,
      Object.entries(this.emoji).map(([gesture, picture]) => [picture, this.#byName.get(gesture)]),
    );
    return this.#aliases.find(keyOf(typed));
  }

  /** As `find`, but throws an `InputError` that suggests the nearest name. */
  index(gesture: string): number {
    const index = this.find(gesture);
    if (index === undefined) throw new InputError(describeUnknown('gesture', gesture, this.gestures));
    return index;
  }

  payoff(a: number, b: number): number {
    return this.payoffs[a * this.gestures.length + b];
  }

  /** Decides one round, as `player` sees it. */
  judge(player: string, opponent: string): Verdict {
    const [a, b] = [this.index(player), this.index(opponent)];
    const payoff = this.payoff(a, b);
    if (payoff === 0) return { outcome: 'draw', reason: 'Draw' };
    return payoff > 0
      ? { outcome: 'win', reason: this.#reason(a, b) }
      : { outcome: 'lose', reason: this.#reason(b, a) };
  }

  /** The gestures against which gesture `a` scores `payoff`, itself left out. */
  against(a: number, payoff: 1 | 0 | -1): string[] {
    return this.gestures.filter((_, b) => b !== a && this.payoff(a, b) === payoff);
  }

  toJSON(): RuleData {
    const verbs = (a: number) => this.against(a, 1).map((loser) => [loser, this.#verb(a, this.index(loser))]);
    return {
      name: this.name,
      description: this.description,
      gestures: [...this.gestures],
      emoji: { ...this.emoji },
      beats: Object.fromEntries(this.gestures.map((gesture, a) => [gesture, Object.fromEntries(verbs(a))])),
      draws: this.gestures.flatMap((gesture, a) =>
        this.against(a, 0)
          .filter((other) => this.index(other) > a)
          .map((other): [string, string] => [gesture, other]),
      ),
    };
  }

  #verb(winner: number, loser: number): string {
    return this.#verbs.get(winner * this.gestures.length + loser) ?? 'beats';
  }

  #reason(winner: number, loser: number): string {
    const pair = winner * this.gestures.length + loser;
    if (!this.#reasons.has(pair)) this.#reasons.set(pair, this.#phrase(winner, loser));
    return this.#reasons.get(pair) as string;
  }

  #phrase(winner: number, loser: number): string {
    return reasonFrom(this.#verb(winner, loser), this.gestures[winner], this.gestures[loser]);
  }
}
