import { isViewerOnlyHosting, isViewerOut, outWord } from '../../client/group-words.ts';
import {
  hasCode,
  isMyTurn,
  type LiveMatch,
  type Match,
  type Round,
  type Session,
  ThrowdownError,
} from '../../client/index.ts';
import type { Rules } from '../../core/rules.ts';
import { spelling } from './entry.ts';
import { type GroupEntry, lacksPlayers, offersAnotherGo, stepFor } from './group/commands.ts';
import { Keyboard, type Scene } from './keyboard.ts';
import type { Kind } from './kind.ts';
import { kindOf } from './kind-of.ts';
import type { Narrator } from './narrator.ts';
import { OFFLINE } from './status.ts';

/** Where the player's moves come from. `rounds` is the list of the match's decided rounds, which grows as it goes on. */
export interface Controls extends Pick<Keyboard, 'hasMenu' | 'say' | 'refresh' | 'close'> {
  next(scene: () => Scene, rounds: readonly Round[]): ReturnType<Keyboard['next']>;
}

/**
 * One match on a server, or for a host who only hosts, each of a group's games in turn. The keyboard stays open
 * throughout, so that a player can leave whatever they wait for.
 */
export class OnlineGame {
  readonly #kind: Kind;
  readonly #keyboard: Controls;
  readonly #pending = new Set<string>();
  #live: LiveMatch;
  #narrator: Narrator;
  #unsubscribe = () => {};
  #shownAt = Date.now();
  #wasOnline = true;
  #hasClosed = false;
  #failure: unknown;

  constructor(
    private readonly session: Session,
    private match: Match,
    private readonly rules: Rules,
    standIn?: Controls,
  ) {
    this.#live = session.live(match);
    this.#kind = kindOf(match);
    const { commands } = this.#kind;
    this.#keyboard =
      standIn ?? new Keyboard({ rules, commands }, (command) => this.#narrator.question(this.match, command));
    this.#narrator = this.#kind.narrator(rules, this.#keyboard);
  }

  /** Plays until the match ends or the player stops, and gives the match as it then is. */
  async play(): Promise<Match> {
    this.#follow();
    for (;;) {
      const entry = await this.#keyboard.next(() => this.#scene(), this.#live.rounds);
      if (entry.type === 'quit') break;
      if (entry.type === 'move') this.#move(entry.gesture);
      else if (entry.type === 'resign' || entry.type === 'cancel') this.#leave(entry.type);
      else if (entry.type === 'again') this.#askForAnotherGo();
      else this.#obey(entry.type === 'remove' ? entry : { type: entry.type });
    }
    this.#unsubscribe();
    this.#keyboard.close();
    if (this.#failure) throw this.#failure;

    const { match } = this;
    for (const request of this.#kind.isOverForPlayer(match) ? [] : this.#pending)
      console.error(`${request} was not confirmed by the server.`);
    this.#sayLastWords();
    return match;
  }

  #follow(): void {
    this.#unsubscribe = this.#live.subscribe(() => this.#tell());
    this.#tell();
  }

  #sayLastWords(): void {
    if (!this.#hasClosed) this.#narrator.close(this.match);
    this.#hasClosed = true;
  }

  #scene(): Scene {
    const { match } = this;
    const pending = [...this.#pending].map((request) => `${request}…`);
    return {
      status: this.#narrator.status({ match, ageMs: Date.now() - this.#shownAt, online: this.#live.online, pending }),
      // The live match has no view until it has the rounds so far, which must be told first.
      isTurn: match === this.#live.match && isMyTurn(match) && pending.length === 0,
      isBusy: pending.length > 0,
      isAlone: Boolean(match.pick) && lacksPlayers(match),
      onlyHosts: isViewerOnlyHosting(match),
      isOver: this.#hasClosed && pending.length === 0,
      isWatching: isViewerOut(match),
      offers: this.#narrator.offers(match),
    };
  }

  /** Says what has changed. */
  #tell(): void {
    const [keyboard, { match = this.match, online, rounds, error }] = [this.#keyboard, this.#live];
    if (match !== this.match) [this.match, this.#shownAt] = [match, Date.now()];
    this.#narrator.tell(match, rounds);
    // A prompt shows this for as long as it is true.
    const isNews = online !== this.#wasOnline && !match.result && !error;
    if (isNews && !keyboard.hasMenu) keyboard.say(online ? 'Back online.' : OFFLINE, console.error);
    this.#wasOnline = online;
    this.#failure ??= error;
    const hasToldTheEnd = match === this.#live.match && this.#kind.isOverForPlayer(match);
    if (hasToldTheEnd && offersAnotherGo(match) && !this.#failure) this.#sayLastWords();
    else if (hasToldTheEnd || this.#failure) keyboard.close();
    keyboard.refresh();
  }

  #move(gesture: string): void {
    if (isViewerOnlyHosting(this.match)) {
      this.#keyboard.say('You only host, so you have no move to make.', console.error);
      return;
    }
    this.#send(`Sending ${gesture}`, async () => {
      const after = await this.#live.move(gesture, this.match.round);
      if (after.you?.gesture && !after.result && !this.#keyboard.hasMenu) console.log(this.#narrator.afterMove);
      return after;
    });
  }

  #obey(entry: GroupEntry): void {
    const step = stepFor(entry, this.match);
    if (Array.isArray(step)) {
      for (const line of step) this.#keyboard.say(line);
      return;
    }
    this.#send(step.label, async () => {
      const after = await step.send(this.session);
      if (step.done) this.#keyboard.say(step.done);
      return after;
    });
  }

  #askForAnotherGo(): void {
    const label = 'Opening the next game';
    if (!isViewerOnlyHosting(this.match))
      this.#keyboard.say('Here, only a host who does not play can ask for another go.');
    else if (!this.#hasClosed) this.#keyboard.say('This game is not over yet.');
    else if (!this.#pending.has(label))
      this.#send(label, async () => this.#moveOnTo(await this.session.rematch(this.match.id)));
  }

  #moveOnTo(next: Match): Match {
    this.#unsubscribe();
    this.#live.close();
    this.#live = this.session.live(next);
    this.#narrator = this.#kind.narrator(this.rules, this.#keyboard);
    this.#hasClosed = false;
    [this.match, this.#shownAt] = [next, Date.now()];
    this.#keyboard.say('');
    if (next.you?.invite) this.#keyboard.say(`Another go. The invite code is still ${next.you.invite}.`);
    this.#follow();
    return next;
  }

  #leave(command: 'resign' | 'cancel'): void {
    const { match } = this;
    if (match.status === 'waiting') this.#send('Cancelling', () => this.session.cancel(match.id));
    else if (isViewerOnlyHosting(match)) this.#keyboard.say('A game that has started is played to its end.');
    else if (isViewerOut(match)) this.#keyboard.say(`You are already ${outWord(match)}, with nothing to give up.`);
    else if (command === 'resign') this.#send('Resigning', () => this.session.resign(match.id));
    else this.#keyboard.say(`The match has started. To give it up, enter ${spelling(this.rules, 'resign')}.`);
  }

  /** Shows a request as under way until the match on screen has caught up with its answer. */
  async #send(label: string, request: () => Promise<Match>): Promise<void> {
    const { id } = this.match;
    let due = this.match.version + 1;
    this.#pending.add(label);
    try {
      try {
        due = (await request()).version;
      } catch (error) {
        // The match changed first: by its clock, by someone joining, or by a move on another device.
        const hasChanged = error instanceof ThrowdownError && error.status === 409;
        // A guest's start is forbidden if the host has just come back.
        if (!hasChanged && !hasCode(error, 'forbidden')) throw error;
        // No newer view need follow such a refusal, and none follows the end.
        if (!hasChanged || this.match.result) due = 0;
        this.#keyboard.say((error as ThrowdownError).message, console.error);
      }
      await this.#live.until(({ version }) => version >= due);
    } catch (error) {
      if (hasCode(error, 'closed')) {
        // A request about an earlier game must not hold up the next. Any other is reported as unconfirmed.
        if (this.match.id !== id) this.#pending.delete(label);
        return;
      }
      this.#failure ??= error;
      this.#keyboard.close();
    }
    this.#pending.delete(label);
    this.#keyboard.refresh();
  }
}
