import { sleep } from '../../store/sleep.ts';
import type { MatchView } from '../match/view.ts';
import type { Clock } from './clock.ts';
import type { Holds } from './holds.ts';
import { isServersFault, type Recovery } from './recovery.ts';

const DRAIN_MS = 1000;
const DRAIN_CHECK_MS = 10;

/** A move that has reached the node. */
export interface ArrivedMove {
  match: string;
  player: string;
  round: number;
  receivedAt: number;
  /** Stores it, or gives up after losing so many races for the match's row. It is safe to call again. */
  store(mostTries?: number): Promise<MatchView>;
}

/** Sees that a move which reached the node in time counts, however long the node then takes to store it. */
export class Intake {
  #underWay = 0;

  constructor(
    private readonly clock: Clock,
    private readonly holds: Holds,
    private readonly recovery: Recovery,
  ) {}

  async take({ match, player, round, receivedAt, store }: ArrivedMove): Promise<MatchView> {
    const hold = this.holds.add(match, receivedAt);
    this.#underWay++;
    try {
      return await store();
    } catch (error) {
      if (isServersFault(error))
        this.recovery.retry(match, hold.since, { key: `${player} ${round}`, receivedAt, store });
      throw error;
    } finally {
      this.#underWay--;
      hold.release();
    }
  }

  /** Gives the moves that are under way a moment to be stored. Any that is left goes on holding its deadline. */
  async drain(): Promise<void> {
    const giveUpAt = this.clock.elapsed() + DRAIN_MS;
    while (this.#underWay > 0 && this.clock.elapsed() < giveUpAt) await sleep(DRAIN_CHECK_MS);
  }
}
