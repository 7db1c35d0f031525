import { randomInt } from 'node:crypto';
import { constants } from 'node:os';

/** The seed that was given, or a new one, announced so that the run can be replayed. */
export function seedFor(given: number | undefined): number {
  if (given !== undefined) return given;
  const seed = randomInt(2 ** 31);
  console.error(`Seed: ${seed}`);
  return seed;
}

/** A signal's default action skips the `exit` event, which is when bots' programs are killed. */
export function exitOnSignals(signals: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']): void {
  for (const signal of signals) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
