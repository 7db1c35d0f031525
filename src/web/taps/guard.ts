// Applies the rule for taps to every button and link, by watching the document. A screen need do nothing to get it.
//
// - `data-disabled="true"` on a control makes it do nothing. Only this module sets `aria-disabled`.
// - `data-control` names a control that stays the same one though its element is replaced.
import { type Area, centreOf, type Point } from './area.ts';
import { Places, type Sighting } from './places.ts';
import { DOUBLE_TAP_MS, GLANCE_MS, type Tap, TapRule } from './rule.ts';

const CONTROLS = ':is(main, aside) :is(a, button)';
const COVERS = '.notice';
/** The attributes by which a control can move, come, go or be disabled. */
const WATCHED_ATTRIBUTES = ['class', 'style', 'hidden', 'open', 'data-disabled'];
/** A run of taps on no control is taken to stay this near to its first. */
const BLANK_PAD_PX = 24;

const rule = new TapRule();
const places = new Places();

const identityOf = (element: HTMLElement): unknown => element.dataset.control ?? element;
const isDisabled = (element: HTMLElement): boolean => element.dataset.disabled === 'true';

function isDrawn(element: HTMLElement): boolean {
  return element.getClientRects().length > 0 && getComputedStyle(element).visibility === 'visible';
}

function look(): (Sighting & { element: HTMLElement })[] {
  return [...document.querySelectorAll<HTMLElement>(`${CONTROLS}, ${COVERS}`)].filter(isDrawn).map((element) => ({
    element,
    control: identityOf(element),
    area: element.getBoundingClientRect(),
    isCover: element.matches(COVERS),
  }));
}

function padOf(element: HTMLElement | null, { x, y }: Point): Area {
  const pad = element?.closest('[role=toolbar]') ?? element;
  const reach = BLANK_PAD_PX;
  return pad?.getBoundingClientRect() ?? { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

function fingerTap(element: HTMLElement | null, point: Point, at: number): Tap {
  const control = element ? identityOf(element) : undefined;
  return {
    at,
    control,
    finger: { ...point, controlCameAt: places.cameAt(control, point), pad: padOf(element, point) },
  };
}

let markTimer: ReturnType<typeof setTimeout> | undefined;

/** Shows which controls would ignore a tap now. One that is too new fades, and one that was just tapped does not. */
function mark(sightings = look()): void {
  const now = performance.now();
  let nextChange = Infinity;
  for (const { element, control, area, isCover } of sightings) {
    if (isCover && !element.matches(CONTROLS)) continue;
    const newUntil = rule.newUntil(fingerTap(element, centreOf(area), now));
    const doubleUntil = rule.doubleUntil({ at: now, control });
    element.toggleAttribute('data-new', now < newUntil);
    element.toggleAttribute('data-tapped', now < doubleUntil);
    const isOff = String(isDisabled(element) || now < newUntil || now < doubleUntil);
    if (element.getAttribute('aria-disabled') !== isOff) element.setAttribute('aria-disabled', isOff);
    nextChange = Math.min(nextChange, ...[newUntil, doubleUntil].filter((until) => until > now));
  }
  clearTimeout(markTimer);
  if (nextChange < Infinity) markTimer = setTimeout(() => mark(), Math.ceil(nextChange - now));
}

function noteChange(at = performance.now()): void {
  const sightings = look();
  places.noteChange(sightings, at);
  mark(sightings);
}

const noteScroll = (): void => places.noteScroll(look());

/** A tap is judged by when the finger came down. A screen reader's click may have no press, so each is used only once. */
let pressedAt: number | undefined;

/** The press that is under way. */
let press: { ended: Promise<void>; end(): void } | undefined;

/** A browser drops a click whose button is replaced between the press and the release, so a change of screen waits. */
export const untilPressEnds = (): Promise<void> | undefined => press?.ended;

function notePress({ timeStamp }: PointerEvent): void {
  // The event of a scroll may not have come yet.
  noteScroll();
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
    // A press that turns into a scroll or a menu has no click.
    setTimeout(resolve, DOUBLE_TAP_MS);
  });
  press = { ended, end };
  pressedAt = timeStamp;
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
  press?.end();
}

/** The control that a finger was on its way to: the one beneath, if a notice has only just come over it. */
function aimOf(target: Element, point: Point, at: number): HTMLElement | null {
  const cover = target.closest(COVERS);
  const isCoverNew = cover && at < places.cameAt(cover, point) + GLANCE_MS;
  const beneath = isCoverNew && document.elementsFromPoint(point.x, point.y).find((other) => other.closest('main'));
  return (beneath || target).closest(CONTROLS);
}

/** Set while a tap that has been judged is handed on to the control beneath a notice. */
let isHandingOn = false;

function judge(click: MouseEvent): void {
  if (isHandingOn) return;
  const target = click.target as Element;
  const isByKey = click.detail === 0;
  const point = { x: click.clientX, y: click.clientY };
  const at = isByKey ? click.timeStamp : (pressedAt ?? click.timeStamp);
  pressedAt = undefined;
  const tapped = target.closest<HTMLElement>(CONTROLS);
  const aimed = isByKey ? tapped : aimOf(target, point, at);

  const tap = isByKey ? { at, control: aimed ? identityOf(aimed) : undefined } : fingerTap(aimed, point, at);
  const isMeant = rule.take(aimed && isDisabled(aimed) ? { ...tap, control: undefined } : tap);
  mark();
  if (tapped && !(isMeant && tapped === aimed)) ignore(click);
  if (!isMeant || tapped === aimed) return;
  isHandingOn = true;
  aimed?.click();
  isHandingOn = false;
}

/** Call it once the first screen is drawn. No finger was on its way to anything before that. */
export function guardTaps(root: HTMLElement): void {
  noteChange(-Infinity);
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: WATCHED_ATTRIBUTES };
  new MutationObserver(() => noteChange()).observe(root, changes);
  // A picture that loads moves what is below it, with no change to the document.
  root.addEventListener('load', () => noteChange(), true);
  addEventListener('scroll', noteScroll, true);
  addEventListener('resize', noteScroll);
  addEventListener('pointerdown', notePress, true);
  addEventListener('pointercancel', () => (pressedAt = undefined), true);
  addEventListener('click', judge, true);
  // This one runs after the control's own handler.
  addEventListener('click', () => press?.end());
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), true);
}
