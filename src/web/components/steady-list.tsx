// A list that other people change must not move the row that the player is about to tap.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A place in a list. One whose item has gone is a gap. */
export interface Slot<T> {
  key: string;
  item: T | undefined;
}

/**
 * Keeps items in the places that they first had: new ones go last, and one that goes leaves a gap unless it was the last.
 * `leavesGap` is asked at each drawing, and the list closes up over any gap for which it is false.
 */
export function useSteadyList<T>(
  items: readonly T[],
  keyOf: (item: T) => string,
  leavesGap: (key: string) => boolean = () => true,
): Slot<T>[] {
  const order = useRef<string[]>([]);
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  const keys = [...new Set([...order.current, ...byKey.keys()])].filter((key) => byKey.has(key) || leavesGap(key));
  order.current = keys.slice(0, keys.findLastIndex((key) => byKey.has(key)) + 1);
  return order.current.map((key) => ({ key, item: byKey.get(key) }));
}

/** The props for a slot's element, by which it keeps the height of its item once that has gone. */
export function useKeptHeight<E extends HTMLElement>(hasGone: boolean) {
  const ref = useRef<E>(null);
  const height = useRef(0);
  useLayoutEffect(() => {
    if (!hasGone) height.current = ref.current?.getBoundingClientRect().height ?? 0;
  });
  return { ref, style: hasGone ? { minHeight: `${height.current}px` } : undefined };
}

/** A row of a steady list. With no children, it is a gap. */
export function SteadyRow({ children, className }: { children: ComponentChildren; className?: string }) {
  const isGap = !children;
  return (
    <li class={isGap ? undefined : className} aria-hidden={isGap || undefined} {...useKeptHeight<HTMLLIElement>(isGap)}>
      {children}
    </li>
  );
}
