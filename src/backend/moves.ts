import type { House } from './house/house.ts';
import type { Sources } from './ledger/draft.ts';
import type { Committed, Ledger, SubmitOptions } from './ledger/ledger.ts';
import { roundsOf } from './match/history.ts';
import { decidedRounds, type MatchRecord, requireSeat } from './match/record.ts';
import { gestureOf, type Move, refusal } from './match/round.ts';
import type { MatchView } from './match/view.ts';

export type MoveCommand = Move & { type: 'move'; match: string };

const isHouseDue = ({ seal, status, state, seats }: MatchRecord, { player, round }: Move) =>
  seal !== null && status === 'playing' && state.round === round && seats[0].id === player;

/** Stores moves, each with the house bot's next move if it needs one. */
export class Moves {
  constructor(
    private readonly sources: Sources,
    private readonly ledger: Ledger,
    private readonly house: House,
  ) {}

  async store(move: MoveCommand, options: SubmitOptions): Promise<MatchView> {
    const guess = this.ledger.guess(move.match);
    let committed = await (guess && isHouseDue(guess, move)
      ? this.#withReply(move, guess, options)
      : this.ledger.submit(move, options));
    if (isHouseDue(committed.match, move)) committed = await this.#withReply(move, committed.match, options);
    const { match, view } = committed;
    const isDecided = move.round >= 1 && move.round <= decidedRounds(match);
    const last = match.last?.round === move.round ? match.last.gestures[requireSeat(match, move.player) - 1] : null;
    if (isDecided && last !== move.gesture) await this.#requireSame(move, match);
    return view;
  }

  async #withReply(move: MoveCommand, match: MatchRecord, options: SubmitOptions): Promise<Committed> {
    const rules = await this.sources.catalog.stored(match.rulesId);
    const next = await this.house.reply(match, rules, gestureOf(rules, move.gesture));
    return this.ledger.submit({ ...move, next }, options);
  }

  /** A move in a round that is over must be a repeat. */
  async #requireSame({ player, round, gesture }: Move, match: MatchRecord): Promise<void> {
    const { store, catalog } = this.sources;
    const [played] = round === match.last?.round ? [match.last.gestures] : await roundsOf(store, match, round - 1, 1);
    const isSame = played[requireSeat(match, player) - 1] === gestureOf(await catalog.stored(match.rulesId), gesture);
    if (!isSame) throw refusal('already-moved');
  }
}
