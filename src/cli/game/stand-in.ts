import type { Entrant } from '../../arena/entrant.ts';
import { botFault, Program, startBot } from '../../arena/program.ts';
import type { Bot } from '../../bots/strategy.ts';
import type { Match, Round } from '../../client/index.ts';
import { printable } from '../../core/names.ts';
import { seeded } from '../../core/random.ts';
import type { Rules } from '../../core/rules.ts';
import { newSeed } from '../run.ts';
import { fitted } from '../width.ts';
import type { Scene } from './keyboard.ts';
import { lengthForBot } from './length.ts';
import type { Controls } from './online-game.ts';

/** A bot that plays a person's seat in an online match of two. It takes the place of the keyboard, and reads no input. */
export class StandIn implements Controls {
  readonly hasMenu = false;
  /** Why the bot stopped playing, if it failed. */
  failure: Error | undefined;
  #bot: Bot | Program | undefined;
  /** How many rounds the bot has been told. */
  #told = 0;
  /** Its gesture for the round after those, once it has been asked. */
  #choice: number | undefined;
  #isClosed = false;
  #wake = () => {};

  constructor(
    private readonly entrant: Entrant,
    private readonly rules: Rules,
    private readonly match: Match,
    private readonly answerSeconds?: number,
  ) {
    // Ctrl-C stops the game as it does for a person, which also takes the player out of a queue.
    process.on('SIGINT', () => this.close());
  }

  async next(scene: () => Scene, rounds: readonly Round[]): ReturnType<Controls['next']> {
    while (!this.#isClosed) {
      const isUpToDate = this.#told === rounds.length;
      if (!scene().isTurn) await this.#change();
      else if (this.#choice === undefined) await this.#think();
      else if (isUpToDate) return { type: 'move', gesture: this.rules.gestures[this.#choice] };
      else this.#tell(rounds[this.#told]);
    }
    return { type: 'quit' };
  }

  refresh(): void {
    this.#wake();
  }

  say(text: string, print = console.log): void {
    print(fitted(printable(text)));
  }

  close(): void {
    this.#isClosed = true;
    this.refresh();
  }

  /** Ends the bot's process, if it has one. */
  async dismiss(): Promise<void> {
    if (this.#bot instanceof Program) await this.#bot.close();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  /** A program answers once for every line, so the bot is also asked in the rounds that were played without it. */
  async #think(): Promise<void> {
    const setting = { rules: this.rules, ...lengthForBot(this.match), random: seeded(newSeed()) };
    this.#bot ??= startBot(this.entrant, setting, this.answerSeconds);
    Promise.resolve(this.#bot.choose()).then(
      (choice) => {
        this.#choice = choice;
        this.refresh();
      },
      (error) => {
        if (!this.#isClosed) this.failure = new Error(botFault(this.entrant.name, this.#told + 1, error));
        this.close();
      },
    );
    // The match may end, or the player stop, while the bot is still thinking.
    while (this.#choice === undefined && !this.#isClosed) await this.#change();
  }

  #tell({ gestures }: Round): void {
    const [mine, theirs] = (this.match.you?.seat === 1 ? gestures : gestures.toReversed()) as string[];
    this.#bot?.observe(this.rules.index(mine), this.rules.index(theirs));
    this.#told++;
    this.#choice = undefined;
  }
}
