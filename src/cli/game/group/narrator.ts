import { allSeats, isHost, isViewerOut, NO_LONGER_HERE, outWord, seatsLeaving } from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import { lengthOf } from '../../../core/format.ts';
import type { Rules } from '../../../core/rules.ts';
import type { Seat } from '../../../core/seats.ts';
import { type CommandWord, spelling } from '../entry.ts';
import type { Listener, Narrator } from '../narrator.ts';
import { closingLine, namesOf, openingLines, roundLines } from './lines.ts';
import { groupStatus } from './prompt.ts';

/** Tells a group, from its lobby to its pick. It keeps track of what has been said, and lines.ts lays it out. */
export class GroupNarrator implements Narrator {
  readonly status = groupStatus;
  readonly afterMove = 'Waiting for the others…';
  readonly #resigned = new Set<Seat>();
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
    if (!match.you) return;
    if (this.#before) this.#tellComingsAndGoings(this.#before, match);
    else this.#welcome(match);
    // A group that has not started, or never did, is in round 0.
    if (match.round > 0) this.#tellPlay(match, rounds);
    this.#before = match;
  }

  offers(match: Match): CommandWord[] {
    if (match.status === 'waiting') return isHost(match) ? ['start', 'cancel'] : ['cancel'];
    return isViewerOut(match) ? [] : ['resign'];
  }

  resignQuestion(match: Match): string | undefined {
    if (isViewerOut(match)) return undefined;
    if (match.status === 'waiting') return isHost(match) ? 'Withdraw the group for everyone?' : 'Leave the group?';
    if (match.pick === 'loser') return 'Resign, and be the loser? That ends it for everyone.';
    return 'Resign, and go out? The others play on without you.';
  }

  close(match: Match, hasCancelled: boolean): void {
    this.#say('', closingLine(match, hasCancelled));
  }

  #welcome(match: Match): void {
    this.#say(`A group of up to ${match.capacity}: ${this.rules.name}, ${lengthOf(match)}.`);
    if (match.status !== 'waiting') return;
    const next = isHost(match)
      ? `Enter ${spelling(this.rules, 'start')} when everyone is here.`
      : `Waiting for ${match.seats[0].name} to start…`;
    this.#say(`Here so far: ${namesOf(match, allSeats(match))}.`, next);
  }

  /** People are told apart by id, since their seats move up and their names need not differ. */
  #tellComingsAndGoings(before: Match, after: Match): void {
    const onlyIn = (one: Match, other: Match) => one.seats.filter(({ id }) => !other.seats.some((s) => s.id === id));
    for (const { name } of onlyIn(before, after)) this.#say(`${name} has left.`);
    for (const { name } of onlyIn(after, before)) this.#say(`${name} has joined.`);
  }

  #tellPlay(match: Match, rounds: readonly Round[]): void {
    if (!this.#hasOpened) this.#say(...openingLines(match));
    this.#hasOpened = true;
    const decided = match.last?.round ?? 0;
    // The first view of a resumed match comes before its rounds do.
    if (rounds.length < decided) return;

    for (const round of rounds.slice(this.#roundsTold)) {
      if (this.#wasDecidedEarly(match, round)) this.#tellResignations(match, round.round, round.gestures);
      this.#say(...roundLines(match, round, this.#resigned));
    }
    this.#roundsTold = rounds.length;
    this.#tellResignations(match, decided + 1, []);

    if (!isViewerOut(match) || match.result || this.#hasToldWatching) return;
    this.#hasToldWatching = true;
    this.#say(`You are ${outWord(match)}. Watching until the end…`);
  }

  /** A view does not say why a seat showed no gesture. Before the deadline, only a resignation explains it. */
  #wasDecidedEarly({ serverTime }: Match, { round }: Round): boolean {
    const before = this.#before;
    return before?.round === round && Date.parse(serverTime) < Date.parse(before.deadline ?? '');
  }

  /** `gestures` is empty while the round is open. */
  #tellResignations(match: Match, round: number, gestures: Round['gestures']): void {
    // Where a loser is sought, a resignation ends the match, and so the ending tells of it.
    if (match.pick === 'loser') return;
    const silentlyOut = seatsLeaving(match, round).filter((seat) => !gestures[seat - 1]);
    const untold = silentlyOut.filter((seat) => !this.#resigned.has(seat));
    // An eviction that has ended the group is of one of those who left in its last round, but no view says which.
    const hasEviction = match.evicted && round === match.round;
    for (const seat of untold) {
      const isGone = match.seats[seat - 1].erased || (hasEviction && untold.length === 1);
      const otherwise = hasEviction ? 'has left' : 'has resigned';
      this.#say(`${namesOf(match, [seat])} ${isGone ? `is ${NO_LONGER_HERE}` : otherwise}, and is out.`);
      this.#resigned.add(seat);
    }
  }

  #say(...lines: string[]): void {
    for (const line of lines) this.listener.say(line);
  }
}
