// Keeps a double tap, a held key or a control that has only just appeared from doing what nobody meant.
import { redraw } from './redraw.ts';

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

let pauses = 0;

/** While this holds, controls mark themselves `aria-disabled`. Unlike `disabled`, that keeps the keyboard's focus. */
export const isPaused = (): boolean => pauses > 0;

/** Gives the player a moment to see what has changed. */
export function pause(ms = 600): void {
  pauses++;
  redraw();
  setTimeout(() => {
    pauses--;
    redraw();
  }, ms);
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstSlips(): void {
  let last: MouseEvent | undefined;
  const isRepeat = (click: MouseEvent, { timeStamp, target, clientX, clientY }: MouseEvent) =>
    click.timeStamp - timeStamp < DOUBLE_TAP_MS &&
    // A click from the keyboard has no place.
    (click.detail ? Math.hypot(click.clientX - clientX, click.clientY - clientY) < FINGER_PX : click.target === target);
  const onClick = (click: MouseEvent) => {
    const control = (click.target as Element).closest('main button, main a, aside button, aside a');
    if (!control) return;
    if (control.matches('[aria-disabled=true]') || (last && isRepeat(click, last))) ignore(click);
    else last = click;
  };
  addEventListener('click', onClick, true);
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), true);
}
