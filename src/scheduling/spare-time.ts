// Heavy work runs in short slices, when the event loop has nothing else to do. Yielding once between slices is not
// enough: Node accepts one connection a turn, so a crowd of new ones would each wait for a slice.

const SLICE_MS = 3;
/** A turn of the event loop this short has handled no request. */
const IDLE_TURN_MS = 0.03;
/** On a node that is never idle, heavy work still gets a slice this often. */
const LONGEST_WAIT_MS = 20;

const waiting: (() => void)[] = [];
let sliceEndsAt = 0;
let isHandingOut = false;

export const hasSpareTime = (): boolean => performance.now() < sliceEndsAt;

export const isSpareTimeWanted = (): boolean => isHandingOut;

/** Resolves within a slice. Callers take turns. */
export function spareTime(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    if (!isHandingOut) handOutSlices();
  });
}

async function handOutSlices(): Promise<void> {
  isHandingOut = true;
  while (waiting.length > 0) {
    if (!hasSpareTime()) {
      await untilIdle();
      sliceEndsAt = performance.now() + SLICE_MS;
    }
    await waiting.shift()?.();
    // This yields to the work that has just been started, so that the next caller sees how much of the slice is left.
    await new Promise(process.nextTick);
  }
  isHandingOut = false;
}

async function untilIdle(): Promise<void> {
  const giveUpAt = performance.now() + LONGEST_WAIT_MS;
  for (;;) {
    const turnBeganAt = performance.now();
    await new Promise(setImmediate);
    const now = performance.now();
    if (now - turnBeganAt <= IDLE_TURN_MS || now >= giveUpAt) return;
  }
}
