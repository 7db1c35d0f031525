// Heavy work runs in short slices, when the event loop has nothing else to do. Yielding once between slices is not
// enough: Node accepts one connection a turn, so a crowd of new ones would each wait for a slice.

const SLICE_MS = 3;
/** A turn of the event loop this short has handled no request. */
const IDLE_TURN_MS = 0.03;
const LONGEST_WAIT_MS = 20;

const waiting: (() => void)[] = [];
let sliceEnd = 0;
let serving = false;

export const hasSpareTime = (): boolean => performance.now() < sliceEnd;

/** Resolves within a slice. Callers take turns. */
export function spareTime(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    if (!serving) serve();
  });
}

async function serve(): Promise<void> {
  serving = true;
  while (waiting.length > 0) {
    if (!hasSpareTime()) {
      await lull();
      sliceEnd = performance.now() + SLICE_MS;
    }
    await waiting.shift()?.();
    // A tick comes after the work that this has started.
    await new Promise(process.nextTick);
  }
  serving = false;
}

async function lull(): Promise<void> {
  const start = performance.now();
  for (let before = -Infinity, now = start; now - before > IDLE_TURN_MS && now - start < LONGEST_WAIT_MS; ) {
    await new Promise(setImmediate);
    [before, now] = [now, performance.now()];
  }
}
