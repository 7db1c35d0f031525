import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { LRUCache } from 'lru-cache';
import { StoreError } from '../../store/errors.ts';
import type { PlayerRow } from '../../store/rows.ts';
import type { Change } from '../../store/writes.ts';
import type { MatchCommand } from '../commands/match.ts';
import type { FindInvite } from '../commands/next-game.ts';
import type { PairingCommand } from '../commands/pairing.ts';
import type { Command, SocketCommand } from '../commands/plan.ts';
import type { PlayerCommand } from '../commands/players.ts';
import type { Quick } from '../commands/quick-match.ts';
import { isId } from '../ids.ts';
import type { MatchEvent } from '../match/decision.ts';
import type { MatchRecord } from '../match/record.ts';
import { noSuchMatch } from '../refusals.ts';
import type { MatchView } from '../views/match-view.ts';
import { Batch, type CommandResult } from './batch.ts';
import type { PendingChange, StampedMatch, WorkingMatch } from './change.ts';
import { type Job, JobQueue, matchIdOf, playerIdOf, type QueueOptions, type SubmitOptions } from './job-queue.ts';
import type { Sources } from './working-set.ts';

/** A match as the database is known to have held it. */
export interface Committed extends StampedMatch {
  view: MatchView;
}

export interface MatchAnswer extends Committed {
  /** The move has not been made: it must be sent again with the house bot's next move. */
  needsHouseMove: boolean;
}

export interface Announcement extends Committed {
  cause: 'own-commit' | 'other-node' | 'read';
}

export interface LedgerEvents {
  /** Each committed state that this node writes or reads. Batches run one at a time, so these come in order. */
  announcement: [Announcement];
  commit: [{ seconds: number; events: MatchEvent[] }];
  /** A commit has failed. It would have changed these matches, and may yet make those. */
  failure: [{ beganAt: number; changed: string[]; mayYetAppear: string[] }];
}

/** A job that has been decided, and waits for its change to be written. */
interface Waiting {
  job: Job;
  result: CommandResult;
  change: PendingChange;
}

/**
 * The write path of matches and players. Commands that arrive together are decided in memory, in order, and share one
 * commit. Nobody hears of a change before that commit.
 *
 * Nothing is locked meanwhile. Instead a change is written only if its rows still have the stamps that they were read
 * with. One that has lost a race with another node is decided again from the new rows, and holds up no other.
 */
export class Ledger extends EventEmitter<LedgerEvents> {
  // With `max` in place of a size, the cache would wipe room for all of them each time that its last match finished.
  readonly #cache = new LRUCache<string, StampedMatch>({ maxSize: 20_000, sizeCalculation: () => 1 });
  readonly #queue: JobQueue;
  #running: Promise<void> | undefined;

  constructor(
    private readonly sources: Sources,
    options?: QueueOptions,
  ) {
    super();
    const runUnlessRunning = () => {
      this.#running ??= this.#run();
    };
    this.#queue = new JobQueue(runUnlessRunning, options);
  }

  /** Resolves once the command's effect is committed, and rejects with a `Refusal` or a `StoreError`. */
  submit(command: MatchCommand | PairingCommand | Quick, options?: SubmitOptions): Promise<MatchAnswer>;
  submit(command: FindInvite): Promise<MatchAnswer | undefined>;
  submit(command: PlayerCommand, options?: SubmitOptions): Promise<PlayerRow>;
  submit(command: SocketCommand): Promise<undefined>;
  submit(command: Command, options: SubmitOptions = {}): Promise<unknown> {
    const match = matchIdOf(command);
    if (match !== undefined && !isId(match)) return Promise.reject(noSuchMatch());
    return new Promise((resolve, reject) => this.#queue.add({ command, options, racesLost: 0, resolve, reject }));
  }

  /** An unfinished match as this node last saw it. Another node may have changed it since. */
  cachedMatch(id: string): MatchRecord | undefined {
    return this.#cache.peek(id)?.match;
  }

  /** Forgets a cached match, unless it has this stamp. */
  uncacheUnless(id: string, stamp: number): void {
    if (this.#cache.peek(id)?.stamp !== stamp) this.#cache.delete(id);
  }

  async close(): Promise<void> {
    await this.#running;
    this.#queue.refuseRetries();
  }

  async #run(): Promise<void> {
    do {
      const jobs = await this.#queue.takeBatch();
      try {
        const batch = new Batch(this.sources, this.#cache);
        const waiting = await this.#runCommands(batch, jobs);
        if (waiting.length > 0) await this.#commit([...batch.changes], waiting);
      } catch (error) {
        // The commit may or may not have happened, so the cache can no longer be trusted.
        this.#cache.clear();
        // Those queued behind the batch are told now too, rather than each after a timeout of their own.
        for (const job of [...jobs, ...this.#queue.takeAll()]) job.reject(error);
      }
    } while (!this.#queue.isEmpty);
    this.#running = undefined;
  }

  /** Answers the jobs that write nothing, and gives the others. It takes a pass for each round of reads. */
  async #runCommands(batch: Batch, jobs: Job[]): Promise<Waiting[]> {
    const waiting: Waiting[] = [];
    const forNextBatch: Job[] = [];
    let undecided = jobs;
    while (undecided.length > 0) {
      const afterReads: Job[] = [];
      for (const job of undecided) {
        const result = batch.run(job.command, job.options.sender, job.racesLost > 0);
        if (result === 'after-reads') afterReads.push(job);
        else if (result === 'next-batch') forNextBatch.push(job);
        else if (result.change) waiting.push({ job, result, change: result.change });
        else this.#answerRead(job, result);
      }
      if (afterReads.length > 0) await batch.finishReads();
      undecided = afterReads;
    }
    this.#queue.putBack(forNextBatch);
    return waiting;
  }

  #answerRead(job: Job, result: CommandResult): void {
    answer(job, result);
    if (result.match) this.#announce(result.match, job.options.followsHint ? 'other-node' : 'read');
  }

  async #commit(changes: PendingChange[], waiting: Waiting[]): Promise<void> {
    const beganAt = this.sources.now();
    const timerStart = performance.now();
    const writes = changes.map((change) => change.toWrites());
    try {
      const results = await this.sources.store.write(writes);
      changes.forEach((change, at) => {
        change.result = results[at];
      });
    } catch (error) {
      this.#reportFailure(writes, beganAt, error);
      throw error;
    }
    this.#tell(changes, waiting, performance.now() - timerStart);
  }

  /** Answers the jobs and announces the changes that a commit has written, and has the others tried again. */
  #tell(changes: PendingChange[], waiting: Waiting[], tookMs: number): void {
    const written = changes.filter(({ result }) => result === 'written');
    const events: MatchEvent[] = [];
    for (const change of written) for (const event of change.events) events.push(event);
    this.emit('commit', { seconds: tookMs / 1000, events });

    const toRetry: Job[] = [];
    for (const { job, result, change } of waiting) {
      if (change.result === 'written' && !result.runAgain) answer(job, result);
      else if (change.result === 'broken') job.reject(new Error('The database refused a row.'));
      else toRetry.push(job);
    }
    for (const { result, matches } of changes) {
      for (const working of matches) {
        if (result === 'written') this.#announce(working, 'own-commit');
        else this.#cache.delete(working.match.id);
      }
    }

    // A command that has lost a race has already waited once, so no gap follows a commit that leaves one behind.
    const isRetrying = toRetry.length > 0 && this.#queue.retry(toRetry);
    const commandsAnswered = isRetrying ? 0 : waiting.length;
    this.#queue.noteCommit({ tookMs, commandsAnswered, subjects: subjectsOf(written, waiting) });
  }

  #reportFailure(writes: Change[], beganAt: number, error: unknown): void {
    const changed: string[] = [];
    const made: string[] = [];
    for (const { kind, row } of writes.flat()) {
      if (kind === 'swapMatch' || kind === 'swapMatchData') changed.push(row.id);
      if (kind === 'addMatch') made.push(row.id);
    }
    const isInDoubt = error instanceof StoreError && error.isInDoubt;
    this.emit('failure', { beganAt, changed, mayYetAppear: isInDoubt ? made : [] });
  }

  #announce(working: WorkingMatch, cause: Announcement['cause']): void {
    const { match, stamp, view } = committedOf(working);
    const announcement = { match, stamp, view, cause };
    if (match.status === 'finished') this.#cache.delete(match.id);
    else this.#cache.set(match.id, announcement);
    this.emit('announcement', announcement);
  }
}

function answer(job: Job, { error, match: working, player, needsHouseMove }: CommandResult): void {
  if (error) {
    job.reject(error);
  } else if (working) {
    const { match, stamp, view } = committedOf(working);
    job.resolve({ match, stamp, view, needsHouseMove } satisfies MatchAnswer);
  } else {
    job.resolve(player);
  }
}

function committedOf({ stored, view }: WorkingMatch): Committed {
  assert(stored && view?.version === stored.match.version, 'only a state that is in the database is shown');
  return { match: stored.match, stamp: stored.stamp, view };
}

/** The matches and players from which, once they have their answers, another command is likely to come. */
function subjectsOf(written: PendingChange[], waiting: Waiting[]): Set<string> {
  const subjects = new Set<string>();
  for (const { matches } of written) {
    for (const { match } of matches) subjects.add(match.id).add(match.seats[0].id);
  }
  for (const { job } of waiting) {
    const player = playerIdOf(job.command);
    if (player) subjects.add(player);
  }
  return subjects;
}
