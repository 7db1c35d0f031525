import { randomInt } from 'node:crypto';
import { constants } from 'node:os';

export const newSeed = (): number => randomInt(2 ** 31);

/** The seed that was given, or a new one, announced so that the run can be replayed. */
export function seedFor(given: number | undefined): number {
  if (given !== undefined) return given;
  const seed = newSeed();
  console.error(`Seed: ${seed}`);
  return seed;
}

/**
 * A signal's default action skips the `exit` event, which is when bots' programs are killed. The function that is
 * returned gives the signals back.
 */
export function exitOnSignals(signals: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']): () => void {
  const exit = (signal: NodeJS.Signals) => process.exit(128 + constants.signals[signal]);
  for (const signal of signals) process.on(signal, exit);
  return () => {
    for (const signal of signals) process.off(signal, exit);
  };
}
