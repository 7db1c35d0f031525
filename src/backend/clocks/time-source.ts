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

/**
 * The time that deadlines go by. It starts from the machine's clock and then counts for itself. Where nodes share a
 * database, the heartbeat keeps it in step with that database's clock.
 */
export class TimeSource {
  readonly #stopwatch = new Stopwatch();
  readonly #testClock: (() => number) | undefined;
  #offset = 0;
  #lastReading = -Infinity;

  /** A test's clock is believed, except that the time never goes back with it. */
  constructor(testClock?: () => number) {
    this.#testClock = testClock;
    if (!testClock) this.#offset = Date.now() - this.elapsed();
  }

  /** Whether a test moves the clock. A leap is then no sign that the node has stood still. */
  get isMovedByTest(): boolean {
    return this.#testClock !== undefined;
  }

  /** Whole milliseconds since 1970. */
  readonly now = (): number => {
    const reading = this.#testClock?.() ?? this.elapsed();
    if (reading < this.#lastReading) this.#offset += this.#lastReading - reading;
    this.#lastReading = reading;
    return Math.floor(reading + this.#offset);
  };

  /** Real milliseconds since some moment in the past, whatever a test or the database says that the time is. */
  elapsed(): number {
    return this.#stopwatch.read();
  }

  /** Makes the smallest change after which the time is between these two. */
  keepBetween(earliest: number, latest: number): void {
    if (this.isMovedByTest) return;
    const now = this.now();
    this.#offset += Math.min(Math.max(now, earliest), latest) - now;
  }
}
