import { Refusal } from '../protocol/codes.ts';
import { sleep } from '../store/sleep.ts';
import type { House } from './house/house.ts';
import type { Sources } from './ledger/draft.ts';
import type { Committed, Ledger } from './ledger/ledger.ts';
import { roundsOf } from './match/history.ts';
import { decidedRounds, type MatchRecord, requireSeat } from './match/record.ts';
import { gestureOf, type Move, refusal } from './match/round.ts';
import type { MatchView } from './match/view.ts';
import type { Heartbeat } from './upkeep/heartbeat.ts';
import { SILENCE_MS } from './upkeep/reports.ts';

export type MoveCommand = Move & { type: 'move'; match: string };

const RETRY_MS = 250;

const mayPass = (error: unknown) => !(error instanceof Refusal) || error.code === 'unavailable';

const isHouseDue = ({ seal, status, state, seats }: MatchRecord, { player, round }: Move) =>
  seal !== null && status === 'playing' && state.round === round && seats[0].id === player;

/**
 * Sees moves through to their commit. Each holds its match's deadline meanwhile. One that fails is answered with its
 * error, and yet tried again for as long as other nodes would wait for this one.
 */
export class Moves {
  /** For each move that is being tried again, when its earliest copy came. */
  readonly #retrying = new Map<string, number>();
  #underWay = 0;
  #closed = false;

  constructor(
    private readonly sources: Sources,
    private readonly ledger: Ledger,
    private readonly house: House,
    private readonly heartbeat: Heartbeat,
  ) {}

  async commit(move: MoveCommand, receivedAt: number): Promise<MatchView> {
    const release = this.heartbeat.hold(move.match, receivedAt);
    let retry: Promise<void> | undefined;
    this.#underWay++;
    try {
      const guess = this.ledger.guess(move.match);
      let committed = await (guess && isHouseDue(guess, move)
        ? this.#withReply(move, guess)
        : this.ledger.submit(move));
      if (isHouseDue(committed.match, move)) committed = await this.#withReply(move, committed.match);
      const { match, view } = committed;
      const isDecided = move.round >= 1 && move.round <= decidedRounds(match);
      const last = match.last?.round === move.round ? match.last.gestures[requireSeat(match, move.player) - 1] : null;
      if (isDecided && last !== move.gesture) await this.#requireSame(move, match);
      return view;
    } catch (error) {
      if (mayPass(error)) retry = this.#retry(move, receivedAt);
      throw error;
    } finally {
      this.#underWay--;
      if (retry) retry.then(() => this.#closed || release());
      else release();
    }
  }

  /** Gives the moves that are under way a moment to be committed. Any that is left goes on holding its deadline. */
  async close(): Promise<void> {
    for (let waits = 0; this.#underWay > 0 && waits < 100; waits++) await sleep(10);
    this.#closed = true;
  }

  async #withReply(move: MoveCommand, match: MatchRecord): Promise<Committed> {
    const rules = await this.sources.catalog.stored(match.rulesId);
    return this.ledger.submit({ ...move, next: await this.house.reply(match, rules, gestureOf(rules, move.gesture)) });
  }

  /** A move in a round that is over must be a repeat. */
  async #requireSame({ player, round, gesture }: Move, match: MatchRecord): Promise<void> {
    const { store, catalog } = this.sources;
    const [played] = round === match.last?.round ? [match.last.gestures] : await roundsOf(store, match, round - 1, 1);
    const isSame = played[requireSeat(match, player) - 1] === gestureOf(await catalog.stored(match.rulesId), gesture);
    if (!isSame) throw refusal('already-moved');
  }

  async #retry(move: MoveCommand, receivedAt: number): Promise<void> {
    // Neither a client's later copy of a move nor this loop's own adds anything to the first.
    const key = `${move.match} ${move.player} ${move.round}`;
    if ((this.#retrying.get(key) ?? Infinity) <= receivedAt) return;
    this.#retrying.set(key, receivedAt);
    for (let again = true; again && this.sources.now() - receivedAt <= SILENCE_MS; ) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS).unref());
      if (this.#closed) return;
      again = await this.commit(move, receivedAt).then(() => false, mayPass);
    }
    if (this.#retrying.get(key) === receivedAt) this.#retrying.delete(key);
  }
}
