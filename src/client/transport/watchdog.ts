import type { Match } from '../../protocol/types.ts';

export interface LiveOptions {
  /** How long a socket may be silent before it counts as dead. The server speaks every 20 seconds. */
  silenceMs?: number;
  /** While a short clock may be running, a socket that has been silent for this long asks the server for a ping. */
  checkMs?: number;
}

export interface Watched {
  /** Whether the player could lose a match before `silenceMs` had passed. */
  isUrgent(): boolean;
  ping(): void;
  replace(): void;
}

const SILENCE_MS = 45_000;
const CHECK_MS = 4000;
/** How long the answer to a ping may take. */
const PING_MS = 6000;
const SHORT_CLOCK_SECONDS = 60;

/** Whether the viewer is in the queue, or in a match with a short clock, which may also start at any moment. */
export function isUrgentMatch({ you, status, origin, moveSeconds }: Match): boolean {
  const isQueued = status === 'waiting' && origin === 'quick';
  return you !== null && status !== 'finished' && (isQueued || moveSeconds <= SHORT_CLOCK_SECONDS);
}

/** Finds out that a socket has died without a word, as it does when a phone leaves a network. */
export class Watchdog {
  readonly #silenceMs: number;
  readonly #checkMs: number;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly watched: Watched,
    { silenceMs = SILENCE_MS, checkMs }: LiveOptions,
  ) {
    this.#silenceMs = silenceMs;
    this.#checkMs = checkMs || CHECK_MS;
  }

  /** Starts counting the silence from now. */
  noteSign(): void {
    this.#waitForSign(this.#silenceMs);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  /** It wakes every `checkMs`, since a match can become urgent through an answer that came by HTTP. */
  #waitForSign(msLeft: number): void {
    if (msLeft <= this.#checkMs) this.#after(msLeft, () => this.watched.replace());
    else this.#after(this.#checkMs, () => this.#check(msLeft - this.#checkMs));
  }

  #check(msLeft: number): void {
    if (this.watched.isUrgent()) {
      this.watched.ping();
      this.#after(Math.min(msLeft, PING_MS), () => this.watched.replace());
    } else {
      this.#waitForSign(msLeft);
    }
  }

  #after(ms: number, task: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }
}
