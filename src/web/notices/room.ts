// How much of the window the notices may take, and the room that the page leaves for them at its end.
import { signal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Room } from './fit.ts';

const MOST_OF_WINDOW = 0.6;
/** The button for the notices that wait needs this much. */
const MORE_BUTTON_REM = 3.2;

/** The parts of the screen that only an urgent notice may lie over. */
export const keptClear = signal<HTMLElement[]>([]);

export function useKeptClear(part: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = part.current;
    if (!element) return;
    keptClear.value = [...keptClear.peek(), element];
    return () => {
      keptClear.value = keptClear.peek().filter((other) => other !== element);
    };
  }, []);
}

/** In a wide window it lies beside the page instead, and grows downwards. */
const isAtFoot = (dock: HTMLElement): boolean => getComputedStyle(dock).flexDirection === 'column-reverse';

/** The gestures of a match that has ended keep their place, unseen. */
const isSeen = (part: HTMLElement): boolean => getComputedStyle(part).visibility === 'visible';

/** It goes by the page as it lies when scrolled to the top, so that scrolling brings and takes no notice. */
export function roomFor(dock: HTMLElement): Room {
  const { left, right, top } = dock.getBoundingClientRect();
  const areas = keptClear
    .peek()
    .filter(isSeen)
    .map((part) => part.getBoundingClientRect());
  const ends = areas.filter((area) => area.left < right && area.right > left).map(({ bottom }) => bottom + scrollY);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const most = innerHeight - MORE_BUTTON_REM * rem;
  if (!isAtFoot(dock)) return { free: Infinity, share: most - top, most: most - top };
  return { free: innerHeight - Math.max(0, ...ends), share: MOST_OF_WINDOW * innerHeight, most };
}

let greatestHeight = 0;

/** Lets the page be scrolled out from under the dock. The room only grows, since taking it back would move the page. */
export function leaveRoomFor(dock: HTMLElement): void {
  const { style } = document.documentElement;
  const height = isAtFoot(dock) ? dock.offsetHeight : 0;
  greatestHeight = Math.max(greatestHeight, height);
  style.setProperty('--dock', `${height}px`);
  style.setProperty('--dock-room', `${greatestHeight}px`);
}

export function takeRoomBack(): void {
  greatestHeight = 0;
}
