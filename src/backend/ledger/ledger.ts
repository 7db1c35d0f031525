import { EventEmitter } from 'node:events';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../protocol/codes.ts';
import { StoreError } from '../../store/driver.ts';
import type { PlayerRow } from '../../store/store.ts';
import { isId } from '../ids.ts';
import type { MatchEvent } from '../match/decide.ts';
import type { MatchRecord } from '../match/record.ts';
import type { MatchView } from '../match/view.ts';
import type { PlayerCommand } from '../players/commands.ts';
import type { Sender } from '../players/directory.ts';
import type { MatchEntry, PendingChange, StampedMatch } from './change.ts';
import type { Command, SocketCommand } from './commands.ts';
import { Draft, noSuchMatch, type Outcome, type Sources, Unread } from './draft.ts';
import { Pacer } from './pacer.ts';

/** A match as the database is known to have held it. */
export interface Committed extends StampedMatch {
  view: MatchView;
}

export interface Announcement extends Committed {
  cause: 'own-commit' | 'other-node' | 'read';
}

export interface LedgerEvents {
  /** Each committed state that this node writes or reads, in order. */
  announcement: [Announcement];
  commit: [{ seconds: number; events: MatchEvent[] }];
  /** A commit has failed. It would have changed these matches, and may yet make those. */
  failure: [{ beganAt: number; changed: string[]; mayYetAppear: string[] }];
}

export interface SubmitOptions {
  /** The player who has asked for this, and who must still have the right to. */
  sender?: Sender;
  /** How often the command may lose a race before it is refused as busy. */
  mostTries?: number;
  /** For a read of a match that another node is known to have changed. */
  isAfterHint?: boolean;
}

interface Job {
  command: Command;
  options: SubmitOptions;
  tries: number;
  giveUpAt?: number;
  outcome?: Outcome;
  resolve(answer: Committed | PlayerRow | undefined): void;
  reject(error: unknown): void;
}

const LARGEST_BATCH = 1000;
/** A command that keeps losing races is refused as busy after this long. */
const PATIENCE_MS = 8000;
const TRIES_AT_ONCE = 3;
const LONGEST_PAUSE_MS = 250;

/**
 * The one write path. Commands that arrive together are decided in memory, in order, and share one commit.
 * Nobody hears of a change before that. A change that loses a race is decided again, and holds up no other.
 */
export class Ledger extends EventEmitter<LedgerEvents> {
  /** Unfinished matches as last seen. Only a guess: another node may have moved them on. */
  readonly #cache = new LRUCache<string, StampedMatch>({ max: 20_000 });
  readonly #pacer = new Pacer();
  readonly #pausing = new Map<Job, NodeJS.Timeout>();
  #queue: Job[] = [];
  #running: Promise<void> | undefined;

  constructor(private readonly sources: Sources) {
    super();
  }

  /** Gives a committed match that includes the command's effect. */
  submit(command: PlayerCommand, options?: SubmitOptions): Promise<PlayerRow>;
  submit(command: SocketCommand): Promise<undefined>;
  submit(command: Exclude<Command, PlayerCommand | SocketCommand>, options?: SubmitOptions): Promise<Committed>;
  submit(command: Command, options: SubmitOptions = {}): Promise<Committed | PlayerRow | undefined> {
    return new Promise((resolve, reject) => {
      const match = 'match' in command ? command.match : undefined;
      if (match !== undefined && !this.#cache.has(match) && !isId(match)) throw noSuchMatch();
      this.#pacer.arrived(match, playerOf(command));
      this.#enqueue({ command, options, tries: 0, resolve, reject });
    });
  }

  guess(id: string): MatchRecord | undefined {
    return this.#cache.peek(id)?.match;
  }

  /** Drops a guess that the stamp shows to be wrong. */
  dropGuessUnless(id: string, stamp: number): void {
    if (this.#cache.peek(id)?.stamp !== stamp) this.#cache.delete(id);
  }

  async close(): Promise<void> {
    await this.#running;
    for (const [job, timer] of this.#pausing) {
      clearTimeout(timer);
      job.reject(busy());
    }
  }

  #enqueue(job: Job): void {
    this.#queue.push(job);
    this.#running ??= this.#run();
  }

  async #run(): Promise<void> {
    while (this.#queue.length > 0) {
      if (this.#queue.length < LARGEST_BATCH) await this.#pacer.wait();
      else await new Promise(setImmediate);
      const jobs = this.#queue.splice(0, LARGEST_BATCH);
      try {
        const draft = new Draft(this.sources, this.#cache);
        const writing = await this.#decide(draft, jobs);
        await this.#commit([...draft.changes], writing);
      } catch (error) {
        // The commit may or may not have happened, so what is in memory can no longer be trusted.
        this.#cache.clear();
        // Those queued behind it are told now too, rather than after a timeout of their own.
        for (const job of [...jobs, ...this.#queue.splice(0)]) job.reject(error);
      }
    }
    this.#running = undefined;
  }

  /** Answers the jobs that need no write, and gives those that wait for one. Each pass shares its reads. */
  async #decide(draft: Draft, jobs: Job[]): Promise<Job[]> {
    const writing: Job[] = [];
    const later: Job[] = [];
    for (let pass = jobs; pass.length > 0; ) {
      const stopped = new Map<Job, Promise<unknown>>();
      const read: Announcement[] = [];
      for (const job of pass) {
        try {
          job.outcome = draft.take(job.command, job.options.sender);
        } catch (error) {
          if (!(error instanceof Unread)) throw error;
          stopped.set(job, error.reading);
          continue;
        }
        if (!job.outcome) later.push(job);
        else if (job.outcome.change) writing.push(job);
        else if (job.outcome.answer)
          read.push(this.#learn(job.outcome.answer, job.options.isAfterHint ? 'other-node' : 'read'));
        if (job.outcome && !job.outcome.change) answer(job);
      }
      this.#announce(read);
      if (stopped.size > 0) await Promise.all(stopped.values());
      pass = [...stopped.keys()];
    }
    this.#queue.unshift(...later);
    return writing;
  }

  async #commit(changes: PendingChange[], jobs: Job[]): Promise<void> {
    if (changes.length === 0) return;
    const began = performance.now();
    const verdicts = await this.#write(changes);
    const took = performance.now() - began;
    const events = changes.flatMap(({ events }, at) => (verdicts[at] === 'written' ? events : []));
    this.emit('commit', { seconds: took / 1000, events });
    const verdictOf = new Map(changes.map((change, at) => [change as PendingChange | undefined, verdicts[at]]));
    const written: Announcement[] = [];
    for (const change of changes) {
      for (const entry of change.matches) {
        if (verdictOf.get(change) === 'written') written.push(this.#learn(entry, 'own-commit'));
        else this.#cache.delete(entry.match.id);
      }
    }
    const subjects = new Set<string>();
    for (const { match } of written) subjects.add(match.id).add(match.seats[0].id);
    const again: Job[] = [];
    for (const job of jobs) {
      const verdict = verdictOf.get(job.outcome?.change);
      subjects.add(playerOf(job.command) ?? job.command.type);
      if (verdict === 'written' && !job.outcome?.again) answer(job);
      else if (verdict === 'broken') job.reject(new Error('The database refused a row.'));
      else if (isOutOfTries(job)) job.reject(busy());
      else if (job.tries < TRIES_AT_ONCE) again.push(job);
      else this.#pause(job);
    }
    this.#queue.unshift(...again);
    this.#pacer.committed(took, again.length > 0 ? 0 : jobs.length, subjects);
    this.#announce(written);
  }

  async #write(changes: PendingChange[]) {
    const beganAt = this.sources.now();
    const rows = changes.map((change) => change.seal());
    try {
      return await this.sources.store.write(rows);
    } catch (error) {
      const writes = rows.flat();
      const changed = writes.flatMap(({ kind, row }) =>
        kind === 'swapMatch' || kind === 'swapMatchData' ? row.id : [],
      );
      const made = writes.flatMap(({ kind, row }) => (kind === 'addMatch' ? row.id : []));
      const isInDoubt = error instanceof StoreError && error.isInDoubt;
      this.emit('failure', { beganAt, changed, mayYetAppear: isInDoubt ? made : [] });
      throw error;
    }
  }

  /** For a random time, which also parts a job from the one whose locked row has held it up. */
  #pause(job: Job): void {
    const resume = () => this.#pausing.delete(job) && this.#enqueue(job);
    this.#pausing.set(job, setTimeout(resume, (Math.min(2 ** job.tries, LONGEST_PAUSE_MS) * (1 + Math.random())) / 2));
  }

  #learn(entry: MatchEntry, cause: Announcement['cause']): Announcement {
    const committed = { ...committedOf(entry), cause };
    if (committed.match.status === 'finished') this.#cache.delete(committed.match.id);
    else this.#cache.set(committed.match.id, { match: committed.match, stamp: committed.stamp });
    return committed;
  }

  /** A tick comes after every promise that is ready, so a socket has its answer first and can skip the repeat. */
  #announce(all: Announcement[]): void {
    process.nextTick(() => {
      for (const committed of all) this.emit('announcement', committed);
    });
  }
}

const playerOf = (command: Command): string | undefined => ('player' in command ? command.player : undefined);

const committedOf = ({ stored, view }: MatchEntry) =>
  ({ match: stored?.match, stamp: stored?.stamp, view }) as Committed;

function isOutOfTries(job: Job): boolean {
  const now = performance.now();
  job.giveUpAt ??= now + PATIENCE_MS;
  return ++job.tries >= (job.options.mostTries ?? Infinity) || now >= job.giveUpAt;
}

const busy = () => new Refusal('unavailable', 'The match is busy just now. Try again shortly.', 1);

function answer({ outcome, resolve, reject }: Job): void {
  if (outcome?.error) reject(outcome.error);
  else resolve(outcome?.answer ? committedOf(outcome.answer) : outcome?.player);
}
