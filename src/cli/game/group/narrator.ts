import {
  isHost,
  isViewerOnlyHosting,
  isViewerOut,
  seatsDeparting,
  seatsIn,
  whyViewerIsOut,
} from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import { lengthOf } from '../../../core/format.ts';
import type { Rules } from '../../../core/rules.ts';
import type { Seat } from '../../../core/seats.ts';
import type { CommandWord } from '../entry.ts';
import type { Listener, Narrator } from '../narrator.ts';
import { aboutResigning, type Leaving, type Question } from '../question.ts';
import { mayStart, offersAnotherGo } from './commands.ts';
import { closingLine, departureLines, openingLines, roundLines } from './lines.ts';
import { comingsAndGoings, hostNews, mostPlayers, welcomeLines } from './lobby.ts';
import { isCrowd } from './people.ts';
import { groupStatus } from './prompt.ts';

const WITHDRAWAL: Question = {
  text: 'End the group for everyone? Type yes to end it, or no to carry on.',
  afterNo: 'The group carries on.',
};

/** Tells a group, from its lobby to its pick. It keeps track of what has been said, and lines.ts lays it out. */
export class GroupNarrator implements Narrator {
  readonly status = groupStatus;
  readonly afterMove = 'Waiting for the others…';
  readonly #departuresTold = new Set<Seat>();
  /** The view that was told last. */
  #before: Match | undefined;
  #roundsTold = 0;
  #hasOpened = false;
  #hasToldWatching = false;

  constructor(
    private readonly rules: Rules,
    private readonly listener: Listener,
  ) {}

  tell(match: Match, rounds: readonly Round[]): void {
    if (!match.you || match.removed) return;
    if (this.#before) this.#say(...comingsAndGoings(this.#before, match));
    else this.#welcome(match);
    this.#say(...hostNews(this.#before, match, this.rules));
    // A group that has not started, or never did, is in round 0.
    if (match.round > 0) this.#tellPlay(match, rounds);
    this.#before = match;
  }

  offers(match: Match): CommandWord[] {
    if (offersAnotherGo(match)) return ['again', 'people'];
    const people: CommandWord[] = isCrowd(match.seats) ? ['people'] : [];
    if (match.status === 'waiting') {
      if (isHost(match)) return ['start', 'cancel', 'people', 'remove'];
      return mayStart(match) ? ['start', 'cancel', ...people] : ['cancel', ...people];
    }
    if (isViewerOnlyHosting(match)) return ['hurry', 'people', 'remove'];
    return isViewerOut(match) ? people : ['resign', ...people];
  }

  question(match: Match, command: Leaving): Question | undefined {
    if (match.status === 'waiting' && isHost(match)) return WITHDRAWAL;
    if (command === 'cancel') return undefined;
    if (match.status === 'waiting') return aboutResigning('Leave the group?');
    if (isViewerOut(match)) return undefined;
    if (match.pick === 'loser') return aboutResigning('Resign, and be the loser? That ends it for everyone.');
    return aboutResigning('Resign, and go out? The others play on without you.');
  }

  close(match: Match): void {
    this.#say('', closingLine(match));
  }

  #welcome(match: Match): void {
    this.#say(`A group of up to ${mostPlayers(match)}: ${this.rules.name}, ${lengthOf(match)}.`);
    if (match.status === 'waiting') this.#say(...welcomeLines(match, this.rules));
  }

  #tellPlay(match: Match, rounds: readonly Round[]): void {
    if (!this.#hasOpened) this.#say(...openingLines(match));
    this.#hasOpened = true;
    const decided = match.last?.round ?? 0;
    // The first view of a resumed match comes before its rounds do.
    if (rounds.length < decided) return;

    for (const round of rounds.slice(this.#roundsTold)) {
      this.#tellDepartures(match, round.round);
      this.#say(...roundLines(match, round));
    }
    this.#roundsTold = rounds.length;
    this.#tellDepartures(match, decided + 1);

    if (!isViewerOut(match) || isViewerOnlyHosting(match) || match.result || this.#hasToldWatching) return;
    this.#hasToldWatching = true;
    this.#say(`${whyViewerIsOut(match)} Watching until the end…`);
  }

  #tellDepartures(match: Match, round: number): void {
    if (isCrowd(seatsIn(match, round - 1))) return;
    const untold = seatsDeparting(match, round).filter((seat) => !this.#departuresTold.has(seat));
    for (const seat of untold) {
      this.#say(...departureLines(match, seat));
      this.#departuresTold.add(seat);
    }
  }

  #say(...lines: string[]): void {
    for (const line of lines) this.listener.say(line);
  }
}
