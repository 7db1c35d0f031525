import { type Signal, signal } from '@preact/signals';
import { serverUrl } from './server.ts';
import { isForWatching } from './watching.ts';

/** A signal whose value outlives a reload, and is the same in every tab. On a page for watchers it is neither. */
export class Stored<T> {
  readonly #key: string;
  readonly #blank: T;
  readonly #current: Signal<T>;
  #isSaved = !isForWatching;

  constructor(name: string, blank: T) {
    // Servers under different path prefixes share an origin, and so its storage.
    this.#key = `throwdown:${serverUrl.pathname}:${name}`;
    this.#blank = blank;
    this.#current = signal(blank);
    this.#current.value = this.#load();
    addEventListener('storage', ({ key }) => {
      if (key === this.#key) this.#current.value = this.#load();
    });
  }

  get value(): T {
    return this.#current.value;
  }

  set value(value: T) {
    try {
      if (!isForWatching) localStorage.setItem(this.#key, JSON.stringify(value));
      this.#isSaved = !isForWatching;
    } catch {
      // Where storage is blocked, the value lasts as long as the page.
      this.#isSaved = false;
    }
    this.#current.value = value;
  }

  /** Whether the value would outlive the page. */
  get isSaved(): boolean {
    return this.#isSaved;
  }

  /** What is stored now. Word of another tab's change may still be on its way. */
  reload(): T {
    const stored = this.#load();
    this.#current.value = stored;
    return stored;
  }

  update(change: (value: T) => T): void {
    this.value = change(this.#load());
  }

  /** Calls `listener` now, and after each change in any tab. */
  subscribe(listener: (value: T) => void): void {
    this.#current.subscribe(listener);
  }

  #load(): T {
    if (!this.#isSaved) return this.#current.peek();
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? 'null') ?? this.#blank;
    } catch {
      return this.#current.peek();
    }
  }
}

/** Asks the browser not to clear the storage when it wants room. It may refuse, and on plain HTTP it cannot be asked. */
export function askToKeepStorage(): void {
  navigator.storage?.persist?.().catch(() => {});
}
