import type { NowOrLater } from '../../scheduling/now-or-later.ts';
import { sleep } from '../../scheduling/sleep.ts';
import type { Directory, Player, Sender } from '../players/directory.ts';
import { unauthorized } from '../refusals.ts';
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

/** Who has sent a move. The node may not know yet, or may never find out without trying again. */
export interface Mover {
  /** For the first try. It may have to wait for a token's look-up, or for a socket's earlier frames. */
  findPlayer(): NowOrLater<Player>;
  /** What the player can be found by, should that fail. */
  token?: string;
}

/** Stores a move, or gives up after losing so many races for its match's row. It is safe to call again. */
type StoreMove = (sender: Sender, mostTries?: number) => Promise<MatchView>;

/**
 * Sees that a move which reached the node in time counts, however long the node then takes to store it.
 *
 * The rule is this. Whatever stands between a move's arrival and its commit happens inside `take`: finding its player,
 * checking their rights, reading the match and its rules, choosing a bot's move, and writing. While any of that lasts, the
 * match is held, so that no sweeper ends it. If any of it fails, and not by the player's fault, `recovery.ts` takes over
 * the hold and tries all of it again, and `diagnosis.ts` says when that is an outage, which the health check shows.
 *
 * A move is never compared with its deadline: it counts unless a sweeper has already ended its match.
 */
export class Intake {
  #underWay = 0;

  constructor(
    private readonly time: TimeSource,
    private readonly holds: Holds,
    private readonly recovery: Recovery,
    private readonly directory: Directory,
  ) {}

  async take({ match, round }: MoveRequest, mover: Mover, store: StoreMove): Promise<MatchView> {
    const receivedAt = this.time.now();
    const hold = this.holds.add(match, receivedAt);
    let player: Player | undefined;
    this.#underWay++;
    try {
      const found = mover.findPlayer();
      player = found instanceof Promise ? await found : found;
      return await store({ player, receivedAt });
    } catch (error) {
      // The player is told of the failure, and the move is tried again all the same.
      const storeAgain = async (mostTries: number) => {
        player ??= await this.#identify(mover);
        return store({ player, receivedAt }, mostTries);
      };
      const unstored = { key: `${player?.id ?? mover.token} ${round}`, receivedAt, store: storeAgain };
      if (isServersFault(error)) this.recovery.retry(match, hold.since, unstored);
      throw error;
    } finally {
      this.#underWay--;
      hold.release();
    }
  }

  async #identify({ token = '' }: Mover): Promise<Player> {
    const player = this.directory.cachedToken(token) ?? (await this.directory.identify(token));
    if (!player) throw unauthorized();
    return player;
  }

  /** Gives the moves that are under way a moment to be stored. Any that is left goes on holding its deadline. */
  async drain(): Promise<void> {
    const giveUpAt = performance.now() + DRAIN_MS;
    while (this.#underWay > 0 && performance.now() < giveUpAt) await sleep(DRAIN_CHECK_MS);
  }
}
