/**
 * Runs a task regularly. A run that is still going is waited for, up to `patience` intervals.
 * Returns a function that stops it.
 */
export function repeat(interval: number, task: () => Promise<unknown>, patience = Infinity): () => Promise<void> {
  const running = new Set<Promise<unknown>>();
  let waited = 0;
  const timer = setInterval(() => {
    if (running.size > 0 && ++waited < patience) return;
    waited = 0;
    const run = task().finally(() => running.delete(run));
    running.add(run);
  }, interval);
  return async () => {
    clearInterval(timer);
    await Promise.all(running);
  };
}

/** Makes calls that overlap share one run of a task. */
export function shared<Args extends unknown[], T>(task: (...args: Args) => Promise<T>): (...args: Args) => Promise<T> {
  let running: Promise<T> | undefined;
  return (...args) => {
    running ??= task(...args).finally(() => {
      running = undefined;
    });
    return running;
  };
}

/**
 * Makes a task run once at a time. Calls that come during a run share the next one, since the run that is under way may
 * have read the clock or the database before they came.
 */
export function oneAtATime(task: () => Promise<void>): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= last.then(() => {
      next = undefined;
      return task();
    });
    // A failure goes to those who asked for that run, and stops no later one.
    last = next.catch(() => {});
    return next;
  };
}
