import { sleep } from '../../scheduling/sleep.ts';
import type { Player, Sender } from '../players/directory.ts';
import type { MatchView } from '../views/match-view.ts';
import type { Holds } from './holds.ts';
import { isServersFault, type Recovery } from './recovery.ts';
import type { TimeSource } from './time-source.ts';

const DRAIN_MS = 1000;
const DRAIN_CHECK_MS = 10;

export interface MoveRequest {
  match: string;
  round: number;
  gesture: string;
}

/** Stores a move, or gives up after losing so many races for its match's row. It is safe to call again. */
type StoreMove = (sender: Sender, mostTries?: number) => Promise<MatchView>;

/**
 * Sees that a move which reached the node in time counts, however long the node then takes to store it.
 *
 * A move is never compared with its deadline: it counts unless the sweeper has already ended its match. So all that is
 * needed is to keep the sweepers away. Every move passes through `take`, which holds its match from the move's arrival
 * until its commit.
 */
export class Intake {
  #underWay = 0;

  constructor(
    private readonly time: TimeSource,
    private readonly holds: Holds,
    private readonly recovery: Recovery,
  ) {}

  async take({ match, round }: MoveRequest, player: Player | Promise<Player>, store: StoreMove): Promise<MatchView> {
    const receivedAt = this.time.now();
    const hold = this.holds.add(match, receivedAt);
    this.#underWay++;
    try {
      const sender = { player: await player, receivedAt };
      try {
        return await store(sender);
      } catch (error) {
        // The player is told of the failure, and the move is tried again all the same.
        const unstored = { key: `${sender.player.id} ${round}`, receivedAt, store: store.bind(null, sender) };
        if (isServersFault(error)) this.recovery.retry(match, hold.since, unstored);
        throw error;
      }
    } finally {
      this.#underWay--;
      hold.release();
    }
  }

  /** Gives the moves that are under way a moment to be stored. Any that is left goes on holding its deadline. */
  async drain(): Promise<void> {
    const giveUpAt = performance.now() + DRAIN_MS;
    while (this.#underWay > 0 && performance.now() < giveUpAt) await sleep(DRAIN_CHECK_MS);
  }
}
