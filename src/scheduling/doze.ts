// Waking for each frame costs more than the frame does, since by then the processor's caches have gone cold. Where a
// frame would only wait for the next commit anyway, it can as well wait in its socket, and be read along with others.
import { performance } from 'node:perf_hooks';

const neverNotified = new Int32Array(new SharedArrayBuffer(4));

const eventsHandled = (): number => performance.nodeTiming.uvMetricsInfo.events;

/**
 * Handles whatever has come in, and then stops the whole process for the rest of this time. If the event loop never runs
 * out of work, it does not stop at all.
 */
export async function doze(ms: number): Promise<void> {
  const endsAt = performance.now() + ms;
  let handledBefore: number;
  do {
    handledBefore = eventsHandled();
    await new Promise(setImmediate);
  } while (eventsHandled() !== handledBefore && performance.now() < endsAt);
  Atomics.wait(neverNotified, 0, 0, Math.max(0, endsAt - performance.now()));
}
