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
