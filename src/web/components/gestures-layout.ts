// What the gestures need to know of their own place on the screen.
import { signal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { route } from '../state/route.ts';

type Picker = RefObject<HTMLElement | null>;

const listIn = (picker: Picker) => picker.current?.querySelector('.gestures');
const controlsIn = (picker: Picker) => [...(picker.current?.querySelectorAll<HTMLElement>('input, button') ?? [])];

/** What is in the search box. It outlives the box, since a word may be half typed when the match's screen comes. */
export const searchText = signal('');

let lastPlace = { scrollTop: 0, focused: -1 };

/**
 * After the opening screen, a match's gestures take over the search, the scrolling and the focus, so that the next tap or
 * key press finds everything where it was. Any other gestures start afresh.
 */
export function useHandOver(picker: Picker): void {
  useLayoutEffect(() => {
    if (route.peek().keepsTapping) {
      listIn(picker)?.scrollTo(0, lastPlace.scrollTop);
      controlsIn(picker)[lastPlace.focused]?.focus({ preventScroll: true });
    } else {
      searchText.value = '';
    }
    return () => {
      const focused = controlsIn(picker).indexOf(document.activeElement as HTMLElement);
      lastPlace = { scrollTop: listIn(picker)?.scrollTop ?? 0, focused };
    };
  }, []);
}

/** How many gestures go in a row if no more than `most` can, so that the last row is as full as it can be. */
export const evenColumns = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most));

/** Moves the focus among the gestures with the arrow keys, Home and End. */
export function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll('button')];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const across = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const targets: Record<string, number> = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - across,
    ArrowDown: at + across,
    Home: 0,
    End: buttons.length - 1,
  };
  if (!(event.key in targets) || event.altKey) return;
  event.preventDefault();
  buttons[targets[event.key]]?.focus();
}
