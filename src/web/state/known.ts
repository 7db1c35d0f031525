// The one way in which the page knows what it has read from the server, and finds out that it has changed.
import { signal } from '@preact/signals';
import { hasCode, mayPass } from '../../client/http/errors.ts';
import { inWords } from '../words/problems.ts';

const RETRY_SECONDS = 2;

export interface Loaded<T> {
  value?: T;
  /** Why the last read failed. If the server was only out of reach, the value from before is still there. */
  problem?: string;
}

export interface Freshness<T> {
  /** For what cannot change, which is read only until it has come. */
  isFixed?: boolean;
  /** For what other people change: how long after one read the next is due, if ever. */
  pollMs?(value: T): number | undefined;
}

const watched = new Set<{ refresh(): void }>();

/** Reads again whatever the page is showing. */
export function refreshAll(): void {
  for (const known of watched) known.refresh();
}

export function refreshOnReturn(): void {
  addEventListener('online', refreshAll);
  document.addEventListener('visibilitychange', () => document.hidden || refreshAll());
}

/** Something that is read when a screen first looks at it, and kept up to date for as long as any does. */
export class Known<T> {
  readonly #state = signal<Loaded<T>>({}, { watched: () => this.#start(), unwatched: () => this.#stop() });
  /** Only the answer to the latest read counts. */
  #latestRead = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly read: () => Promise<T>,
    private readonly freshness: Freshness<T> = {},
  ) {}

  get loaded(): Loaded<T> {
    return this.#state.value;
  }

  /** The value, for a caller that has no need of its being kept up to date. */
  peek(): T | undefined {
    return this.#state.peek().value;
  }

  /** For when the value has certainly become wrong. */
  forget(): void {
    this.#state.value = {};
    this.refresh();
  }

  async refresh(): Promise<void> {
    const isSettled = this.freshness.isFixed && this.peek() !== undefined;
    if (isSettled || !watched.has(this)) return;
    clearTimeout(this.#timer);
    const thisRead = ++this.#latestRead;
    const { loaded, nextMs } = await this.#tryToRead();
    if (thisRead !== this.#latestRead) return;
    const before = this.#state.peek();
    if (loaded.value !== before.value || loaded.problem !== before.problem) this.#state.value = loaded;
    // A hidden tab reads nothing until it is looked at again.
    if (nextMs !== undefined) this.#timer = setTimeout(() => document.hidden || this.refresh(), nextMs);
  }

  async #tryToRead(): Promise<{ loaded: Loaded<T>; nextMs?: number }> {
    try {
      const value = await this.read();
      const before = this.peek();
      // A value that has not changed stays the same object, so that nothing made from it is made again.
      return { loaded: { value: isSameData(value, before) ? before : value }, nextMs: this.freshness.pollMs?.(value) };
    } catch (error) {
      const problem = hasCode(error, 'offline') ? 'The server does not answer. Trying again…' : inWords(error);
      if (!mayPass(error)) return { loaded: { problem } };
      return { loaded: { value: this.peek(), problem }, nextMs: 1000 * (error.retryAfter ?? RETRY_SECONDS) };
    }
  }

  #start(): void {
    watched.add(this);
    // A signal is first watched in the middle of drawing, which is no time to change others.
    queueMicrotask(() => this.refresh());
  }

  #stop(): void {
    watched.delete(this);
    this.#latestRead++;
    clearTimeout(this.#timer);
  }
}

const isSameData = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
