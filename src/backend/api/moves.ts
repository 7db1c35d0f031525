import assert from 'node:assert/strict';
import { act } from '../../core/match.ts';
import type { Intake, MoveRequest, Mover } from '../clocks/intake.ts';
import type { House } from '../house/house.ts';
import type { SubmitOptions } from '../ledger/job-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { MoveAction } from '../match/decide.ts';
import { botOf, type MatchRecord, seatOf } from '../match/record.ts';
import { gestureOf } from '../match/round.ts';
import type { Catalog } from '../rules/catalog.ts';
import type { MatchView } from '../views/match-view.ts';

type MoveCommand = MoveAction & { match: string };

/** Moves, from HTTP and from both kinds of socket. */
export class Moves {
  constructor(
    private readonly intake: Intake,
    private readonly ledger: Ledger,
    private readonly house: House,
    private readonly catalog: Catalog,
  ) {}

  /** Call this the moment that a move has arrived, since only from then on is its match kept from timing out. */
  play(move: MoveRequest, mover: Mover): Promise<MatchView> {
    const { match, round, gesture } = move;
    return this.intake.take(move, mover, (sender, mostTries) =>
      this.#store({ type: 'move', match, round, gesture, player: sender.player.id }, { sender, mostTries }),
    );
  }

  #store(move: MoveCommand, options: SubmitOptions): Promise<MatchView> {
    const cached = this.ledger.cachedMatch(move.match);
    // With the match in the cache, the first try already has the bot's move.
    if (cached && this.#callsForHouseMove(move, cached)) return this.#storeWithHouseMove(move, cached, options);
    return this.ledger
      .submit(move, options)
      .then(({ needsHouseMove, match, view }) =>
        needsHouseMove ? this.#storeWithHouseMove(move, match, options) : view,
      );
  }

  /** Whether the move answers a house bot's, and so opens another round. */
  #callsForHouseMove({ player, round, gesture }: MoveCommand, match: MatchRecord): boolean {
    if (botOf(match) === null || match.state.round !== round) return false;
    const [seat, rules] = [seatOf(match, player), this.catalog.cached(match.rulesId)];
    if (!seat || !rules) return false;
    const step = act(rules, match.state, { type: 'move', seat, round, gesture });
    return step.ok && step.match.result === null;
  }

  /**
   * A house bot moves in the same commit that opens its round. Choosing can take a while, so it is done here, outside
   * the ledger's batch, and the choice is sent along with the player's move.
   */
  async #storeWithHouseMove(move: MoveCommand, match: MatchRecord, options: SubmitOptions): Promise<MatchView> {
    const rules = await this.catalog.byId(match.rulesId);
    const houseMove = await this.house.nextMove(match, rules, gestureOf(rules, move.gesture));
    const answer = await this.ledger.submit(Object.assign(move, { houseMove }), options);
    assert(!answer.needsHouseMove, "a move that comes with the house bot's next one is made");
    return answer.view;
  }
}
