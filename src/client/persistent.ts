import { ThrowdownError } from './errors.ts';

/** What a live match and a session both are: something that tries again, has listeners, and ends once. */
export class Persistent {
  /** False while the server cannot be reached. */
  online = true;
  /** Why it has stopped, if it was not by `close`. */
  error: Error | undefined;

  readonly #listeners = new Set<() => void>();
  readonly #closed = new AbortController();

  /** Calls `listener` whenever any of the fields has changed. Returns a function that stops that. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    this.#closed.abort(new ThrowdownError('closed', 'It has been closed.'));
    this.notify();
  }

  /** Aborts when it is closed. */
  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  /** Resolves with the first value of `look`, from the present one on, that is not undefined. */
  protected when<T>(look: () => T | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const value = this.error ? undefined : look();
        if (value !== undefined) resolve(value);
        else if (this.signal.aborted) reject(this.error ?? this.signal.reason);
        else return;
        stop();
      };
      const stop = this.subscribe(check);
      check();
    });
  }

  /**
   * Repeats a request for as long as its failure may pass, so it must be one that is safe to repeat.
   * It gives up when the server asks for a wait of more than `mostSeconds`.
   */
  protected async persist<T>(request: () => Promise<T>, mostSeconds = Infinity): Promise<T> {
    for (let tries = 0; ; tries++) {
      if (this.signal.aborted) throw this.error ?? this.signal.reason;
      try {
        const answer = await request();
        this.setOnline(true);
        return answer;
      } catch (error) {
        if (!(error instanceof ThrowdownError)) throw error;
        this.setOnline(!error.passing || error.code === 'rate-limited');
        if (!error.passing || (error.retryAfter ?? 0) > mostSeconds) throw error;
        await this.pause(error.retryAfter ?? Math.min(2, 0.1 * 2 ** tries));
      }
    }
  }

  protected pause(seconds: number): Promise<void> {
    const { signal } = this;
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', end);
        resolve();
      };
      const timer = setTimeout(end, signal.aborted ? 0 : seconds * 1000);
      signal.addEventListener('abort', end);
    });
  }

  protected setOnline(online: boolean): void {
    if (online === this.online) return;
    this.online = online;
    this.notify();
  }

  protected fail(error: Error): undefined {
    if (this.signal.aborted) return;
    this.error = error;
    this.close();
  }

  protected notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
