import assert from 'node:assert/strict';
import type { Intake, MoveRequest, Mover } from '../clocks/intake.ts';
import type { House } from '../house/house.ts';
import type { SubmitOptions } from '../ledger/job-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { MoveAction } from '../match/decide.ts';
import { botOf, type MatchRecord, seatOf } from '../match/record.ts';
import { gestureOf, type HouseMove } from '../match/round.ts';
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

  /**
   * A house bot moves in the same commit that opens its round. Choosing can take a while, so it is done here, outside
   * the ledger's batch, and the choice is sent along with the player's move.
   */
  async #store(move: MoveCommand, options: SubmitOptions): Promise<MatchView> {
    let match = this.ledger.cachedMatch(move.match);
    // With the match in the cache, the first try already has the bot's move.
    if (!match || !answersHouseBot(move, match)) {
      const answer = await this.ledger.submit(move, options);
      if (!answer.needsHouseMove) return answer.view;
      match = answer.match;
    }
    const answer = await this.ledger.submit({ ...move, houseMove: await this.#houseMove(move, match) }, options);
    assert(!answer.needsHouseMove, "a move that comes with the house bot's next one is made");
    return answer.view;
  }

  async #houseMove({ gesture }: MoveCommand, match: MatchRecord): Promise<HouseMove> {
    const rules = await this.catalog.byId(match.rulesId);
    return this.house.nextMove(match, rules, gestureOf(rules, gesture));
  }
}

const answersHouseBot = ({ player, round }: MoveCommand, match: MatchRecord): boolean =>
  botOf(match) !== null && match.state.round === round && seatOf(match, player) !== null;
