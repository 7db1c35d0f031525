// The one place for what needs an answer. It lies at the foot of the window, or beside the page on a wide one.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Boundary } from '../components/boundary.tsx';
import { Action } from '../components/controls.tsx';
import { type Slot, useKeptHeight, useSteadyList } from '../components/steady-list.tsx';
import { route } from '../state/route.ts';
import { whichFit } from './fit.ts';
import { keptClear, leaveRoomFor, roomFor, takeRoomBack } from './room.ts';

export interface Notice {
  /** A notice with the key of one that has just gone takes its place. */
  key: string;
  kind: 'turn' | 'refusal' | 'offer' | 'news' | 'wait';
  /** Whether it is shown at once, even if others have taken the room. */
  isUrgent?: boolean;
  /** What the button says in its place, if no notice has room. */
  summary?: string;
  draw(isShown: boolean): ComponentChildren;
}

const MOST_SHOWN = 6;
const MOST_OFFERS = 3;
const MOST_LISTED = 30;

const isUrgent = ({ item }: Slot<Notice>) => item?.isUrgent === true;

/** The first to come lies nearest to the edge, so a later one moves none. Those that do not fit wait behind a button. */
export function Dock({ notices }: { notices: Notice[] }) {
  const dock = useRef<HTMLElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [{ shown, waiting }, setLayout] = useState({ shown: [] as string[], waiting: 0 });

  // A notice that the player has answered leaves no gap, and nor does one with nothing shown beyond it.
  const answered = useRef('');
  const present = new Set(notices.map(({ key }) => key));
  const outermost = shown.findLastIndex((key) => present.has(key));
  const leavesGap = (key: string) => key !== answered.current && shown.slice(0, outermost + 1).includes(key);
  const slots = useSteadyList(notices, ({ key }) => key, leavesGap);
  // A later notice may have the same key, and that one has not been answered.
  if (!present.has(answered.current)) answered.current = '';
  const drawn = isOpen ? firstOf(slots, MOST_LISTED) : firstOf(withFewOffers(slots), MOST_SHOWN);

  useLayoutEffect(() => {
    answered.current = '';
    takeRoomBack();
    setOpen(false);
  }, [route.value]);
  useEachLayout(dock, (element) => {
    const withRoom = thoseThatFit(drawn, element);
    const fitting = isOpen ? drawn : withRoom;
    const layout = {
      shown: fitting.map(({ key }) => key),
      waiting: notices.length - fitting.filter(({ item }) => item).length,
    };
    if (layout.shown.join() !== shown.join() || layout.waiting !== waiting) setLayout(layout);
    if (notices.length <= 1 && withRoom.length === drawn.length) setOpen(false);
    leaveRoomFor(element);
  });

  // The control that a refusal is about has the focus, and must not end up beneath it.
  const refusal = drawn.find(({ key, item }) => item?.kind === 'refusal' && shown.includes(key))?.key;
  useLayoutEffect(() => {
    if (refusal) document.querySelector('main :focus')?.scrollIntoView({ block: 'nearest' });
  }, [refusal]);

  const isFolded = waiting >= notices.length && !isOpen;
  function buttonWords(): string {
    if (isOpen) return notices.length > 1 ? 'Show fewer' : 'Hide';
    if (!isFolded) return `${waiting} more`;
    const summary = slots.find(({ item }) => item)?.item?.summary ?? 'News for you';
    return waiting > 1 ? `${summary}, and ${waiting - 1} more` : summary;
  }

  return (
    <aside ref={dock} class={isOpen ? 'open' : undefined} aria-label="Notices" aria-live="polite">
      {drawn.map(({ key, item }) => (
        <Place key={key} notice={item} isShown={shown.includes(key)} onTap={() => (answered.current = key)} />
      ))}
      {(isOpen || waiting > 0) && (
        <div class="notice more">
          <Action primary={isFolded} onClick={() => setOpen(!isOpen)}>
            {buttonWords()}
          </Action>
        </div>
      )}
    </aside>
  );
}

const firstOf = (slots: Slot<Notice>[], most: number) => slots.filter((slot, at) => at < most || isUrgent(slot));

/** Anyone can send an offer, so a flood of them must not keep other news waiting. */
function withFewOffers(slots: Slot<Notice>[]): Slot<Notice>[] {
  const surplus = new Set(slots.filter(({ item }) => item?.kind === 'offer').slice(MOST_OFFERS));
  return slots.filter((slot) => !surplus.has(slot));
}

function thoseThatFit(drawn: Slot<Notice>[], dock: HTMLElement): Slot<Notice>[] {
  const elements = dock.querySelectorAll<HTMLElement>('.slot');
  const measured = drawn.map((slot, at) => ({
    height: elements[at].offsetHeight,
    isUrgent: isUrgent(slot),
    isGap: !slot.item,
  }));
  const fits = whichFit(measured, roomFor(dock));
  return drawn.filter((_, at) => fits[at]);
}

/** Calls `onLayout` after each drawing, and whenever the window, the dock or what it keeps clear of changes its size. */
function useEachLayout(dock: { current: HTMLElement | null }, onLayout: (dock: HTMLElement) => void): void {
  const parts = keptClear.value;
  useLayoutEffect(() => {
    const element = dock.current as HTMLElement;
    const call = () => onLayout(element);
    call();
    const observer = new ResizeObserver(call);
    for (const part of [element, ...parts]) observer.observe(part);
    addEventListener('resize', call);
    return () => {
      observer.disconnect();
      removeEventListener('resize', call);
    };
  });
}

interface PlaceProps {
  notice: Notice | undefined;
  isShown: boolean;
  onTap(): void;
}

/** One that waits for room is laid out but not seen, so that its height is known. */
function Place({ notice, isShown, onTap }: PlaceProps) {
  const [firstKind] = useState(notice?.kind);
  const height = useKeptHeight<HTMLDivElement>(notice?.kind !== firstKind);
  return (
    <div class={isShown ? 'slot' : 'slot waiting'} onClickCapture={onTap} {...height}>
      {notice && (
        <div key={notice.kind} class={`notice ${notice.kind}`}>
          <Boundary fallback={() => <p>A notice could not be shown. Your matches are under Play.</p>}>
            {notice.draw(isShown)}
          </Boundary>
        </div>
      )}
    </div>
  );
}
