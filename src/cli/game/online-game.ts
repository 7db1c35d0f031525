import { hasCode, isMyTurn, type LiveMatch, type Match, type Session, ThrowdownError } from '../../client/index.ts';
import { opponentOf, ratingNews } from '../../client/words.ts';
import type { Result, Round, Seat } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';
import { Commentary } from './commentary.ts';
import { spelling } from './entry.ts';
import { Keyboard, type Scene } from './keyboard.ts';
import { absence, clock, OFFLINE, statusOf } from './status.ts';

/** One match on a server. The keyboard stays open throughout, so that a player can leave whatever they wait for. */
export class OnlineGame {
  readonly #live: LiveMatch;
  readonly #keyboard: Keyboard;
  readonly #pending = new Set<string>();
  #commentary: Commentary | undefined;
  #shownAt = Date.now();
  #wasOnline = true;
  #wasAway = false;
  #failure: unknown;

  constructor(
    private readonly session: Session,
    private match: Match,
    private readonly rules: Rules,
  ) {
    this.#live = session.live(match);
    this.#keyboard = new Keyboard({ rules, commands: ['quit', 'resign', 'cancel'] });
  }

  /** Plays until the match ends or the player stops, and gives the match as it then is. */
  async play(): Promise<Match> {
    const stop = this.#live.subscribe(() => this.#tell());
    this.#tell();
    for (;;) {
      const entry = await this.#keyboard.next(() => this.#scene());
      if (entry.type === 'quit') break;
      if (entry.type === 'move') this.#move(entry.gesture);
      else this.#leave(entry.type);
    }
    stop();
    this.#keyboard.close();
    if (this.#failure) throw this.#failure;

    const { match } = this;
    for (const request of match.result ? [] : this.#pending)
      console.error(`${request} was not confirmed by the server.`);
    if (this.#commentary) {
      this.#commentary.close(match.result as Result | null);
      this.#keyboard.say(
        match.result ? ratingNews(match) : 'The clock keeps running. Run this again to resume the match.',
      );
    }
    return match;
  }

  #scene(): Scene {
    const { match } = this;
    const pending = [...this.#pending].map((request) => `${request}…`);
    return {
      status: statusOf({ match, ageMs: Date.now() - this.#shownAt, online: this.#live.online, pending }),
      // The live match has no view until it has the rounds so far, which must be told first.
      isTurn: match === this.#live.match && isMyTurn(match) && pending.length === 0,
      isBusy: pending.length > 0,
      offers: match.status === 'waiting' ? 'cancel' : 'resign',
    };
  }

  /** Says what has changed. */
  #tell(): void {
    const [keyboard, { match = this.match, online, rounds, error }] = [this.#keyboard, this.#live];
    if (match !== this.match) [this.match, this.#shownAt] = [match, Date.now()];
    const { name, away, kind } = opponentOf(match);
    if (!this.#commentary && kind !== 'open') {
      this.#commentary = new Commentary(this.rules, match.you?.seat as Seat, name ?? '', (line) => keyboard.say(line));
      this.#commentary.open(match);
      keyboard.say(`Each round has a clock of ${clock(match.moveSeconds)}; whoever lets it run out loses the match.`);
    }
    for (const round of rounds.slice(this.#commentary?.told)) this.#commentary?.round(round as Round & typeof round);
    // A prompt shows these for as long as they are true.
    if (!keyboard.hasMenu && !match.result && !error) {
      if (online !== this.#wasOnline) keyboard.say(online ? 'Back online.' : OFFLINE, console.error);
      if (away !== this.#wasAway) keyboard.say(away ? absence(match) : `${name} is back.`);
    }
    [this.#wasOnline, this.#wasAway] = [online, away];
    this.#failure ??= error;
    if (this.#live.match?.result || this.#failure) keyboard.close();
    keyboard.refresh();
  }

  #move(gesture: string): void {
    this.#send(`Sending ${gesture}`, async () => {
      const after = await this.#live.move(gesture, this.match.round);
      if (after.you?.gesture && !after.result && !this.#keyboard.hasMenu) console.log('Waiting for your opponent…');
      return after;
    });
  }

  #leave(command: 'resign' | 'cancel'): void {
    const { id, status } = this.match;
    if (status === 'waiting') this.#send('Cancelling', () => this.session.cancel(id));
    else if (command === 'resign') this.#send('Resigning', () => this.session.resign(id));
    else this.#keyboard.say(`The match has started. To give it up, enter ${spelling(this.rules, 'resign')}.`);
  }

  /** Shows a request as under way until the match on screen has caught up with its answer. */
  async #send(label: string, request: () => Promise<Match>): Promise<void> {
    let due = this.match.version + 1;
    this.#pending.add(label);
    try {
      try {
        due = (await request()).version;
      } catch (error) {
        // The match changed first: by its clock, by someone joining, or by a move on another device.
        if (!(error instanceof ThrowdownError && error.status === 409)) throw error;
        this.#keyboard.say(error.message, console.error);
      }
      await this.#live.until(({ version }) => version >= due);
    } catch (error) {
      if (hasCode(error, 'closed')) return;
      this.#failure ??= error;
      this.#keyboard.close();
    }
    this.#pending.delete(label);
    this.#keyboard.refresh();
  }
}
