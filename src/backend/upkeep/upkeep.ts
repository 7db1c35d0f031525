import type { Sources } from '../ledger/draft.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Watchers } from '../live/watchers.ts';
import type { Uptime } from '../match/deadline.ts';
import type { Players } from '../players/players.ts';
import type { Feed } from '../results/feed.ts';
import { DAY_MS } from '../results/ratings.ts';
import type { Heartbeat } from './heartbeat.ts';
import { repeat, shared } from './repeat.ts';
import { dropOldMatches } from './retention.ts';
import { sweep } from './sweeper.ts';

interface Tended extends Pick<Sources, 'store' | 'directory' | 'now'> {
  ledger: Ledger;
  heartbeat: Heartbeat;
  watchers: Watchers;
  players: Players;
  feed: Feed;
  keepDays: number | undefined;
}

const BEAT_MS = 250;
/** One query that hangs must not make the node look dead, so the next beat starts a second later regardless. */
const BEATS_A_HANG = 4;
const PLAYERS_MS = 500;
const TIDY_MS = 1000;
const CATCH_UP_MS = 3000;

/** Everything that a node does without being asked. */
export class Upkeep {
  readonly #stops: (() => Promise<void>)[] = [];
  #isServing = true;
  #sweeping: Promise<void> | undefined;

  constructor(private readonly node: Tended) {}

  start(onError: (error: unknown) => void): void {
    const { store, ledger, heartbeat, watchers, directory } = this.node;
    const every = (interval: number, task: () => Promise<unknown>, patience?: number) =>
      this.#stops.push(repeat(interval, () => task().catch(onError), patience));
    const sweepOnce = shared((uptime: Uptime) => sweep(store, ledger, uptime).catch(onError));
    const beat = async () => {
      const uptime = await heartbeat.beat();
      if (this.#isServing) this.#sweeping = sweepOnce(uptime);
    };
    every(BEAT_MS, beat, BEATS_A_HANG);
    every(TIDY_MS, () => this.node.players.upkeep());
    every(TIDY_MS, () => this.#dropOld());
    if (!store.peers) return;

    const catchUp = () => watchers.catchUp().catch(onError);
    store.peers.listen({
      changed: ({ id, stamp, audience }) => watchers.hear(id, stamp, audience).catch(onError),
      missed: catchUp,
    });
    // The others send hints only once their next heartbeat has told them of this node.
    const early = setTimeout(catchUp, 2 * BEAT_MS);
    this.#stops.push(async () => clearTimeout(early));
    // A node that is alone can miss only a commit of its own that was reported as failed.
    let failures = 0;
    every(CATCH_UP_MS, async () => {
      const seen = store.failures;
      if (heartbeat.hasCompany || seen !== failures) await watchers.catchUp();
      failures = seen;
    });
    every(PLAYERS_MS, () => directory.catchUp());
  }

  /** Does at once what is due. That takes two beats, since each vouches only for the time up to the one before. */
  async runNow(): Promise<void> {
    const { store, ledger, heartbeat, directory, players } = this.node;
    await heartbeat.beat();
    await sweep(store, ledger, await heartbeat.beat());
    await Promise.all([this.#sweeping, players.upkeep(), this.#dropOld(), store.peers && directory.catchUp()]);
  }

  /** For when the node stops listening: nobody may lose on time while their moves are being turned away. */
  stopEnforcing(): void {
    this.#isServing = false;
  }

  async stop(): Promise<void> {
    this.stopEnforcing();
    await Promise.all([...this.#stops.map((stop) => stop()), this.#sweeping]);
  }

  readonly #dropOld = shared(async () => {
    const { store, feed, keepDays, now } = this.node;
    if (keepDays === undefined) return;
    while (this.#isServing && (await dropOldMatches(store, feed, Math.floor(now() - keepDays * DAY_MS))));
  });
}
