import { LRUCache } from 'lru-cache';
import { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow } from '../../store/store.ts';
import { isId } from '../ids.ts';
import type { MatchEvent } from '../match/decide.ts';
import type { MatchRecord } from '../match/record.ts';
import type { MatchView } from '../match/view.ts';
import type { PlayerCommand } from '../players/commands.ts';
import type { MatchEntry, PendingChange, StampedMatch } from './change.ts';
import type { Command } from './commands.ts';
import { Draft, noSuchMatch, type Outcome, type Sources, Unread } from './draft.ts';
import { Pacer } from './pacer.ts';

/** A match as the database is known to have held it. */
export interface Committed extends StampedMatch {
  view: MatchView;
}

export type CommitObserver = (seconds: number, events: MatchEvent[]) => void;

interface Job {
  command: Command;
  tries: number;
  mostTries: number;
  outcome?: Outcome;
  resolve(answer: Committed | PlayerRow | undefined): void;
  reject(error: unknown): void;
}

const LARGEST_BATCH = 1000;
/** With the pauses between them, about eight seconds. */
const MOST_TRIES = 50;
const TRIES_AT_ONCE = 3;
const LONGEST_PAUSE_MS = 250;

/**
 * The one write path. Commands that arrive together are decided in memory, in order, and share one commit.
 * Nobody hears of a change before that. A change that loses a race is decided again, and holds up no other.
 */
export class Ledger {
  observer: CommitObserver | undefined;
  /** Unfinished matches as last seen. Only a guess: another node may have moved them on. */
  readonly #cache = new LRUCache<string, StampedMatch>({ max: 20_000 });
  readonly #pacer = new Pacer();
  readonly #pausing = new Map<Job, NodeJS.Timeout>();
  #queue: Job[] = [];
  #running: Promise<void> | undefined;

  constructor(
    private readonly sources: Sources,
    /** Told of each committed state that this node writes or reads, in order, after whoever asked has been answered. */
    private readonly announce: (committed: Committed, isChange: boolean) => void,
  ) {}

  /** Gives a committed match that includes the command's effect. */
  submit(command: PlayerCommand): Promise<PlayerRow>;
  submit(command: Exclude<Command, PlayerCommand>, mostTries?: number): Promise<Committed>;
  submit(command: Command, mostTries = MOST_TRIES): Promise<Committed | PlayerRow | undefined> {
    return new Promise((resolve, reject) => {
      const match = 'match' in command ? command.match : undefined;
      if (match !== undefined && !this.#cache.has(match) && !isId(match)) throw noSuchMatch();
      this.#pacer.arrived(match, playerOf(command));
      this.#enqueue({ command, tries: 0, mostTries, resolve, reject });
    });
  }

  guess(id: string): MatchRecord | undefined {
    return this.#cache.peek(id)?.match;
  }

  /** Drops a guess that the stamp shows to be wrong. */
  correct(id: string, stamp: number | undefined): void {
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
      const read: Committed[] = [];
      for (const job of pass) {
        try {
          job.outcome = draft.take(job.command);
        } catch (error) {
          if (!(error instanceof Unread)) throw error;
          stopped.set(job, error.reading);
          continue;
        }
        if (!job.outcome) later.push(job);
        else if (job.outcome.change) writing.push(job);
        else if (job.outcome.answer) read.push(this.#learn(job.outcome.answer));
        if (job.outcome && !job.outcome.change) answer(job);
      }
      this.#announce(read, false);
      if (stopped.size > 0) await Promise.all(stopped.values());
      pass = [...stopped.keys()];
    }
    this.#queue.unshift(...later);
    return writing;
  }

  async #commit(changes: PendingChange[], jobs: Job[]): Promise<void> {
    if (changes.length === 0) return;
    const { store } = this.sources;
    const began = performance.now();
    const verdicts = await store.write(changes.map((change) => change.seal()));
    const took = performance.now() - began;
    this.observer?.(
      took / 1000,
      changes.flatMap(({ events }, at) => (verdicts[at] === 'written' ? events : [])),
    );
    const verdictOf = new Map(changes.map((change, at) => [change as PendingChange | undefined, verdicts[at]]));
    const written: Committed[] = [];
    for (const change of changes) {
      for (const entry of change.matches) {
        if (verdictOf.get(change) === 'written') written.push(this.#learn(entry));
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
      else if (++job.tries >= job.mostTries) job.reject(busy());
      else if (job.tries < TRIES_AT_ONCE) again.push(job);
      else this.#pause(job);
    }
    this.#queue.unshift(...again);
    this.#pacer.committed(took, again.length > 0 ? 0 : jobs.length, subjects);
    this.#announce(written, true);
  }

  /** For a random time, which also parts a job from the one whose locked row has held it up. */
  #pause(job: Job): void {
    const resume = () => this.#pausing.delete(job) && this.#enqueue(job);
    this.#pausing.set(job, setTimeout(resume, (Math.min(2 ** job.tries, LONGEST_PAUSE_MS) * (1 + Math.random())) / 2));
  }

  #learn(entry: MatchEntry): Committed {
    const committed = committedOf(entry);
    if (committed.match.status === 'finished') this.#cache.delete(committed.match.id);
    else this.#cache.set(committed.match.id, { match: committed.match, stamp: committed.stamp });
    return committed;
  }

  /** A tick comes after every promise that is ready, so a socket has its answer first and can skip the repeat. */
  #announce(all: Committed[], isChange: boolean): void {
    process.nextTick(() => {
      for (const committed of all) this.announce(committed, isChange);
    });
  }
}

const playerOf = (command: Command): string | undefined => ('player' in command ? command.player : undefined);

const committedOf = ({ stored, view }: MatchEntry) =>
  ({ match: stored?.match, stamp: stored?.stamp, view }) as Committed;

const busy = () => new Refusal('unavailable', 'The match is busy just now. Try again shortly.', 1);

function answer({ outcome, resolve, reject }: Job): void {
  if (outcome?.error) reject(outcome.error);
  else resolve(outcome?.answer ? committedOf(outcome.answer) : outcome?.player);
}
