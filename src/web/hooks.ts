import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { List } from '../client/index.ts';
import { type Freshness, Known, type Loaded } from './state/known.ts';
import { dismiss, dismissRefusals, tell } from './state/news.ts';
import { inWords } from './words/problems.ts';

interface LoadOptions<T> extends Freshness<T> {
  /** When this changes, the value is read again. The old one stays on the screen until the new one has come. */
  revision?: unknown;
}

/** Something that only one screen knows. It starts afresh when `keys` change. */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[], options: LoadOptions<T> = {}): Loaded<T> {
  const latestLoad = useRef(load);
  latestLoad.current = load;
  const known = useMemo(() => new Known(() => latestLoad.current(), options), keys);
  const lastRevision = useRef(options.revision);
  useLayoutEffect(() => {
    if (lastRevision.current !== options.revision) known.refresh();
    lastRevision.current = options.revision;
  }, [options.revision]);
  return known.loaded;
}

/** A list that grows by a page each time `more` is called. When it is read again, so are all of its pages. */
export function useList<T>(load: (cursor?: string) => Promise<List<T> | null>, { pollMs }: Freshness<unknown> = {}) {
  const [wanted, setWanted] = useState(1);
  async function loadPages(): Promise<List<T>[]> {
    const pages: List<T>[] = [];
    do {
      pages.push((await load(pages.at(-1)?.next ?? undefined)) ?? { items: [], next: null });
    } while (pages.length < wanted && pages.at(-1)?.next);
    return pages;
  }
  const { value: pages, problem } = useLoad<List<T>[]>(loadPages, [], { pollMs, revision: wanted });
  const more = pages?.at(-1)?.next && { busy: pages.length < wanted, onClick: () => setWanted(pages.length + 1) };
  return { items: pages?.flatMap((page) => page.items), more: more || undefined, problem };
}

/**
 * Runs what the player has asked for. A refusal is shown among the notices, after `lead`. It goes when they next ask for
 * something, when `scope` changes, or when the component does.
 */
export function useAction(scope?: unknown) {
  const subject = useId();
  const [busy, setBusy] = useState(false);
  const isMounted = useRef(true);
  useLayoutEffect(() => () => dismiss(subject), [scope]);
  useLayoutEffect(
    () => () => {
      isMounted.current = false;
    },
    [],
  );

  async function run(action: () => Promise<unknown>, lead = ''): Promise<void> {
    dismissRefusals();
    setBusy(true);
    try {
      await action();
    } catch (error) {
      if (isMounted.current) tell(`${lead} ${inWords(error)}`.trim(), { subject, isRefusal: true });
    }
    setBusy(false);
  }
  return { run, busy };
}

/** Calls `onSeen` once the tab is looked at, and again if `keys` change. What is drawn in a hidden tab has not been shown. */
export function useSeen(onSeen: () => void, keys: unknown[]): void {
  useLayoutEffect(() => {
    const callIfVisible = () => document.hidden || onSeen();
    callIfVisible();
    document.addEventListener('visibilitychange', callIfVisible);
    return () => document.removeEventListener('visibilitychange', callIfVisible);
  }, keys);
}
