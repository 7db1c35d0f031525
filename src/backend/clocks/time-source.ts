import os from 'node:os';

/** How often the clock asks whether the machine has been suspended. */
const SUSPENSION_CHECK_MS = 250;
/** Some systems give their uptime in whole seconds, so a smaller difference than this means nothing. */
const SHORTEST_SUSPENSION_MS = 2000;

/** Real time that has passed. Setting the machine's clock does not move it, and suspending the machine does not stop it. */
class Stopwatch {
  #suspendedMs = 0;
  #lastCheck = { wall: Date.now(), timer: performance.now(), uptime: os.uptime() * 1000 };
  #lastWall = Number.NaN;
  #lastReading = 0;

  read(): number {
    // A move asks the time about ten times, and the timer costs more than the wall clock, so it is read once a millisecond.
    const wall = Date.now();
    if (wall === this.#lastWall) return this.#lastReading;
    // The wall clock leaps when the machine wakes, so this checks before the first request after a suspension.
    if (Math.abs(wall - this.#lastCheck.wall) >= SUSPENSION_CHECK_MS) this.#addSuspension();
    this.#lastWall = wall;
    this.#lastReading = performance.now() + this.#suspendedMs;
    return this.#lastReading;
  }

  /** The process's timer stands still while the machine is suspended, but the machine's uptime goes on. */
  #addSuspension(): void {
    const before = this.#lastCheck;
    const check = { wall: Date.now(), timer: performance.now(), uptime: os.uptime() * 1000 };
    const missedMs = check.uptime - before.uptime - (check.timer - before.timer);
    if (missedMs >= SHORTEST_SUSPENSION_MS) this.#suspendedMs += missedMs;
    this.#lastCheck = check;
  }
}

/** A step of the clock is this long in the past before other nodes are judged by it. Each reports several times in that. */
export const SETTLING_MS = 2000;

/** What a node can be given to tell the time by. */
export interface Clocks {
  /** The time of day, in place of the machine's and the database's. */
  now?(): number;
  /** Milliseconds since some moment in the past, in place of the machine's timer. */
  elapsed?(): number;
}

/** The same clock, in whole milliseconds, except that it stands still for the moment in which that one is set back. */
export function neverGoingBack(clock: () => number): () => number {
  let offset = 0;
  let lastReading = -Infinity;
  return () => {
    const reading = clock();
    if (reading < lastReading) offset += lastReading - reading;
    lastReading = reading;
    return Math.floor(reading + offset);
  };
}

/**
 * The time that deadlines go by. It starts from the machine's clock and then counts for itself. Where nodes share a
 * clock, the heartbeat keeps it in step with that one.
 */
export class TimeSource {
  /** Milliseconds that have really passed since some moment, whatever any clock says that the time is. */
  readonly elapsed: () => number;
  readonly #count: () => number;
  #offset: number;
  #lastLook: { now: number; elapsed: number } | undefined;
  /** The moves forward that the time has made in the last `SETTLING_MS`, beyond what has really passed. */
  #steps: { ms: number; elapsed: number }[] = [];

  constructor({ now, elapsed }: Clocks) {
    const stopwatch = new Stopwatch();
    this.elapsed = elapsed ?? (() => stopwatch.read());
    this.#count = now ?? this.elapsed;
    this.#offset = now ? 0 : Date.now() - this.elapsed();
  }

  /** Whole milliseconds since 1970. */
  readonly now = (): number => Math.floor(this.#count() + this.#offset);

  /**
   * The time, less any step forward that it has only just made. A node's silence is judged by this, since after a step
   * every report looks old until its node has written the next.
   */
  settledNow(): number {
    const look = { now: this.now(), elapsed: this.elapsed() };
    const last = this.#lastLook ?? look;
    this.#lastLook = look;
    const stepMs = Math.floor(look.now - last.now - (look.elapsed - last.elapsed));
    if (stepMs > 0) this.#steps.push({ ms: stepMs, elapsed: look.elapsed });
    this.#steps = this.#steps.filter(({ elapsed }) => look.elapsed - elapsed < SETTLING_MS);
    return this.#steps.reduce((time, { ms }) => time - ms, look.now);
  }

  /** Makes the smallest change after which the time is between these two, and gives that change. */
  keepBetween(earliest: number, latest: number): number {
    const now = this.now();
    const correction = Math.min(Math.max(now, earliest), latest) - now;
    this.#offset += correction;
    return correction;
  }
}
