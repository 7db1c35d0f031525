// Keeps a double tap, a held key or a control that has only just appeared from doing what nobody meant.
import { signal } from '@preact/signals';

/** Two taps that are closer together than this are one. */
export const DOUBLE_TAP_MS = 400;
/** How long it takes to see that the controls have changed. */
export const GLANCE_MS = 600;
const RESULT_MS = 1200;
const FINGER_PX = 24;

/** A short time in which some controls do nothing. They show it with `aria-disabled`, which keeps the keyboard's focus. */
export class Rest {
  readonly isOn = signal(false);
  #endsAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  start(ms = GLANCE_MS, from = performance.now()): void {
    this.#endsAt = Math.max(this.#endsAt, from + ms);
    this.isOn.value = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.isOn.value = false), this.#endsAt - performance.now());
  }

  /** This goes by when the event happened, since on a busy device both it and the timer may be handled late. */
  covers(event: Event): boolean {
    return event.timeStamp < this.#endsAt;
  }
}

export const gesturesRest = new Rest();
export const noticesRest = new Rest();
/** This one is for every other button. */
export const buttonsRest = new Rest();

export function restAfterResult(): void {
  buttonsRest.start(RESULT_MS);
}

/** If it was on a gesture, `gestures` is where they all were. */
let lastTap: { click: MouseEvent; gestures: DOMRect | undefined } | undefined;
let pressEnded: Promise<void> | undefined;
let endPress: (() => void) | undefined;

/** A browser drops a click whose button is replaced between the press and the release, so a change of screen waits. */
export const untilPressEnds = (): Promise<void> | undefined => pressEnded;

function notePress(): void {
  pressEnded = new Promise((resolve) => {
    endPress = resolve;
    // A press that turns into a scroll or a menu has no click.
    setTimeout(resolve, DOUBLE_TAP_MS);
  });
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
  endPress?.();
}

function isSameSpot(click: MouseEvent, earlier: MouseEvent): boolean {
  const isFromKeyboard = click.detail === 0;
  if (isFromKeyboard) return click.target === earlier.target;
  return Math.hypot(click.clientX - earlier.clientX, click.clientY - earlier.clientY) < FINGER_PX;
}

const isWithin = ({ clientX: x, clientY: y }: MouseEvent, area: DOMRect | undefined): boolean =>
  area !== undefined && x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;

function screenClick(click: MouseEvent): void {
  const control = (click.target as Element).closest('main button, main a, aside button, aside a');
  const gestures = control?.closest('.gestures')?.getBoundingClientRect();

  const isTappingOnAfterMatch = !gestures && isWithin(click, lastTap?.gestures) && buttonsRest.covers(click);
  if (isTappingOnAfterMatch) restAfterResult();
  if (!control) return;

  const earlier = lastTap?.click;
  const isDoubleTap = earlier && click.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && isSameSpot(click, earlier);
  // A gesture judges its own taps, by their time rather than by how it was last drawn.
  const isDisabled = !gestures && control.matches('[aria-disabled=true]');
  if (isDoubleTap || isDisabled || isTappingOnAfterMatch) ignore(click);
  else lastTap = { click, gestures };
}

export function guardAgainstSlips(): void {
  addEventListener('pointerdown', notePress, true);
  addEventListener('click', screenClick, true);
  // This one runs after the button's own handler.
  addEventListener('click', () => endPress?.());
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), true);
}
