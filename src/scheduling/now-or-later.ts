/** A value that is nearly always at hand. Making a promise of it every time would cost each move several of them. */
export type NowOrLater<T> = T | Promise<T>;

/** Calls `next` with the value: at once if that is at hand, and otherwise when it has come. */
export function andThen<T, U>(value: NowOrLater<T>, next: (value: T) => NowOrLater<U>): NowOrLater<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}
