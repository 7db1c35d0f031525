// The ways in which the client waits. Each ends when its time is up or its signal aborts, and leaves no timer behind.

const tasksBySignal = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Runs `task` when the signal aborts, and returns a function that stops that. All of a signal's tasks share one
 * listener, because Node warns of a leak when there are more than ten.
 */
export function onAbort(signal: AbortSignal | undefined, task: () => void): () => void {
  if (!signal) return () => {};
  const tasks = tasksBySignal.get(signal) ?? new Set();
  if (!tasksBySignal.has(signal)) {
    tasksBySignal.set(signal, tasks);
    signal.addEventListener('abort', () => {
      for (const each of tasks) each();
    });
  }
  tasks.add(task);
  return () => void tasks.delete(task);
}

/** Resolves after a time, or at once when the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      stopListening();
      resolve();
    };
    const timer = setTimeout(end, ms);
    const stopListening = onAbort(signal, end);
  });
}

export interface Bounds {
  /** It may be `Infinity` for work whose every step has a limit of its own. */
  ms: number;
  /** Gives the error for when the time is up. */
  late(): Error;
  /** If this aborts, the wait fails with its reason. */
  signal: AbortSignal | undefined;
}

/**
 * Waits for something that may never answer, and starts nothing if the signal has already aborted. The work is told
 * when it has been given up, but need not listen: whatever it gives or throws after that is ignored.
 */
export function within<T>({ ms, late, signal }: Bounds, work: (givenUp: AbortSignal) => Promise<T>): Promise<T> {
  if (signal?.aborted) return Promise.reject(signal.reason);
  return new Promise((resolve, reject) => {
    const givenUp = new AbortController();
    const working = work(givenUp.signal);
    const tidy = () => {
      clearTimeout(timer);
      stopListening();
    };
    const giveUp = (reason: Error) => {
      tidy();
      reject(reason);
      givenUp.abort(reason);
    };
    const timer = ms === Infinity ? undefined : setTimeout(() => giveUp(late()), ms);
    const stopListening = onAbort(signal, () => giveUp(signal?.reason));
    working.finally(tidy).then(resolve, reject);
    // The work may be the game's own code, which can close its session before it returns.
    if (signal?.aborted) giveUp(signal.reason);
  });
}
