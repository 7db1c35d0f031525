// The one rule for taps: a tap is ignored only if it was meant for something else. Nothing here knows of the document.
import { type Area, isWithin, type Point } from './area.ts';

/** How long it takes to see that a control has come. */
export const GLANCE_MS = 600;
/** Two taps on one control that are closer together than this are a double tap. */
export const DOUBLE_TAP_MS = 400;
/** The second half of a quick double tap may stray on to the next control. */
const STRAY_MS = 250;
/** A run of taps is broken by a pause this long. */
const PAUSE_MS = 1000;
const FINGER_PX = 24;

export interface Tap {
  at: number;
  /** What stands for the control, whatever its words are. A tap beside every control has none. */
  control?: unknown;
  /** A key press has none. It goes to the control that the player has given the focus, wherever that is. */
  finger?: Finger;
}

export interface Finger extends Point {
  /** Since when the control has been at this point. */
  controlCameAt: number;
  /** Where someone who went on tapping would land: anywhere among the gestures, or else on the same control. */
  pad: Area;
}

/** Taps that follow one another on one pad. */
interface Run {
  beganAt: number;
  lastAt: number;
  taps: number;
  pad: Area;
}

export class TapRule {
  #lastTaken: Tap | undefined;
  #run: Run | undefined;

  /** Notes a tap, and says whether it was meant for its control. */
  take(tap: Tap): boolean {
    const isMeant = tap.control !== undefined && !this.ignores(tap);
    if (tap.finger) this.#noteInRun(tap.at, tap.finger, isMeant);
    if (isMeant) this.#lastTaken = tap;
    return isMeant;
  }

  ignores(tap: Tap): boolean {
    return tap.at < Math.max(this.newUntil(tap), this.doubleUntil(tap));
  }

  /** Until when the control is too new for this tap: it has only just come, or came during a run that goes on. */
  newUntil({ at, finger }: Tap): number {
    if (!finger) return -Infinity;
    const run = this.#runContinuedBy(at, finger);
    const cameDuringRun = run && run.taps > 1 && finger.controlCameAt >= run.beganAt;
    return Math.max(finger.controlCameAt + GLANCE_MS, cameDuringRun ? run.lastAt + PAUSE_MS : -Infinity);
  }

  /** Until when this tap would be the second half of a double tap. */
  doubleUntil({ control, finger }: Tap): number {
    const first = this.#lastTaken;
    if (!first) return -Infinity;
    if (control === first.control) return first.at + DOUBLE_TAP_MS;
    return finger && first.finger && distance(finger, first.finger) < FINGER_PX ? first.at + STRAY_MS : -Infinity;
  }

  #runContinuedBy(at: number, finger: Finger): Run | undefined {
    const run = this.#run;
    return run && at < run.lastAt + PAUSE_MS && isWithin(finger, run.pad) ? run : undefined;
  }

  #noteInRun(at: number, finger: Finger, isMeant: boolean): void {
    const run = this.#runContinuedBy(at, finger);
    // Whoever has knowingly tapped a newer control has looked at the screen since the run began.
    const hasLooked = isMeant && run && finger.controlCameAt >= run.beganAt;
    if (run && !hasLooked) this.#run = { ...run, lastAt: at, taps: run.taps + 1 };
    else this.#run = { beganAt: at, lastAt: at, taps: 1, pad: finger.pad };
  }
}

const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);
