import { redraw } from './redraw.ts';

/** A value that outlives a reload, and is the same in every tab. */
export class Kept<T> {
  readonly #key: string;
  #value: T;

  constructor(
    name: string,
    private readonly blank: T,
    private readonly onChange?: () => void,
  ) {
    // Servers under different path prefixes share an origin, and so its storage.
    this.#key = `throwdown:${new URL('.', location.href).pathname}:${name}`;
    this.#value = blank;
    this.#value = this.#load();
    addEventListener('storage', ({ key }) => key === this.#key && this.#take(this.#load()));
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // With storage blocked, it lasts as long as the page.
    }
    this.#take(value);
  }

  /** Goes by what is stored now, since word of another tab's change may still be on its way. */
  update(change: (value: T) => T): void {
    this.value = change(this.#load());
  }

  #take(value: T): void {
    this.#value = value;
    this.onChange?.();
    redraw();
  }

  #load(): T {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? 'null') ?? this.blank;
    } catch {
      return this.#value;
    }
  }
}
