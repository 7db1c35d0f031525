/** Runs a task regularly, never twice at once. Returns a function that stops it. */
export function repeat(interval: number, task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  const timer = setInterval(() => {
    running ??= task().finally(() => {
      running = undefined;
    });
  }, interval);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
