import type { Match, Round } from '../../../client/index.ts';
import { opponentOf, ratingNews } from '../../../client/words.ts';
import type { Result, Seat } from '../../../core/match.ts';
import type { Rules } from '../../../core/rules.ts';
import { Commentary } from '../commentary.ts';
import type { CommandWord } from '../entry.ts';
import { type Listener, type Narrator, STILL_RUNNING } from '../narrator.ts';
import { aboutResigning, type Leaving, type Question } from '../question.ts';
import { absence, clock, opponentName, statusOf } from '../status.ts';

/** Tells an online match of two. */
export class PairNarrator implements Narrator {
  readonly status = statusOf;
  readonly afterMove = 'Waiting for your opponent…';
  #commentary: Commentary | undefined;
  #wasAway = false;

  constructor(
    private readonly rules: Rules,
    private readonly listener: Listener,
  ) {}

  tell(match: Match, rounds: readonly Round[]): void {
    const { listener } = this;
    const { away, kind } = opponentOf(match);
    if (kind === 'open') return;
    const name = opponentName(match);
    this.#commentary ??= this.#open(match, name);
    for (const round of rounds.slice(this.#commentary.told)) this.#commentary.round(round);
    const isNews = away !== this.#wasAway && !match.result;
    if (isNews && !listener.hasMenu) listener.say(away ? absence(match) : `${name} is back.`);
    this.#wasAway = away;
  }

  offers({ status }: Match): CommandWord[] {
    return [status === 'waiting' ? 'cancel' : 'resign'];
  }

  question(_: Match, command: Leaving): Question | undefined {
    return command === 'resign' ? aboutResigning('Resign, and lose this match?') : undefined;
  }

  close(match: Match): void {
    if (!this.#commentary) return;
    this.#commentary.close(match.result as Result | null, match.evicted);
    this.listener.say(match.result ? ratingNews(match) : STILL_RUNNING);
  }

  #open(match: Match, opponent: string): Commentary {
    const say = (line: string) => this.listener.say(line);
    const commentary = new Commentary(this.rules, match.you?.seat as Seat, opponent, say);
    commentary.open(match);
    say(`Each round has a clock of ${clock(match.moveSeconds)}; whoever lets it run out loses the match.`);
    return commentary;
  }
}
