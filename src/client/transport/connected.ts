import { mayPass, ThrowdownError } from '../http/errors.ts';
import { onAbort, pause } from '../http/waiting.ts';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

/** What a live match and a session have in common: each has listeners, retries its requests, and ends once. */
export class Connected {
  /** False while the server cannot be reached, and once an error has ended it. */
  online = true;
  /** Why it has ended, if that was not by `close`. */
  error: Error | undefined;

  readonly #listeners = new Set<() => void>();
  readonly #closed = new AbortController();

  /**
   * Calls `listener` whenever any of the fields has changed, and returns a function that stops that. It is bound, so it
   * can be handed to React's `useSyncExternalStore`.
   */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  readonly close = (): void => {
    this.#closed.abort(new ThrowdownError('closed', 'It has been closed.'));
    this.notify();
  };

  /** Aborts when it has ended. */
  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  /** Why it has ended, whichever way that was. */
  protected get ending(): Error {
    return this.error ?? this.signal.reason;
  }

  /** Resolves with the first value of `look`, from the present one on, that is not undefined. */
  protected when<T>(look: () => T | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const value = this.error ? undefined : look();
        if (value === undefined && !this.signal.aborted) return;
        unsubscribe();
        stopListening();
        if (value === undefined) reject(this.ending);
        else resolve(value);
      };
      const unsubscribe = this.subscribe(check);
      // A listener of the game's that throws keeps later ones from being called, so the end is heard directly.
      const stopListening = onAbort(this.signal, check);
      check();
    });
  }

  /**
   * Repeats a request for as long as its failure may pass, so it must be one that is safe to repeat. It gives up when
   * the server asks for a wait of more than `longestWaitSeconds`. The request must end by itself when `signal` aborts.
   */
  protected async retry<T>(request: () => Promise<T>, longestWaitSeconds = Infinity): Promise<T> {
    for (let failures = 0; ; failures++) {
      if (this.signal.aborted) throw this.ending;
      try {
        const answer = await request();
        this.setOnline(true);
        return answer;
      } catch (error) {
        if (this.signal.aborted) throw this.ending;
        const hasServerAnswered = !mayPass(error) || error.code === 'rate-limited';
        if (error instanceof ThrowdownError) this.setOnline(hasServerAnswered);
        if (!mayPass(error) || (error.retryAfter ?? 0) > longestWaitSeconds) throw error;
        const backOffMs = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures);
        await pause(error.retryAfter ? error.retryAfter * 1000 : backOffMs, this.signal);
      }
    }
  }

  protected setOnline(online: boolean): void {
    if (online === this.online || this.signal.aborted) return;
    this.online = online;
    this.notify();
  }

  protected readonly fail = (error: Error): void => {
    if (this.signal.aborted) return;
    this.error = error;
    this.online = false;
    this.close();
  };

  protected notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
