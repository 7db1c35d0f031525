import { Refusal } from '../../protocol/codes.ts';
import { shared } from '../../scheduling/repeat.ts';
import { sleep } from '../../scheduling/sleep.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Directory } from '../players/directory.ts';
import { BEAT_MS, Heartbeat, type HeartbeatOptions } from './heartbeat.ts';
import { Holds } from './holds.ts';
import { Intake } from './intake.ts';
import { LockWatch } from './lock-watch.ts';
import { Outages } from './outages.ts';
import { Recovery } from './recovery.ts';
import { historyOf, type Report, unreachableNodes } from './reports.ts';
import { sweep } from './sweeper.ts';
import { SETTLING_MS, type TimeSource } from './time-source.ts';

/** Fair clocks: deadlines are enforced, but nobody loses on time for the server's fault. This joins up the parts. */
export class FairClocks {
  readonly #holds = new Holds();
  readonly heartbeat: Heartbeat;
  readonly intake: Intake;
  readonly lockWatch: LockWatch;
  readonly #outages = new Outages();
  readonly #recovery: Recovery;
  #stoppedServingAt: number | undefined;
  #cutoffAwaitedInVain: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly time: TimeSource,
    directory: Directory,
    options: HeartbeatOptions,
  ) {
    this.heartbeat = new Heartbeat(store, time, this.#holds, this.#outages, options);
    this.#recovery = new Recovery(store, ledger, time, this.heartbeat, this.#holds, this.#outages);
    this.intake = new Intake(time, this.#holds, this.#recovery, directory);
    this.lockWatch = new LockWatch(store, time, this.#outages);
  }

  /** Fails unless moves can be stored. Health checks have no rate limit, so those that overlap share a query. */
  readonly checkHealth = shared(async () => {
    await (this.heartbeat.isHealthy ? this.store.probe() : this.heartbeat.beat());
    if (!this.#outages.isOngoing) return;
    throw new Refusal('unavailable', 'The server cannot store moves just now. Try again shortly.', 1);
  });

  /** Deals with the deadlines that the last heartbeat shows to have fallen. */
  async sweep(now = this.time.settledNow()): Promise<void> {
    const isTakingMoves = this.#stoppedServingAt === undefined && !this.#outages.isOngoing;
    if (!isTakingMoves) return;
    await sweep(this.store, this.ledger, this.#recovery, historyOf(this.heartbeat.own, this.heartbeat.others, now));
  }

  /** A node that has just stood still cannot tell who else has, until its next heartbeat. */
  unreachableNodes(now = this.time.settledNow()): Report[] {
    if (!this.heartbeat.isHealthy) return [];
    return unreachableNodes(this.heartbeat.own, this.heartbeat.others, now);
  }

  /** Waits a moment for every node that is running to report up to the present time. A silent one is waited for once. */
  async catchUpWithClock(): Promise<void> {
    const now = this.time.now();
    const giveUpAt = performance.now() + SETTLING_MS;
    // It takes two heartbeats, since each reports only up to the one before.
    await this.heartbeat.beat();
    for (;;) {
      await this.heartbeat.beat();
      const running = this.heartbeat.others.filter(({ hasStopped }) => !hasStopped);
      const slowest = Math.min(...running.map(({ upTo }) => upTo));
      if (slowest >= now || slowest === this.#cutoffAwaitedInVain) return;
      if (performance.now() > giveUpAt) this.#cutoffAwaitedInVain = slowest;
      else await sleep(BEAT_MS / 5);
    }
  }

  /** For when the node stops listening: nobody may lose on time while their moves are being turned away. */
  stopEnforcing(): void {
    this.#stoppedServingAt ??= this.time.now();
  }

  async drain(): Promise<void> {
    this.stopEnforcing();
    await this.intake.drain();
    this.#recovery.close();
  }

  async leave(hasSockets: boolean): Promise<void> {
    await this.heartbeat.leave(this.#stoppedServingAt ?? this.time.now(), hasSockets);
  }
}
