import { Refusal } from '../../protocol/codes.ts';
import { doze } from '../../scheduling/doze.ts';
import { sleep } from '../../scheduling/sleep.ts';
import { isSpareTimeWanted } from '../../scheduling/spare-time.ts';
import type { Command } from '../commands/plan.ts';
import type { Sender } from '../players/directory.ts';
import { type CommitSummary, Pacer } from './pacer.ts';

const LARGEST_BATCH = 1000;
/** Timers count in whole milliseconds, so less than this is not worth another wait. */
const SHORTEST_WAIT_MS = 1;
/** In a gap, a read that follows a hint waits this long for the requests that the same commit has set off. */
const HINT_WAIT_MS = 2;
/** A request that needs no commit is held up by a doze, so one lasts no longer than this. */
const DOZE_MS = 10;
/** A process that has dozed has yet to read what came meanwhile, so it wakes this long before the gap ends. */
const READING_MS = 2;
/** A command that keeps losing races is refused as busy after this long. */
const PATIENCE_MS = 8000;
/** A race with another node is usually won at the next try. After this many, the row is probably locked. */
const TRIES_WITHOUT_BACK_OFF = 3;
const LONGEST_BACK_OFF_MS = 250;

export interface QueueOptions {
  /** How long a command waits for a locked row. */
  patienceMs?: number;
  /** Whether the process may stand still during a gap. Nothing else may live in it, and no other node wait for it. */
  mayDoze?: boolean;
}

export interface SubmitOptions {
  /** The player who has asked for this, and who must still have the right to. */
  sender?: Sender;
  /** How often the command may lose a race before it is refused as busy. */
  mostTries?: number;
  /** For a read of a match that another node has changed. Somebody is waiting to see it, so it cuts into the pacer's gap. */
  followsHint?: boolean;
}

/** A command that has yet to be answered. */
export interface Job {
  command: Command;
  options: SubmitOptions;
  racesLost: number;
  giveUpAt?: number;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

export const matchIdOf = (command: Command) => ('match' in command ? command.match : undefined);
export const playerIdOf = (command: Command) => ('player' in command ? command.player : undefined);

const busy = () => new Refusal('unavailable', 'The match is busy just now. Try again shortly.', 1);

/** The commands that wait for the ledger. It hands them out in batches, at the pace that the pacer sets. */
export class JobQueue {
  readonly #pacer = new Pacer();
  #paced: Job[] = [];
  readonly #unpaced: Job[] = [];
  readonly #backingOff = new Map<Job, NodeJS.Timeout>();
  #endWait: (() => void) | undefined;

  /** `onJob` is called whenever there is a new job to be taken. */
  constructor(
    private readonly onJob: () => void,
    private readonly options: QueueOptions = {},
  ) {}

  get isEmpty(): boolean {
    return this.#paced.length === 0 && this.#unpaced.length === 0;
  }

  add(job: Job): void {
    const { command, options } = job;
    (options.followsHint ? this.#unpaced : this.#paced).push(job);
    const endsWait =
      options.followsHint || this.#pacer.noteArrival(matchIdOf(command), playerIdOf(command), performance.now());
    if (endsWait) this.#endWait?.();
    this.onJob();
  }

  /** Puts jobs back at the front, for the next batch. */
  putBack(jobs: Job[]): void {
    this.#paced.unshift(...jobs);
  }

  /** For jobs whose change was not written. Gives whether any of them is to be tried again at once. */
  retry(jobs: Job[]): boolean {
    const now = performance.now();
    const atOnce: Job[] = [];
    for (const job of jobs) {
      job.racesLost++;
      job.giveUpAt ??= now + (this.options.patienceMs ?? PATIENCE_MS);
      if (job.racesLost >= (job.options.mostTries ?? Infinity) || now >= job.giveUpAt) job.reject(busy());
      else if (job.racesLost < TRIES_WITHOUT_BACK_OFF) atOnce.push(job);
      else this.#backOff(job);
    }
    this.putBack(atOnce);
    return atOnce.length > 0;
  }

  /** Waits until a batch is due, and gives its jobs. */
  async takeBatch(): Promise<Job[]> {
    while (this.#unpaced.length === 0 && this.#paced.length < LARGEST_BATCH) {
      const shouldDoze = this.#shouldDoze;
      const ms = this.#pacer.msToWait(performance.now()) - (shouldDoze ? READING_MS : 0);
      if (ms < SHORTEST_WAIT_MS) break;
      await (shouldDoze ? doze(Math.min(ms, DOZE_MS)) : this.#wait(ms));
    }
    if (this.#cutsIntoGap) await sleep(HINT_WAIT_MS);
    // This lets whatever has already reached the sockets join the batch.
    await new Promise(setImmediate);
    const paced = this.#cutsIntoGap ? this.#takeLookUps() : this.#paced.splice(0, LARGEST_BATCH);
    return this.#unpaced.length === 0 ? paced : [...this.#unpaced.splice(0, LARGEST_BATCH), ...paced];
  }

  /** Whether reads that follow a hint are waiting, while the other commands are not yet due. */
  get #cutsIntoGap(): boolean {
    return this.#unpaced.length > 0 && this.#pacer.msToWait(performance.now()) >= SHORTEST_WAIT_MS;
  }

  /** A look-up never calls for a commit, so it can go early and share the query of the reads that follow a hint. */
  #takeLookUps(): Job[] {
    const isLookUp = ({ command }: Job) => command.type === 'find-invite';
    const lookUps = this.#paced.filter(isLookUp);
    if (lookUps.length > 0) this.#paced = this.#paced.filter((job) => !isLookUp(job));
    return lookUps;
  }

  takeAll(): Job[] {
    return [...this.#unpaced.splice(0), ...this.#paced.splice(0)];
  }

  noteCommit(summary: CommitSummary): void {
    this.#pacer.noteCommit(summary, performance.now());
  }

  refuseRetries(): void {
    for (const [job, timer] of this.#backingOff) {
      clearTimeout(timer);
      job.reject(busy());
    }
    this.#backingOff.clear();
  }

  get #shouldDoze(): boolean {
    return this.options.mayDoze === true && this.#pacer.isStreaming && !isSpareTimeWanted();
  }

  async #wait(ms: number): Promise<void> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#endWait = () => resolve(clearTimeout(timer));
    });
    this.#endWait = undefined;
  }

  /** Exponential back-off. Its jitter also parts a job from the one whose locked row has held it up. */
  #backOff(job: Job): void {
    const longest = Math.min(2 ** job.racesLost, LONGEST_BACK_OFF_MS);
    const resume = () => {
      this.#backingOff.delete(job);
      this.#paced.push(job);
      this.onJob();
    };
    this.#backingOff.set(job, setTimeout(resume, (longest * (1 + Math.random())) / 2));
  }
}
