import { isHost, isViewerOut, outWord } from '../../client/group-words.ts';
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
import { isHostAlone } from './group/kind.ts';
import { Keyboard, type Scene } from './keyboard.ts';
import type { Kind } from './kind.ts';
import { kindOf } from './kind-of.ts';
import type { Narrator } from './narrator.ts';
import { OFFLINE } from './status.ts';

/** Where the player's moves come from. `rounds` is the list of the match's decided rounds, which grows as it goes on. */
export interface Controls extends Pick<Keyboard, 'hasMenu' | 'say' | 'refresh' | 'close'> {
  next(scene: () => Scene, rounds: readonly Round[]): ReturnType<Keyboard['next']>;
}

/** One match on a server. The keyboard stays open throughout, so that a player can leave whatever they wait for. */
export class OnlineGame {
  readonly #kind: Kind;
  readonly #live: LiveMatch;
  readonly #keyboard: Controls;
  readonly #narrator: Narrator;
  readonly #pending = new Set<string>();
  #shownAt = Date.now();
  #wasOnline = true;
  #hasCancelled = false;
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
    this.#keyboard = standIn ?? new Keyboard({ rules, commands }, () => this.#narrator.resignQuestion(this.match));
    this.#narrator = this.#kind.narrator(rules, this.#keyboard);
  }

  /** Plays until the match ends or the player stops, and gives the match as it then is. */
  async play(): Promise<Match> {
    const stop = this.#live.subscribe(() => this.#tell());
    this.#tell();
    for (;;) {
      const entry = await this.#keyboard.next(() => this.#scene(), this.#live.rounds);
      if (entry.type === 'quit') break;
      if (entry.type === 'move') this.#move(entry.gesture);
      else if (entry.type === 'start') this.#start();
      else this.#leave(entry.type);
    }
    stop();
    this.#keyboard.close();
    if (this.#failure) throw this.#failure;

    const { match } = this;
    for (const request of this.#kind.isOverForPlayer(match) ? [] : this.#pending)
      console.error(`${request} was not confirmed by the server.`);
    this.#narrator.close(match, this.#hasCancelled);
    return match;
  }

  #scene(): Scene {
    const { match } = this;
    const pending = [...this.#pending].map((request) => `${request}…`);
    return {
      status: this.#narrator.status({ match, ageMs: Date.now() - this.#shownAt, online: this.#live.online, pending }),
      // The live match has no view until it has the rounds so far, which must be told first.
      isTurn: match === this.#live.match && isMyTurn(match) && pending.length === 0,
      isBusy: pending.length > 0,
      isAlone: isHostAlone(match),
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
    if (hasToldTheEnd || this.#failure) keyboard.close();
    keyboard.refresh();
  }

  #move(gesture: string): void {
    this.#send(`Sending ${gesture}`, async () => {
      const after = await this.#live.move(gesture, this.match.round);
      if (after.you?.gesture && !after.result && !this.#keyboard.hasMenu) console.log(this.#narrator.afterMove);
      return after;
    });
  }

  #start(): void {
    const { match } = this;
    if (match.status !== 'waiting') this.#keyboard.say('The group has already started.');
    else if (!isHost(match)) this.#keyboard.say('Only the host can start the group.');
    else if (isHostAlone(match)) this.#keyboard.say('Nobody else has joined yet.');
    else this.#send('Starting', () => this.session.start(match.id));
  }

  #leave(command: 'resign' | 'cancel'): void {
    const { match } = this;
    if (match.status === 'waiting') this.#cancel();
    else if (isViewerOut(match)) this.#keyboard.say(`You are already ${outWord(match)}, with nothing to give up.`);
    else if (command === 'resign') this.#send('Resigning', () => this.session.resign(match.id));
    else this.#keyboard.say(`The match has started. To give it up, enter ${spelling(this.rules, 'resign')}.`);
  }

  #cancel(): void {
    this.#hasCancelled = true;
    this.#send('Cancelling', () => this.session.cancel(this.match.id));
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
